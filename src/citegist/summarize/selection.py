"""Picking sentences under a budget, for every method."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from citegist.encoding.encoder import Array
from citegist.errors import InvalidArgument
from citegist.summarize.document import Document
from citegist.text.prose import is_prose
from citegist.text.terms import terms

DEFAULT_WORDS = 150
_REPEAT_OVERLAP = 0.6
# Further down, a sentence would be taken only because it is short enough to fit.
_FILLING_DEPTH = 25


@dataclass(frozen=True, slots=True)
class Budget:
    words: int | None = None
    sentences: int | None = None

    @classmethod
    def of(cls, words: int | None, sentences: int | None) -> "Budget":
        if words is not None and sentences is not None:
            raise InvalidArgument("Give a number of words or a number of sentences, not both.")
        if any(limit is not None and limit < 1 for limit in (words, sentences)):
            raise InvalidArgument("The length of a summary must be at least 1.")
        return cls(None, sentences) if sentences else cls(words or DEFAULT_WORDS, None)


@dataclass(frozen=True, slots=True)
class Ranking:
    """A method's verdict on the first `len(scores)` sentences. `filtered` is off where a paper takes them raw."""

    scores: Array
    filtered: bool = True


def select(document: Document, ranking: Ranking, budget: Budget) -> list[int]:
    """The chosen sentences' places in the document, in reading order."""
    texts = document.texts
    order = [int(at) for at in np.argsort(-ranking.scores, kind="stable")]
    content = cache(lambda at: set(terms(texts[at]).tolist()))
    chosen: list[int] = []

    def is_new(at: int) -> bool:
        return all(texts[at] != texts[other] for other in chosen)

    def reads_well(at: int) -> bool:
        return is_prose(texts[at]) and not any(_overlap(content(at), content(other)) for other in chosen)

    if ranking.filtered:
        _fill(chosen, order, texts, budget, lambda at: is_new(at) and reads_well(at))
    # Three sentences asked for are three given, even from a text that has few good ones.
    if not chosen or budget.sentences:
        _fill(chosen, order, texts, budget, is_new)
    return sorted(chosen)


def _fill(
    chosen: list[int], order: Sequence[int], texts: Sequence[str], budget: Budget, admits: Callable[[int], bool]
) -> None:
    too_long = 0
    for at in order:
        if len(chosen) == budget.sentences or (chosen and too_long >= _FILLING_DEPTH):
            return
        if not admits(at):
            continue
        if budget.words and sum(len(texts[taken].split()) for taken in (*chosen, at)) > budget.words:
            too_long += 1
        else:
            chosen.append(at)


def _overlap(a: set[int], b: set[int]) -> bool:
    return len(a & b) > _REPEAT_OVERLAP * min(len(a), len(b))
