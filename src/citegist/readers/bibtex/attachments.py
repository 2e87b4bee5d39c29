"""The PDFs that Zotero, Better BibTeX, JabRef, Mendeley and Papers name in an entry."""

import re
from collections.abc import Mapping

from citegist.readers.fields import file_address_path
from citegist.text.tex import tex_to_text

_FIELDS = ("file", "pdf", "local-url", "localfile")
# A semicolon ends an item only after a file's extension or type: folder names contain them too.
_ITEM = re.compile(r"\s*(.+?(?:\.\w{2,5}|:[\w -]*|:\w+/[\w+.-]+|://[^;]*)(?=\s*;)|.+)\s*;*", re.S)
# A colon parts description, path and type, unless it is escaped or belongs to a drive letter or an address.
_COLON = re.compile(r"(?<!\\)(?<!^file)(?<!:file):(?!//)(?:(?<!^[A-Za-z]:)(?<![:/][A-Za-z]:)|(?![\\/]))")
_TEX_GROUP = re.compile(r"\{\\(?:[^{}]|\{[^{}]*\})*\}")
_WEB_ADDRESS = re.compile(r"(?:https?|ftp)://", re.I)


def pdf_paths(fields: Mapping[str, str]) -> tuple[str, ...]:
    """Local PDF paths as written, with their escapes undone."""
    items = [item for name in _FIELDS if name in fields for item in _ITEM.findall(_without_tex(fields[name]))]
    return tuple(dict.fromkeys(path for item in items if (path := _pdf_path(item))))


def _without_tex(value: str) -> str:
    value = re.sub(r"\s*\n\s*", " ", value).replace("$\\backslash$", "\\")
    return _TEX_GROUP.sub(lambda group: tex_to_text(group[0]), value)


def _pdf_path(item: str) -> str | None:
    parts = _COLON.split(item)
    if len(parts) > 2 and _is_pdf(parts[1], kind=parts[2]):
        path = parts[1]
    elif len(parts) == 2 and _is_pdf(parts[0]):
        path = parts[0]
    elif _is_pdf(item) and len(parts) < 4:
        path = item.removeprefix(":")
    else:
        return None
    path = _unescaped(path.strip())
    if (local := file_address_path(path)) is not None:
        return local
    return None if _WEB_ADDRESS.match(path) else path


def _is_pdf(path: str, kind: str = "") -> bool:
    return path.lower().endswith(".pdf") or (bool(path) and kind.lower() in ("pdf", "application/pdf"))


def _unescaped(path: str) -> str:
    """A lone backslash before a letter shows a Windows path that was never escaped."""
    if re.search(r"\\[^\W_]", path.replace("\\\\", "")):
        return path.replace("\\:", ":")
    return re.sub(r"\\([\\:;_%&#${}~ ])", r"\1", path)
