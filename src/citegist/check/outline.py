"""A draft of any format as the checker needs it: sentences that know their place, and what is cited."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from citegist.paper import Reference, Section


class Place(NamedTuple):
    file: str
    line: int | None
    heading: str | None


class Sentence(NamedTuple):
    """`passage` gives the text around it as a query, which few sentences turn out to need."""

    text: str
    place: Place
    has_source: bool
    passage: Callable[[], str]


class UnknownKey(NamedTuple):
    name: str
    place: Place
    passage: str
    # A key of the bibliography that it may be a slip for.
    likely: str | None


@dataclass(slots=True, kw_only=True)
class Outline:
    """`sentences` has one item for each sentence of `sections`."""

    title: str | None
    abstract: str | None
    sections: list[Section]
    sentences: list[Sentence]
    references: list[Reference]
    unknown_keys: list[UnknownKey] = field(default_factory=list)


def before_final_stop(sentence: str) -> int:
    """Where a citation would go."""
    return len(sentence.rstrip(".!? "))
