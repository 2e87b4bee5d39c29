"""A BibTeX list of names as "Family, Given" strings."""

import re
from functools import lru_cache

from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names

from citegist.text.tex import tex_to_text

_AND = re.compile(r" (?:and|AND|And|\\?&) |(?<= \w\.); ")
_ET_AL = re.compile(r",?\s+(?:\\\w+)?\{?et\.?[ ~]al\.?\}?$")
_LABELLED_PART = re.compile(r"\b(family|given|prefix|suffix)\s*=\s*(\{[^{}]*\}|[^,]*)")
_SUFFIX = re.compile(r"(?:Jr|Sr|III?|IV)\.?")


def split_names(value: str) -> tuple[str, ...]:
    """The people or bodies of an `author` or `editor` field. "and others" names nobody."""
    value = " ".join(value.split())
    written = split_multiple_persons_names(value) if "{" in value else _AND.split(value)
    return tuple(name for item in written for name in _names(item) if name and name != "others")


@lru_cache(maxsize=1 << 16)
def _names(written: str) -> tuple[str, ...]:
    if "al" in written:
        written = _ET_AL.sub("", written)
    in_a_series = written.rstrip().endswith(",")
    written = written.strip(", ")
    if "=" in written and (labelled := dict(_LABELLED_PART.findall(written))):
        family = " ".join(labelled.get(label, "") for label in ("prefix", "family", "suffix"))
        return (_joined(family, labelled.get("given", "")),)
    pieces = [piece.strip() for piece in written.split(",")]
    if written.partition(",")[0].count("{") == written.partition(",")[0].count("}"):
        if len(pieces) > 1 and _SUFFIX.fullmatch(pieces[-1]) and (len(pieces) > 2 or " " in pieces[0]):
            # BibTeX wants "Lee, Jr., Al", but people and exporters put the suffix last.
            *others, last = _names(", ".join(pieces[:-1]))
            family, comma, given = last.partition(",")
            return (*others, f"{family} {pieces[-1]}{comma}{given}")
        if len(pieces) > (1 if in_a_series else 2) and all(" " in piece for piece in pieces):
            # Full names with commas between them, typed where BibTeX wants "and".
            return tuple(name for piece in pieces for name in _names(piece))
        if len(pieces) == 2:
            return (_joined(*pieces),)
    parts = parse_single_name_into_parts(written, strict=False)
    return (_joined(" ".join(parts.von + parts.last + parts.jr), " ".join(parts.first)),)


def _joined(family: str, given: str) -> str:
    return tex_to_text(f"{family.strip()}, {given}" if given else family)
