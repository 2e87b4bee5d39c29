"""What a citation marker looks like, for text whose reference list is unknown or beside the point."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from citegist.text.names import CAPITAL, PARTICLE

Span = tuple[int, int]

YEAR = r"(?:1[7-9]|20)\d\d"
NUMBERS = r"[1-9]\d{0,3}(?: ?[-–—−‐,;]{1,2} ?(?:and )?[1-9]\d{0,3}| and [1-9]\d{0,3}){0,60}+"
BRACKETED = re.compile(
    rf"\[ ?(?:(?:e\.g\.|see(?: also)?|cf\.|[Rr]efs?\.),? )?(?P<numbers>{NUMBERS})"
    r"(?:[a-h](?:[,–-][a-h])*|, (?:pp?\.|[A-Z§][a-z]{0,12}\.?) ?[\w.–-]{1,12})? ?\]"
)

# Marks the place in a query for which a citation is wanted.
CITE_HERE = "[CITE]"

_NAME = rf"(?:{PARTICLE} ){{0,2}}{CAPITAL}[^\s\d,;:()\[\]]{{1,30}}+"
_YEARS = rf"{YEAR}[a-z]?(?:[,;] ?(?:{YEAR}[a-z]?|[a-z]\b(?!\. ?\d))){{0,8}}+"
_ENCLOSED = re.compile(r"\([^()]{4,600}+\)|\[[^\[\]]{1,600}+\]")
_HAS_YEAR = re.compile(YEAR)
_YEARS_ALONE = re.compile(rf"{_YEARS}(?:[,:] ?(?:pp?\. ?)?[\d–-]{{1,9}})?")
_NAME_BEFORE = re.compile(rf"(?:\b(?P<name>{_NAME})|\bet\.? al\.?(?:['’]s)?,?|\b(?:colleagues|co-?workers)) ?$")
_NAME_AND = re.compile(rf"\b{_NAME} (?:and|&) $")
_NAME_ET_AL = re.compile(rf"\b{_NAME},? (?:and )?$")
_CITED = re.compile(
    rf"(?<![\w-])(?P<name>{_NAME})(?:(?:,? and|,? &|,)? {_NAME}){{0,5}}+(?:,? et\.? al\.?)?(?: ?, ?| )\[?{_YEARS}\]?"
    r"(?![\w%–-])(?:[,:] ?(?:pp?\. ?)?\d[\d–-]{0,8})?"
)
_FILLER = re.compile(
    r"(?:[\s,;.:]|\b(?:e\.? ?g|i\.e|cf|see|also|and|but|for|example|instance|in|a|by|reviews?|reviewed|among|others"
    r"|inter|alia|etc|references|therein|details)\b)*+",
    re.I,
)
_ALPHABETIC = re.compile(r"[A-Z][A-Za-z]{1,4}\+?\d\d[a-z]?(?:, ?[A-Z][A-Za-z]{1,4}\+?\d\d[a-z]?){0,20}+")
_MATHS_BEFORE = re.compile(r"(?:[∈∉⊂⊆=×] ?|\b(?:interval|range|shape|size|vector)(?: of)? |(?<![\w.])[A-Za-z])$")
_NOT_AUTHORS = re.compile(
    r"(?:Jan|Febr)uary|March|April|June|July|August|(?:Septem|Octo|Novem|Decem)ber|In|Since|From|Until|Table|Figure"
)
_BETWEEN_MARKERS = re.compile(r" ?[-–—−,;]? ?")
_LEADS_IN = re.compile(r"[,;]? ?\b(?:e\.g\.|cf\.|[Rr]efs?\.),?$")
_EMPTIED = re.compile(r"\s*[(\[](?:[\s,;]|e\.g\.|see|cf\.|also|and){0,12}+[)\]]")


class Marker(NamedTuple):
    """Characters `start` to `end` of a paragraph cite `references[reference]`."""

    start: int
    end: int
    reference: int | None


class _Found(NamedTuple):
    start: int
    end: int
    # Where removal starts: a narrative marker keeps its names.
    cut: int


def find_markers(text: str) -> list[Span]:
    """Spans that look like markers: "[3-5]", "(Lee, 2019; Kim et al. 2020)", "Lee et al. (2019)". None overlap."""
    return [(found.start, found.end) for found in _scan(text)]


def strip_markers(text: str) -> str:
    """The text without its markers. "Lee et al. (2019) show" keeps the names."""
    pieces: list[str] = []
    position = 0
    for found in _scan(text):
        between = text[position : found.cut]
        if not (pieces and _BETWEEN_MARKERS.fullmatch(between)):
            kept = between.rstrip()
            pieces.append(kept[:-12] + _LEADS_IN.sub("", kept[-12:]) if kept.endswith((".", ".,")) else kept)
        position = found.end
    if not pieces:
        return text
    stripped = pieces[0]
    for piece in [*pieces[1:], text[position:]]:
        stripped = _rejoin(stripped, piece)
    return " ".join(_EMPTIED.sub("", stripped).split())


def is_maths(text: str, start: int) -> bool:
    """Whether the bracket at `start` opens an interval or an index, as in "x ∈ [1, 5]" or "a[2]"."""
    return bool(_MATHS_BEFORE.search(text, max(0, start - 14), start))


def _rejoin(before: str, after: str) -> str:
    head = after.lstrip()
    if not before or before[-1] in "([":
        return before + head.lstrip(",;: ")
    if head and head[0] in ".,;:!?)]":
        before = before.rstrip(",;: ")
        return before + (head[1:] if before[-1:] == head[0] == "." else head)
    return f"{before} {after}" if after[:1].isalnum() else before + after


def _scan(text: str) -> Iterator[_Found]:
    floor = 0
    for group in _ENCLOSED.finditer(text):
        start, end = group.span()
        inside = group[0][1:-1]
        if text[start] == "[" and not _YEARS_ALONE.fullmatch(inside) and _is_label_list(group[0]):
            if not is_maths(text, start):
                yield _Found(start, end, start)
        elif _HAS_YEAR.search(inside):
            yield from _author_years(text, start, end, floor)
        elif "[" in inside:
            inner = (found.span() for found in BRACKETED.finditer(text, start, end))
            yield from (_Found(first, last, first) for first, last in inner if not is_maths(text, first))
        floor = end


def _is_label_list(brackets: str) -> bool:
    return bool(BRACKETED.fullmatch(brackets) or _ALPHABETIC.fullmatch(brackets[1:-1]))


def _author_years(text: str, start: int, end: int, floor: int) -> Iterator[_Found]:
    """The markers of one pair of brackets: all of it if it holds nothing else, else each name with its year."""
    if _YEARS_ALONE.fullmatch(text, start + 1, end - 1):
        before = _NAME_BEFORE.search(text, max(floor, start - 45), start)
        if before and not _NOT_AUTHORS.fullmatch(before["name"] or ""):
            yield _Found(_start_of_names(text, before.start(), floor), end, start)
        return
    cited = [found for found in _CITED.finditer(text, start + 1, end - 1) if not _NOT_AUTHORS.fullmatch(found["name"])]
    edges = [start + 1, *(edge for found in cited for edge in found.span()), end - 1]
    if cited and all(_FILLER.fullmatch(text, a, b) for a, b in zip(edges[::2], edges[1::2], strict=True)):
        yield _Found(start, end, start)
    else:
        yield from (_Found(found.start(), found.end(), found.start()) for found in cited)


def _start_of_names(text: str, last_name: int, floor: int) -> int:
    joint = _NAME_AND if text[last_name].isupper() else _NAME_ET_AL
    found = joint.search(text, max(floor, last_name - 50), last_name)
    return found.start() if found else last_name
