"""Labels for "needs a citation": the sentences that their authors gave a marker, seen with it removed."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from citegist.check.bare import Citing, bare, opening_bracket
from citegist.check.classifier import need_scores
from citegist.check.features import Described, describe, tokens_of
from citegist.check.reading import outline_of_paper
from citegist.encoding.encoder import Array
from citegist.paper import Paper
from citegist.text.markers import find_markers
from citegist.weights import Weights

LEFT_OUT = -1
_LABELS = {Citing.NOTHING: 0, Citing.PARENTHETICALLY: 1, Citing.OTHERWISE: LEFT_OUT}


class Labelled(NamedTuple):
    """A paper's sentences, each labelled 1 (cited), 0 or `LEFT_OUT`, and for each the tokens that a marker followed."""

    text: Described
    labels: NDArray[np.int8]
    places: list[list[int]]

    @property
    def is_learned(self) -> NDArray[np.bool_]:
        return np.where(self.labels == LEFT_OUT, False, self.text.is_eligible)


def labelled(papers: Iterable[Paper], shown: Callable[[list[Citing]], list[Citing]] = list) -> list[Labelled]:
    """Those that have a body. `shown` says which of a paper's citations the checker may see around a sentence."""
    found = []
    for paper in (paper for paper in papers if paper.has_body):
        outline = outline_of_paper(paper, paper.id)
        cites = [sentence.cites for sentence in outline.sentences]
        places = [marker_places(each.text) if _LABELS[each.cites] == 1 else [] for each in outline.sentences]
        labels = np.array([_LABELS[cite] for cite in cites], np.int8)
        found.append(Labelled(describe(paper.sections, shown(cites)), labels, places))
    return found


def marker_places(sentence: str) -> list[int]:
    befores = (bare(sentence[: opening_bracket(sentence, start)]) for start, _ in find_markers(sentence))
    last = len(tokens_of(bare(sentence))) - 1
    return sorted({min(len(tokens_of(before.rstrip(", "))) - 1, last) for before in befores})


def scores_and_labels(papers: Sequence[Labelled], weights: Weights) -> tuple[Array, NDArray[np.bool_]]:
    """Of every sentence that has a label, eligible or not."""
    scores = np.concatenate([need_scores(paper.text, weights) for paper in papers])
    labels = np.concatenate([paper.labels for paper in papers])
    return scores[labels != LEFT_OUT], labels[labels != LEFT_OUT] == 1


def average_precision(scores: Array, is_cited: NDArray[np.bool_]) -> float:
    ranks = np.flatnonzero(is_cited[np.argsort(-scores, kind="stable")]) + 1
    return float(np.mean(np.arange(1, len(ranks) + 1) / ranks))
