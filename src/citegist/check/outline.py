"""A draft of any format as the checker needs it: sentences that know their place, and what is cited."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from citegist.check.bare import Citing
from citegist.paper import Reference, Section

_GAP = re.compile(r"[\[(](?:cite|citations?|refs?|(?:citation|ref(?:erence)?|source)s? needed)\??[\])]|\[\?\]", re.I)


class Place(NamedTuple):
    file: str
    line: int | None
    heading: str | None


class Sentence(NamedTuple):
    """`passage` gives the text around it as a query, which few sentences turn out to need."""

    text: str
    place: Place
    cites: Citing
    passage: Callable[[], str]
    has_empty_cite: bool = False

    @property
    def has_gap(self) -> bool:
        """Whether its author left a note to cite something."""
        return self.has_empty_cite or bool(_GAP.search(self.text))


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
