"""Adding an entry to a draft's .bib without changing a byte that is there."""

import codecs
import re
from collections import Counter
from pathlib import Path

from anyascii import anyascii

from citegist.drafts.project import absolute
from citegist.lsp.outline import Outline

# A draft that names a file of this name gets its new entries there.
OWN_FILE = "citegist.bib"

_SUFFIXES = (".bib", ".bibtex", ".biblatex")


def target_of(outline: Outline, chosen: str | None, key: str) -> tuple[Path, bool]:
    """The file for new entries, and whether the draft names it."""
    folder, bibliography = outline.main.parent, outline.bibliography
    present = [path for path in bibliography.paths if path.suffix.lower() in _SUFFIXES]
    absent = [absolute(folder / name) for name in bibliography.unread if name.lower().endswith(_SUFFIXES)]
    absent = [path for path in absent if path.is_relative_to(folder) and not path.exists()]
    if absent and not outline.has_named_files:
        present = []
    if chosen:
        target = absolute(folder / Path(chosen).expanduser())
    elif own := [path for path in (*present, *absent) if path.name == OWN_FILE]:
        target = own[0]
    elif present:
        # Not the first, which is often a file of journal abbreviations.
        sizes = Counter(listed.path for listed in bibliography.entries.values())
        target = max(present, key=lambda path: sizes[path])
    elif absent and set(outline.cited) <= {key}:
        # If the draft had other citations the file would be on TeX's search path, and a new one would hide it.
        target = absent[-1]
    else:
        target = folder / OWN_FILE
    return target, target in (*present, *absent)


def addition(text: str, key: str, entry: str) -> str:
    """What to put after a .bib's text, with its kind of line end. Nothing if it has the key."""
    if re.search(rf"^[ \t]*@\s*\w+\s*[{{(]\s*{re.escape(key)}\s*,", text, re.M):
        return ""
    gap = "" if not text else "\n" if text.endswith("\n") else "\n\n"
    return (gap + entry).replace("\n", "\r\n" if "\r\n" in text else "\n")


def append_entry(path: Path, key: str, entry: str) -> None:
    with path.open("a+b") as file:
        file.seek(0)
        data = file.read()
        codec = _codec(data)
        text = addition(data.decode(codec, "replace").removeprefix("\ufeff"), key, entry)
        file.write(b"".join(letter.encode(codec, "ignore") or anyascii(letter).encode(codec) for letter in text))


def _codec(data: bytes) -> str:
    """One that writes no second byte order mark."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16-le" if data.startswith(codecs.BOM_UTF16_LE) else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"
