"""The ways to rank a library for a query."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from citegist.contexts.methods import DEFAULT_CONTEXT, chooser
from citegist.encoding.encoder import Array
from citegist.errors import InvalidArgument
from citegist.suggest import ranker
from citegist.suggest.need import View
from citegist.suggest.retrieval import Retrieval, best_places
from citegist.weights import Weights, load_weights

DEFAULT_METHOD = "ranker"
METHODS = (DEFAULT_METHOD, "hybrid", "bm25", "dense")


@dataclass(frozen=True, slots=True)
class Approach:
    """How a query is to be answered."""

    top: int
    method: str = DEFAULT_METHOD
    context: str = DEFAULT_CONTEXT
    weights: Path | None = None

    def __post_init__(self) -> None:
        chooser(self.context)
        if self.method not in METHODS:
            raise InvalidArgument(
                f"There is no suggestion method {self.method!r}. Choose one of: {', '.join(METHODS)}."
            )

    def rank(self, retrieval: Retrieval, allowed: NDArray[np.bool_]) -> ranker.Ranked:
        if self.method == DEFAULT_METHOD:
            return ranker.rank(retrieval, allowed, self._weights(), self.top)
        if self.method == "dense":
            return by_score(retrieval.index.vectors @ retrieval.need.vectors[View.CONTEXT], allowed, self.top)
        return by_score(retrieval.bm25() if self.method == "bm25" else retrieval.hybrid, allowed, self.top)

    def fits(self, ranked: ranker.Ranked) -> bool:
        """Only the ranker can tell that nothing does."""
        return self.method != DEFAULT_METHOD or ranked.fit >= float(self._weights().settings["least_fit"])

    def _weights(self) -> Weights:
        return load_weights("ranker", ranker.VERSION, self.weights)


def by_score(scores: Array, allowed: NDArray[np.bool_], top: int) -> ranker.Ranked:
    places = best_places(scores, allowed, top)
    return ranker.Ranked(places, scores[places])
