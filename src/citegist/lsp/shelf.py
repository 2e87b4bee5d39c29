"""One revision of a library as completion needs it: searchable by the start of a word."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from citegist.paper import Reference, Work
from citegist.text.names import plain_words

if TYPE_CHECKING:
    from citegist.library import Library

_TOKEN = re.compile(r"[a-z]+|\d+")


class Shelf:
    def __init__(self, library: "Library") -> None:
        self.library = library
        self.revision = library.revision
        self.is_empty = not len(library)
        self._ids: dict[Reference, str | None] = {}

    def identify(self, references: Sequence[Reference]) -> list[str | None]:
        """Remembered, since a bibliography that gains an entry is asked about whole again."""
        if new := [reference for reference in references if reference not in self._ids]:
            self._ids.update(zip(new, self.library.identify(new), strict=True))
        return [self._ids[reference] for reference in references]

    @cached_property
    def words(self) -> dict[str, str]:
        return {paper.id: findable(paper, paper.id, *paper.aliases) for paper in self.library.papers()}


def findable(work: Work, *keys: str) -> str:
    """The keys whole, then every word that typing can find, each after a space."""
    text = " ".join((*keys, *work.authors, work.title or "", str(work.year or "")))
    return " ".join(("", *map(str.lower, keys), *_tokens(text)))


def matching(words: Mapping[str, str], typed: str) -> list[str]:
    """Those that have a word which starts with each part of what is typed."""
    first, *others = [f" {token}" for token in _tokens(typed)] or [typed]
    return [name for name, own in words.items() if first in own and all(part in own for part in others)]


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(" ".join(plain_words(text)))
