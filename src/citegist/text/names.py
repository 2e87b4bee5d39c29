"""People's names and titles, in the forms that let two spellings be compared."""

import re
from collections.abc import Sequence

from anyascii import anyascii

CAPITAL = "[" + "".join(c for c in map(chr, [*range(0x530), *range(0x1E00, 0x1F00)]) if c.isupper()) + "]"
PARTICLE = r"(?:van|von|der|den|de|del|della|des|da|das|di|do|dos|du|el|al|la|le|ten|ter|op|af|bin|ben|zu|y)"

_WORD = re.compile(r"[a-z0-9]+")
_PARTICLES = frozenset(
    {"da", "de", "del", "della", "den", "der", "di", "dos", "du", "la", "las", "le", "los", "ten", "van", "von"}
)
_SUFFIXES = frozenset({"jr", "sr", "ii", "iii"})


def plain_words(text: str) -> list[str]:
    """Lower-case ASCII words: accents dropped, other scripts transliterated."""
    return _WORD.findall(anyascii(text).lower())


def squash(text: str) -> str:
    """Letters and digits alone, so that hyphens, spaces and case make no difference."""
    return "".join(plain_words(text))


def family_first(name: str) -> str:
    """Turn "Ludwig van Beethoven" into "van Beethoven, Ludwig". A name with a comma stays as it is."""
    words = name.split()
    if "," in name or len(words) < 2:
        return " ".join(words)
    cut = len(words) - (2 if squash(words[-1]) in _SUFFIXES and len(words) > 2 else 1)
    while cut > 1 and words[cut - 1].lower() in _PARTICLES:
        cut -= 1
    return f"{' '.join(words[cut:])}, {' '.join(words[:cut])}"


def family_and_given(author: str) -> tuple[str, str]:
    """A body such as "Ministry of Food, Farming and Fisheries" has no given name, for all its commas."""
    family, _, given = author.partition(",")
    return (author, "") if " " in family and re.search(r" (?:and|&) ", given) else (family, given.strip())


def family_name(author: str) -> str:
    return author.partition(",")[0].strip()


def surname_key(author: str) -> str:
    """The last word of the family name, which survives most ways of writing particles and double names."""
    words = [word for word in plain_words(family_name(author).replace("'", "")) if word not in _SUFFIXES]
    return words[-1] if words else ""


def byline(authors: Sequence[str], year: int | None) -> str:
    """Such as "Lee and Kim 2020" or "Lee et al. 2020"."""
    names = [family_name(author) for author in authors[:3]]
    people = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
    return f"{people} {year or ''}".strip()
