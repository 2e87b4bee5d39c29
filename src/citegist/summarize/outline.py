"""What a heading says of its section, and which sections belong together."""

import re
from collections.abc import Sequence
from enum import IntEnum

from citegist.paper import Section


class Role(IntEnum):
    OTHER = 0
    INTRODUCTION = 1
    BACKGROUND = 2
    METHODS = 3
    RESULTS = 4
    DISCUSSION = 5
    CONCLUSION = 6
    BACK_MATTER = 7


_ROLES = {
    Role.BACK_MATTER: r"acknowledg|^appendi|^references|funding|competing|conflicts? of|author(s|s’|s')? contrib|"
    r"availability|^supplement|^supporting|^abbreviations|^ethic|^declaration|^(table of )?contents|^list of",
    Role.CONCLUSION: r"conclu|^summary|final (remark|word|thought)|closing|^outlook",
    Role.INTRODUCTION: r"introduction|^motivation|^main( text)?$",
    Role.BACKGROUND: r"(related|previous|prior) (work|research|stud|approach)|background|literature|preliminar",
    Role.RESULTS: r"result|finding|^experiments?\b(?!.*(set|design))|evaluation",
    Role.DISCUSSION: r"discussion|future|limitation|implication",
    Role.METHODS: r"method|material|procedure|experimental|set-?up|participants|\bdata(sets?)?\b",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _ROLES.items()}
_NUMBER = re.compile(r"^\W*(?:(?:chapter|section|part) )?(?:\d+(?:\.\d+)*\.?|[ivx]+\.|[a-z](?:\.\d*)+)[\s:.]*", re.I)
_SUBSECTION = re.compile(r"\d+\.\d")


def heading_words(heading: str) -> str:
    return _NUMBER.sub("", heading).strip().lower()


def role_of(heading: str) -> Role:
    words = heading_words(heading)
    return next((role for role, pattern in _PATTERNS.items() if pattern.search(words)), Role.OTHER)


def top_sections(sections: Sequence[Section]) -> tuple[int, ...]:
    """For each section, the number of the top-level section that holds it."""
    levels = [section.level or 1 + bool(_SUBSECTION.match(section.heading)) for section in sections]
    headed = sorted(level for level, section in zip(levels, sections, strict=True) if section.heading)
    # A level that has one heading only, such as the title, divides nothing.
    top = headed[1] if len(headed) > 1 else 1
    tops: list[int] = []
    for number, level in enumerate(levels):
        tops.append(tops[-1] if tops and level > top else number)
    return tuple(tops)
