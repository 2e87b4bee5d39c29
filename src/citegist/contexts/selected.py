"""The `selected` context: trees that weigh each clause near a citation by how likely it is about the cited work."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from citegist.contexts.passage import Clause, Passage
from citegist.encoding.encoder import Array
from citegist.encoding.trees import sigmoid, trees_in
from citegist.weights import Weights, load_weights

VERSION = 1
REACH = 2
_OTHER_PARAGRAPH = 0.3

_OPENERS = (
    "they their he she his her",
    "this these such that those",
    "it its the",
    "we our",
    "however but yet although while whereas unlike despite instead nevertheless",
    "also moreover furthermore additionally similarly later recently another other",
    "thus therefore hence so consequently because since",
    "for specifically e such including like namely",
    "which where who by using with",
    "and or as",
)
_OPENER = {word: number for number, group in enumerate(_OPENERS, 1) for word in group.split()}
_OWN_WORK = frozenset({"we", "our", "us"})
_THEIR_WORK = frozenset({"they", "their", "authors", "its"})


class Piece(NamedTuple):
    """Part of a context, in the sentence `sentence` of its passage."""

    text: str
    weight: float
    sentence: int


def select(passages: Sequence[Passage], weights: Weights | None = None) -> list[list[Piece]]:
    """Every clause within reach, weighted. Many passages at once, since a call of the trees has a fixed cost."""
    described = [list(describe(passage)) for passage in passages]
    rows = [row for clauses in described for _, _, row in clauses]
    trees = trees_in(weights or load_weights("context", VERSION), "clauses")
    chances = iter(sigmoid(trees(as_rows(rows))).tolist() if rows else ())
    return [
        [
            Piece(clause.text, next(chances) * (1 if at in passage.paragraph else _OTHER_PARAGRAPH), at)
            for at, clause, _ in clauses
        ]
        for passage, clauses in zip(passages, described, strict=True)
    ]


def as_rows(rows: list[tuple[float, ...]]) -> Array:
    return np.array(rows, np.float32)


def describe(passage: Passage) -> Iterator[tuple[int, Clause, tuple[float, ...]]]:
    """Each clause within reach, with its sentence's number and its features."""
    citing, own = passage.citing, passage.sentence
    numbers = range(max(0, citing - REACH), min(len(passage.sentences), citing + REACH + 1))
    clauses = [(at, clause) for at in numbers for clause in passage.sentences[at].clauses]
    # The citation stands just before the clause `place`.
    place = sum((at, clause.after) <= (citing, passage.marker) for at, clause in clauses)
    ends = np.cumsum([0, *(len(clause.words) for _, clause in clauses)]).tolist()
    beside = frozenset().union(*(clause.terms for at, clause in clauses[max(0, place - 1) : place + 1] if at == citing))
    words_before = sum(len(clause.words) for clause in own.clauses if clause.after <= passage.marker)
    words_after = sum(len(clause.words) for clause in own.clauses) - words_before
    next_opener = _opener(clauses[place][1]) if words_after else -1
    of_citation = (words_before, words_after, len(own.markers), passage.marker, next_opener, _first_opener(own.clauses))
    for number, (at, clause) in enumerate(clauses):
        sentence, follows = passage.sentences[at], number >= place
        between = passage.sentences[citing + 1 : at] if follows else passage.sentences[at + 1 : citing]
        nearer = passage.sentences[at - 1 if follows else at + 1] if at != citing else own
        markers_between = (
            abs(clause.after - passage.marker - follows)
            if at == citing
            else sum(len(other.markers) for other in between)
            + (len(own.markers) - 1 - passage.marker if follows else passage.marker)
        )
        ends_at_marker = (
            clause.after < len(sentence.markers)
            and clauses[number + 1 : number + 2] != []
            and clauses[number + 1][1].after > clause.after
        )
        features = (
            *(
                at - citing,
                number - place + follows,
                ends[number] - ends[place] if follows else ends[place] - ends[number + 1],
            ),
            *(markers_between, len(sentence.markers) - (at == citing), ends_at_marker, len(clause.words)),
            *(_opener(clause), _first_opener(sentence.clauses), _first_opener(nearer.clauses)),
            not _OWN_WORK.isdisjoint(clause.words),
            any(not _OWN_WORK.isdisjoint(other.words) for other in sentence.clauses),
            any(not _THEIR_WORK.isdisjoint(other.words) for other in sentence.clauses),
            *(_shared(clause.terms, beside), _shared(sentence.terms, own.terms), _shared(sentence.terms, nearer.terms)),
            *of_citation,
        )
        yield at, clause, features


def _opener(clause: Clause) -> int:
    return _OPENER.get(clause.words[0], 0)


def _first_opener(clauses: Sequence[Clause]) -> int:
    return _opener(clauses[0]) if clauses else 0


def _shared(terms: frozenset[int], others: frozenset[int]) -> float:
    return len(terms & others) / (len(terms) + 1)
