"""The segments as one index. Statistics count only live papers, so scores do not depend on the library's history."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from citegist.encoding.encoder import Array
from citegist.index.fields import Field, Indexed
from citegist.index.generations import current_generations
from citegist.index.packed import PackedVectors
from citegist.index.segment import Integers, Segment, build_segments
from citegist.progress import Progress
from citegist.store.database import Database
from citegist.text.terms import Terms

_FULL_PAGES, _SHORT_PAPER_COST = 5, 2.0
# BM25's k1 and b. A long field earns more from a repeated term.
_SHORT, _LONG = (1.2, 0.6), (4.0, 0.75)
_SATURATION = {Field.BODY: _LONG, Field.BODY_PAIRS: _LONG, Field.PROFILE: (3.0, 0.5), Field.PROFILE_PAIRS: (2.0, 0.4)}


@dataclass(frozen=True)
class Part:
    """A segment, the place in the index of each of its rows (-1 for a masked one), and its folder if it has one."""

    segment: Segment
    places: Integers
    folder: Path | None


@dataclass(frozen=True, slots=True)
class Matches:
    """For each paper that has one of some terms in a field: which term, which paper, and the BM25 weight."""

    terms: Integers
    papers: Integers
    weights: Array
    rarity: Array  # per term

    def scores(self, term_weights: Array, size: int) -> Array:
        return np.bincount(self.papers, self.weights * term_weights[self.terms], size).astype(np.float32)


class Index:
    """A paper's place is its position in `nodes`."""

    def __init__(self, revision: int = 0) -> None:
        self.revision = revision
        self.parts: list[Part] = []
        self.size = 0

    @classmethod
    def open(cls, database: Database, shelf: str, progress: Progress) -> "Index":
        """The library's papers, or with the shelf "outside" the works that it lacks. Brought up to date first."""
        with database.reading():
            index = cls(database.revision)
            for generation in current_generations(database, shelf, progress):
                changed = database.rows("SELECT paper FROM changes WHERE revision > ?", generation.until)
                masked = [node for (node,) in changed]
                for number, segment in enumerate(generation.segments, 1):
                    index._append(segment, masked, generation.folder and generation.folder / str(number))
        return index

    @classmethod
    def of(cls, papers: Iterable[Indexed]) -> "Index":
        index = cls()
        for segment in build_segments(papers):
            index._append(segment, [], None)
        return index

    def _append(self, segment: Segment, masked: list[int], folder: Path | None) -> None:
        live = ~np.isin(segment.nodes, masked)
        self.parts.append(Part(segment, np.where(live, self.size + np.cumsum(live) - 1, -1), folder))
        self.size += int(live.sum())

    @cached_property
    def vectors(self) -> PackedVectors:
        """Static unit vectors, (papers, width)."""
        scales = np.concatenate([part.segment.scales for part in self.parts])
        is_live = np.concatenate([part.places >= 0 for part in self.parts])
        return PackedVectors([part.segment.vectors for part in self.parts], scales, is_live)

    @cached_property
    def citer_places(self) -> Integers:
        """For each edge, the place of the citing paper; -1 where that is on another shelf."""
        order = np.argsort(self.nodes)
        at = order[np.minimum(np.searchsorted(self.nodes, self.edges[0], sorter=order), self.size - 1)]
        return np.where(self.nodes[at] == self.edges[0], at, -1)

    @cached_property
    def nodes(self) -> NDArray[np.int64]:
        return np.concatenate([np.zeros(0, np.int64), *(part.segment.nodes[part.places >= 0] for part in self.parts)])

    @cached_property
    def years(self) -> NDArray[np.int32]:
        """Zero where unknown."""
        return np.concatenate([np.zeros(0, np.int32), *(part.segment.years[part.places >= 0] for part in self.parts)])

    @cached_property
    def lengths(self) -> Array:
        """Terms in each field, (fields, papers)."""
        live = (part.segment.lengths[:, part.places >= 0] for part in self.parts)
        return np.concatenate([np.zeros((len(Field), 0), np.float32), *live], axis=1)

    @cached_property
    def edges(self) -> Integers:
        """The citing node and the cited place, (2, edges)."""
        return self._placed([part.segment.edges for part in self.parts])

    @cached_property
    def standing(self) -> Array:
        """A hint of what gets cited that needs no citations: an author with many papers here, and a full length."""
        names, places = self._placed([part.segment.people for part in self.parts])
        # Each segment's names are in order already, which a stable sort makes use of.
        order = np.argsort(names, kind="stable")
        papers = np.diff(np.flatnonzero(np.diff(names[order], prepend=-1, append=-1)))
        most = np.ones(self.size, np.intp)
        np.maximum.at(most, places[order], np.repeat(papers, papers))
        pages = np.concatenate([part.segment.pages[part.places >= 0] for part in self.parts])
        return np.asarray(np.log1p(most) - _SHORT_PAPER_COST * ((pages > 0) & (pages < _FULL_PAGES)), np.float32)

    def _placed(self, tables: list[NDArray[np.int64]]) -> Integers:
        """Each part's (value, row) pairs as (value, place) pairs, for the live rows."""
        found = (np.stack([table[0], part.places[table[1]]]) for part, table in zip(self.parts, tables, strict=True))
        joined = np.concatenate([np.zeros((2, 0), np.intp), *found], axis=1)
        return joined.compress(joined[1] >= 0, axis=1)

    @cached_property
    def citer_counts(self) -> Integers:
        return np.bincount(self.edges[1], minlength=self.size)

    def in_years(self, first: int, last: int) -> NDArray[np.bool_]:
        return (self.years >= first) & (self.years <= last)

    def matches(self, field: Field, terms: Terms) -> Matches:
        """The terms must be distinct."""
        filled, damping = self._statistics[field]
        found = [part.segment.postings(field.keys(terms)) for part in self.parts] if filled else []
        nothing = np.zeros(0, np.intp)
        papers = np.concatenate(
            [nothing, *(part.places[rows] for part, (_, rows, _) in zip(self.parts, found, strict=False))]
        )
        live = papers >= 0
        which = np.concatenate([nothing, *(which for which, _, _ in found)])[live]
        counts = np.concatenate([nothing, *(counts for _, _, counts in found)], dtype=np.float32)[live]
        papers = papers[live]
        frequency = np.bincount(which, minlength=len(terms))
        rarity = np.log1p((filled - frequency + 0.5) / (frequency + 0.5)).astype(np.float32)
        return Matches(which, papers, rarity[which] * counts / (counts + damping[papers]), rarity)

    @cached_property
    def _statistics(self) -> list[tuple[int, Array]]:
        """For each field, how many papers have it, and BM25's length term for each paper."""
        statistics = []
        for field, lengths in zip(Field, self.lengths, strict=True):
            filled = int(np.count_nonzero(lengths))
            k1, b = _SATURATION.get(field, _SHORT)
            statistics.append((filled, k1 * (1 - b + b * lengths * filled / max(float(lengths.sum()), 1))))
        return statistics
