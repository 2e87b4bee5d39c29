"""An inverted index of some papers, as arrays that are read from disk only where they are touched."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citegist.index.fields import Field, Indexed
from citegist.index.packed import pack
from citegist.text.terms import Terms

Integers = NDArray[np.intp]

_MAX_TERMS = 4_000_000
_MAX_PAPERS = 20_000


@dataclass(frozen=True)
class Segment:
    """The postings of `keys[i]` are `rows[starts[i]:starts[i + 1]]`, with their `counts`."""

    nodes: NDArray[np.int64]
    years: NDArray[np.int32]
    vectors: NDArray[np.int8]  # static, (papers, width)
    scales: NDArray[np.float32]
    lengths: NDArray[np.float32]  # (fields, papers)
    edges: NDArray[np.int64]  # (2, edges): the citing node and the cited row
    people: NDArray[np.int64]  # (2, authorships): a number for the name, in order, and the row
    pages: NDArray[np.int32]
    keys: Terms
    starts: NDArray[np.uint32]
    rows: NDArray[np.uint16]
    counts: NDArray[np.uint8]

    @classmethod
    def load(cls, folder: Path) -> "Segment":
        return cls(*(load_array(folder / f"{field.name}.npy") for field in fields(cls)))

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True)
        for field in fields(self):
            np.save(folder / f"{field.name}.npy", getattr(self, field.name))

    def postings(self, keys: Terms) -> tuple[Integers, Integers, NDArray[np.uint8]]:
        """For each occurrence of any of the keys: which key, which row, and how often."""
        at = np.searchsorted(self.keys, keys)
        starts = self.starts[at].astype(np.intp)
        sizes = self.starts[np.searchsorted(self.keys, keys, "right")] - starts
        places = np.arange(sizes.sum()) + np.repeat(starts - np.cumsum(sizes) + sizes, sizes)
        return np.repeat(np.arange(len(keys)), sizes), self.rows[places].astype(np.intp), self.counts[places]


def load_array(file: Path) -> NDArray[Any]:
    return np.asarray(np.load(file, mmap_mode="r"))


def build_segments(papers: Iterable[Indexed]) -> Iterator[Segment]:
    """Segments of a bounded size, so that memory does not grow with the library."""
    batch: list[tuple[Indexed, Terms, list[int]]] = []
    size = 0
    for paper in papers:
        by_field = paper.by_field()
        keys = np.concatenate(
            [field.keys(own) for field, own in zip(Field, by_field, strict=True) if len(own)] or by_field
        )
        batch.append((paper, keys, list(map(len, by_field))))
        size += len(keys)
        if size >= _MAX_TERMS or len(batch) == _MAX_PAPERS:
            yield _invert(*zip(*batch, strict=True))
            batch, size = [], 0
    if batch:
        yield _invert(*zip(*batch, strict=True))


def _invert(papers: Sequence[Indexed], terms: Sequence[Terms], lengths: Sequence[list[int]]) -> Segment:
    occurrences = np.concatenate([own.astype(np.int64) << 16 | row for row, own in enumerate(terms)])
    postings, counts = np.unique(occurrences, return_counts=True)
    keys = (postings >> 16).astype(np.uint32)
    starts = np.flatnonzero(np.r_[True, keys[1:] != keys[:-1]][: len(keys)])
    edges = [(citer, row) for row, paper in enumerate(papers) for citer in paper.citers]
    people = sorted((name, row) for row, paper in enumerate(papers) for name in paper.people)
    vectors, scales = pack(np.stack([paper.vector for paper in papers]))
    return Segment(
        nodes=np.array([paper.node for paper in papers], np.int64),
        years=np.array([paper.year for paper in papers], np.int32),
        vectors=vectors,
        scales=scales,
        lengths=np.array(lengths, np.float32).T,
        edges=np.array(edges, np.int64).reshape(-1, 2).T,
        people=np.array(people, np.int64).reshape(-1, 2).T.copy(),
        pages=np.array([paper.pages for paper in papers], np.int32),
        keys=keys[starts],
        starts=np.r_[starts, len(keys)].astype(np.uint32),
        rows=(postings & 0xFFFF).astype(np.uint16),
        counts=np.minimum(counts, 255).astype(np.uint8),
    )
