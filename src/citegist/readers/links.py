"""Turning the citation links of marked-up text into markers.

Sources link as little as the "3" and the "5" of "[3-5]", or the year of "Lee et al. (2019)".
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from citegist.text.markers import YEAR, Marker
from citegist.text.names import CAPITAL, PARTICLE

_DASH = "[-‐‑–—−]"
_LABELS = re.compile(rf"(?!.*{YEAR})[\[(\s]*\d{{1,4}}[a-z]?(?:[\s\[\](),;]|{_DASH}|\d|(?<![a-z])[a-z]\b)*+")
_BETWEEN_LABELS = re.compile(rf"\s*[\])]?\s*{_DASH}{{1,2}}\s*[\[(]?\s*|\s*[,;]?\s*")
_NUMBER_OR_RANGE = re.compile(rf"(\d+)(?:[a-z]?[\])\s]*{_DASH}+[\[(\s]*(\d+))?")
_YEAR_ALONE = re.compile(rf"\(?{YEAR}[a-z]?\)?")
_NAME = rf"(?:{PARTICLE} ){{0,2}}{CAPITAL}(?:[^\W\d_]|[-‐'’]){{1,30}}"
_NAMES_BEFORE = re.compile(rf"\b{_NAME}(?:\s(?:and|&)\s{_NAME}|\set\.?\sal\.?)?,?\s{{1,9}}[(\[]?$")
_CLOSERS = {"(": ")", "[": "]"}


class Link(NamedTuple):
    """Characters `start` to `end` of a paragraph point at these references: none, if the source could not tell."""

    start: int
    end: int
    references: tuple[int, ...]


def link_markers(text: str, links: Sequence[Link], numbered: Mapping[int, Sequence[int]]) -> list[Marker]:
    """A marker per cited reference. `numbered` gives the references that a printed number stands for."""
    markers: list[Marker] = []
    for run in _runs(text, links):
        start, end = _trimmed(text, run[0].start, run[-1].end)
        references = {reference for link in run for reference in link.references}
        if _LABELS.fullmatch(text, run[0].start, run[0].end):
            references |= _implied(text[start:end], references, numbered)
            start, end = _with_brackets(text, start, end)
        elif _YEAR_ALONE.fullmatch(text, start, end):
            start = _start_of_names(text, start, markers[-1].end if markers else 0)
        start, end = _balanced(text, start, end)
        if start < end:
            markers.extend([Marker(start, end, index) for index in sorted(references)] or [Marker(start, end, None)])
    return markers


def _runs(text: str, links: Sequence[Link]) -> Iterator[list[Link]]:
    """Numbers with only commas and dashes between them are one marker."""
    run: list[Link] = []
    for link in sorted(links):
        if run and not (
            _LABELS.fullmatch(text, run[-1].start, run[-1].end)
            and (link.start == link.end or _LABELS.fullmatch(text, link.start, link.end))
            and _BETWEEN_LABELS.fullmatch(text, run[-1].end, link.start)
        ):
            yield run
            run = []
        run.append(link)
    if run:
        yield run


def _implied(labels: str, linked: set[int], numbered: Mapping[int, Sequence[int]]) -> set[int]:
    """The references of numbers that have no link, provided that the links agree with the numbering."""
    groups = [
        set(numbered.get(number, ()))
        for first, last in _NUMBER_OR_RANGE.findall(labels)
        for number in range(int(first[:5]), min(int((last or first)[:5]), max(numbered, default=0)) + 1)
    ]
    if not linked or not linked <= set().union(*groups):
        return set()
    return set().union(*(group for group in groups if group.isdisjoint(linked)))


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    written = text[start:end]
    return end - len(written.lstrip(",; \n\t")), start + len(written.rstrip(",; \n\t"))


def _with_brackets(text: str, start: int, end: int) -> tuple[int, int]:
    before, after = text[max(0, start - 9) : start], text[end : end + 9]
    opener, closer = before.rstrip()[-1:], after.lstrip()[:1]
    if opener in _CLOSERS and closer == _CLOSERS[opener] and not (text[start] == "[" and text[end - 1] == "]"):
        return start - len(before) + before.rindex(opener), end + after.index(closer) + 1
    return start, end


def _start_of_names(text: str, year: int, floor: int) -> int:
    names = _NAMES_BEFORE.search(text, max(floor, year - 80), year)
    return names.start() if names else year


def _balanced(text: str, start: int, end: int) -> tuple[int, int]:
    """Take in the bracket that closes "Lee (2019", and leave out the one that opens "(Lee, 2019; Kim, 2020)"."""
    for opener, closer in _CLOSERS.items():
        excess = text.count(opener, start, end) - text.count(closer, start, end)
        if excess > 0 and text.startswith(closer, end):
            end += 1
        elif excess > 0 and text.startswith(opener, start):
            start += 1
        elif excess < 0 and text.endswith(closer, start, end):
            end -= 1
    return start, end
