"""Picking sentences under a budget, for every method."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from citegist.encoding.encoder import Array
from citegist.errors import InvalidArgument
from citegist.paper import Paper
from citegist.summarize.coherence import is_signpost
from citegist.summarize.document import Document
from citegist.text.prose import is_prose
from citegist.text.terms import terms

DEFAULT_WORDS = 150
_REPEAT_OVERLAP = 0.7
# Further down, a sentence would be taken only because it is short enough to fit.
_FILLING_DEPTH = 25


@dataclass(frozen=True, slots=True)
class Budget:
    """With neither limit, the length is the usual one."""

    words: int | None = None
    sentences: int | None = None

    def __post_init__(self) -> None:
        if self.words is not None and self.sentences is not None:
            raise InvalidArgument("Give a number of words or a number of sentences, not both.")
        if any(limit is not None and limit < 1 for limit in (self.words, self.sentences)):
            raise InvalidArgument("The length of a summary must be at least 1.")


@dataclass(frozen=True, slots=True)
class Explanation:
    """`neighbours` are the cited works that bear most on the sentence."""

    reasons: tuple[str, ...] = ()
    neighbours: tuple[Paper, ...] = ()


@dataclass(frozen=True, slots=True)
class Ranking:
    """A method's verdict on the first `len(scores)` sentences. `filtered` is off where a paper takes them raw.

    `rescore` gives the scores anew for what has been chosen, with minus infinity for a sentence that cannot follow.
    `explain` is given a sentence and those chosen before it.
    """

    scores: Array
    filtered: bool = True
    rescore: Callable[[Sequence[int]], Array] | None = None
    explain: Callable[[int, Sequence[int]], Explanation] | None = None


def select(document: Document, ranking: Ranking, budget: Budget) -> list[int]:
    """The chosen sentences' places in the document, in the order of choosing."""
    texts = document.texts
    limit = None if budget.sentences else budget.words or DEFAULT_WORDS
    content = cache(lambda at: set(terms(texts[at]).tolist()))
    prose = cache(lambda at: is_prose(texts[at]) and not is_signpost(texts[at]))
    chosen: list[int] = []

    def reads_well(at: int) -> bool:
        return prose(at) and not any(_overlap(content(at), content(other)) for other in chosen)

    def best(scores: Array, filtered: bool) -> int | None:
        taken = {texts[at] for at in chosen}
        room = limit and limit - sum(len(text.split()) for text in taken)
        too_long = 0
        for at in np.argsort(-scores, kind="stable").tolist():
            if (chosen and too_long >= _FILLING_DEPTH) or (filtered and scores[at] == -np.inf):
                break
            if texts[at] not in taken and (not filtered or reads_well(at)):
                if room is None or len(texts[at].split()) <= room:
                    return int(at)
                too_long += 1
        return None

    while len(chosen) != budget.sentences:
        at = best(ranking.rescore(chosen) if ranking.rescore else ranking.scores, ranking.filtered)
        # Three sentences asked for are three given, even from a text that has few good ones.
        for filtered in (ranking.filtered, False) if budget.sentences or not chosen else ():
            at = best(ranking.scores, filtered) if at is None else at
        if at is None:
            break
        chosen.append(at)
    return chosen


def _overlap(a: set[int], b: set[int]) -> bool:
    return len(a & b) > _REPEAT_OVERLAP * min(len(a), len(b))
