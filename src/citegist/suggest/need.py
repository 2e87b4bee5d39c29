"""A query as weighted terms and vectors."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np

from citegist.contexts.passage import Passage
from citegist.contexts.selected import Piece
from citegist.encoding.encoder import Array, unit
from citegist.encoding.static import static_encoder
from citegist.text.terms import Terms, pairs, terms

_NEAR_BEFORE, _NEAR_AFTER = 6, 8
_SHARPNESS = 0.8
_MOST_DRAFT_TERMS = 40
_CAPITALIZED = re.compile(
    r"(?<=[\w,;(] )[^\W\d_a-z][\w'’-]+|^[^\W\d_a-z][\w'’-]+(?= (?:et al|and [A-Z]|\(|$))|\b\w+[A-Z]\w*"
)

Weighted = Iterable[tuple[Terms, float]]


class View(IntEnum):
    """The chosen context; the words right by the citation; all the text; the draft's title and abstract; names."""

    CONTEXT = 0
    NEAR = 1
    TOPIC = 2
    DRAFT = 3
    NAMES = 4


@dataclass(frozen=True, slots=True)
class Bag:
    """Distinct terms, and their weights in each view (views, terms)."""

    terms: Terms
    weights: Array

    @classmethod
    def of(cls, views: Sequence[Weighted]) -> "Bag":
        rows = [(view, found, weight) for view, weighted in enumerate(views) for found, weight in weighted]
        sizes = [len(found) for _, found, _ in rows]
        distinct, columns = np.unique(
            np.concatenate([terms(""), *(found for _, found, _ in rows)]), return_inverse=True
        )
        weights = np.zeros((len(views), len(distinct)), np.float32)
        owners = np.repeat(np.array([view for view, _, _ in rows], np.intp), sizes)
        np.add.at(weights, (owners, columns), np.repeat([weight**2 for _, _, weight in rows], sizes))
        # A term said twice counts for more, but not for double.
        return cls(distinct, np.sqrt(weights))


@dataclass(frozen=True, slots=True)
class Need:
    """`vectors` has a static vector for each view but NAMES."""

    text: str
    words: Bag
    pairs: Bag
    vectors: Array
    words_before: int
    words_after: int

    @classmethod
    def of(cls, passage: Passage, pieces: Sequence[Piece], title: str | None, abstract: str | None) -> "Need":
        heaviest = max((piece.weight for piece in pieces), default=1)
        weights = np.array([(piece.weight / heaviest) ** _SHARPNESS for piece in pieces], np.float32)
        found = [terms(piece.text) for piece in pieces]
        before, after = terms(passage.before), terms(passage.after)
        # A citation that opens its sentence is described by what follows it.
        near = [(before[::-1][:_NEAR_BEFORE], 1.0), (after[:_NEAR_AFTER], 1.0 if len(before) < 2 else 0.3)]
        draft, draft_vector = _draft(title or "", abstract or "")
        names = terms(" ".join(_CAPITALIZED.findall(f"{passage.before.strip()} {passage.after}")))
        words = [
            list(zip(found, weights.tolist(), strict=True)),
            [(side[at : at + 1], weight * 0.8**at) for side, weight in near for at in range(len(side))],
            [(own, 1.0) for own in (*found, terms(title or ""))],
            [(draft, 1.0)],
            [(names, 1.0)],
        ]
        paired = [
            [(pairs(own), weight) for own, weight in zip(found, weights.tolist(), strict=True)],
            [(pairs(before[-4:]), 1.0), (pairs(after[:5]), near[1][1])],
        ]
        encoder = static_encoder()
        sums = encoder.sums([piece.text for piece in pieces])
        beside = encoder.sums([" ".join(passage.before.split()[-8:]), " ".join(passage.after.split()[:12])])
        vectors = np.stack([weights @ sums, beside[0] + near[1][1] * beside[1], sums.sum(axis=0), draft_vector])
        text = " ".join(piece.text for piece, weight in zip(pieces, weights, strict=True) if weight >= 0.5)
        return cls(text, Bag.of(words), Bag.of(paired), unit(vectors), len(before), len(after))


@lru_cache(8)
def _draft(title: str, abstract: str) -> tuple[Terms, Array]:
    """The title's terms and the abstract's most frequent, since each costs time in a large library."""
    found, counts = np.unique(terms(abstract), return_counts=True)
    frequent = found[np.argsort(-counts, kind="stable")[:_MOST_DRAFT_TERMS]]
    return np.concatenate([terms(title), frequent]), static_encoder().encode([title, abstract]).sum(axis=0)
