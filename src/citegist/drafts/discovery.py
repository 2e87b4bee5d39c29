"""Finding the main file of a project from any of its files, or from its folder."""

import re
from collections.abc import Iterator
from pathlib import Path

from citegist.drafts.markdown.settings import read_settings
from citegist.drafts.parsing import language_of
from citegist.drafts.project import NOTHING_UNSAVED, Unsaved, absolute, exists, load_project, source_text
from citegist.errors import UnreadableFile

# How many folders above a file are searched for its main file, and how many files in each.
_FOLDERS_UP = 3
_MOST_NEIGHBOURS = 200

_NAMED_ROOT = re.compile(
    r"^%\s*!\s*TeX\s+root\s*=\s*(.+?)\s*$|^\\documentclass\s*\[(.+?)\]\s*\{subfiles\}", re.I | re.M
)
_DOCUMENT_CLASS = re.compile(r"^[^%\n]*?\\document(?:class|style)\s*(?:\[[^\]]*\])?\s*\{([^{}]*)\}", re.M)
_BEGINS_DOCUMENT = re.compile(r"^[^%\n]*?\\begin\s*\{document\}", re.M)
_INCLUDES = {
    "latex": re.compile(r"\\(?:input|include|subfile|(?:sub)?import)(?![a-zA-Z])"),
    "markdown": re.compile(r"\{\{<\s*include|\bchild\s*[=:]"),
    "typst": re.compile(r'\b(?:include|import)\s+"[^@]'),
}
_SUPPLEMENT = re.compile(
    r"(?:^|[\W_])(?:supp(?:l|lement\w*|orting\w*|mat)?|si|som|esm|appendix|appendices)\d*(?:[\W_]|$)", re.I
)
_USUAL_NAMES = ("main", "paper", "ms", "manuscript", "index", "thesis", "article", "draft")


def document_class(text: str) -> str | None:
    """The class of a LaTeX file that can be compiled, empty if another file names it; None for a fragment."""
    named = _DOCUMENT_CLASS.search(text)
    if named and (_BEGINS_DOCUMENT.search(text) or _INCLUDES["latex"].search(text)):
        return named[1].strip()
    return "" if _BEGINS_DOCUMENT.search(text) else None


def is_supplement(path: Path) -> bool:
    return bool(_SUPPLEMENT.search(path.stem))


def find_main(path: Path, unsaved: Unsaved = NOTHING_UNSAVED) -> Path | None:
    """A file that nothing includes is its own main file. Of a folder's main files this is the likeliest, if any."""
    path = absolute(path)
    if path.is_dir():
        return next(iter(main_files(path)), None)
    unsaved = {absolute(each): text for each, text in unsaved.items()}
    seen = [path]
    while (parent := _including_file(seen[-1], unsaved)) and parent not in seen:
        seen.append(parent)
    return seen[-1]


def main_files(folder: Path) -> list[Path]:
    """The files of the highest level that has any which nothing includes, the likeliest paper first."""
    for pattern in ("*", "*/*", "*/*/*"):
        sources = [path for path in sorted(folder.glob(pattern)) if language_of(path) and _is_visible(path, folder)]
        ranked = sorted((rank, path) for path in sources[:_MOST_NEIGHBOURS] if (rank := _rank(path)))
        if mains := [path for _, path in ranked if find_main(path) == absolute(path)]:
            return mains
    return []


def _is_visible(path: Path, folder: Path) -> bool:
    return exists(path) and not any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)


def _rank(path: Path) -> tuple[bool, bool, bool, int] | None:
    text = _text(path, NOTHING_UNSAVED)
    if not text or is_housekeeping(path):
        return None
    if language_of(path) == "latex" and document_class(text) in (None, "standalone"):
        return None
    is_compiled = exists(path.with_suffix(".bbl"))
    return is_supplement(path), not is_compiled, path.stem.lower() not in _USUAL_NAMES, -len(text)


def is_housekeeping(path: Path) -> bool:
    """Whether the name is that of a file which lies beside papers without being one."""
    return bool(
        re.fullmatch(
            r"\d*[\W_]*(?:(?:read_?me|licen[cs]e|copying|change_?log|todo|cover[\W_]?letter|rebuttal|code_of_conduct"
            r"|respon[sc]e[\W_]?(?:to|letter)|reply[\W_]to)(?![a-z]).*|changes|history|news|authors|contribut\w+|notes?"
            r"|install|usage|setup|security|notice|requirements|response|(?:\w+[_-])?notes)",
            path.stem,
            re.I,
        )
    )


def _including_file(path: Path, unsaved: Unsaved) -> Path | None:
    language, text = language_of(path), _text(path, unsaved)
    if language == "latex" and (named := _NAMED_ROOT.search(text[:5000])):
        root = absolute(path.parent / (named[1] or named[2]))
        if found := next(filter(exists, (root, root.with_name(f"{root.name}.tex"))), None):
            return found
    if language == "markdown" and (first := read_settings(path).main) and first != path and exists(first):
        return absolute(first)
    if language is None or (language == "latex" and document_class(text) not in (None, "", "standalone", "subfiles")):
        return None
    for neighbour in _neighbours(path):
        other = _text(neighbour, unsaved)
        if not _INCLUDES[language].search(other):
            continue
        # LaTeX paths count from the main file, so only a whole project can tell what it includes.
        if document_class(other) is not None if language == "latex" else path.name in other:
            try:
                if path in load_project(neighbour, unsaved).files:
                    return neighbour
            except UnreadableFile:
                continue
    return None


def _neighbours(path: Path) -> Iterator[Path]:
    for folder in path.parents[: _FOLDERS_UP + 1]:
        try:
            found = [each for each in folder.iterdir() if each != path and language_of(each) == language_of(path)]
        except OSError:
            return
        found.sort(key=lambda each: (is_supplement(each), each.stem.lower() not in _USUAL_NAMES, each.name))
        yield from found[:_MOST_NEIGHBOURS]


def _text(path: Path, unsaved: Unsaved) -> str:
    try:
        return source_text(path, unsaved)
    except UnreadableFile:
        return ""
