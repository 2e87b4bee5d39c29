"""The learned ranker: trees order the candidates, and more trees say whether any of them fits."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from citegist.encoding.encoder import Array
from citegist.encoding.trees import Features, sigmoid, trees_in
from citegist.index.segment import Integers
from citegist.suggest.features import candidate_features
from citegist.suggest.retrieval import Retrieval, best_places
from citegist.weights import Weights

VERSION = 1
CANDIDATES = 150
FIRST_STAGE = 3.0
_TRUSTED_SIZE = 40_000

_ABSOLUTE = (
    "_covered",
    "_best",
    "title_said",
    "cosine_CONTEXT",
    "cosine_NEAR",
    "cosine_TOPIC",
    "words_",
    "citers",
    "has_",
)


@dataclass(frozen=True, slots=True)
class Ranked:
    """Best first. `fit` is the chance that a right paper is among the candidates."""

    places: Integers
    scores: Array
    probabilities: Array | None = None
    fit: float = 1.0


def rank(retrieval: Retrieval, allowed: NDArray[np.bool_], weights: Weights, least: int = 0) -> Ranked:
    places = best_places(retrieval.hybrid, allowed, max(CANDIDATES, least))
    if not len(places):
        return Ranked(places, np.zeros(0, np.float32), fit=0)
    features = candidate_features(retrieval, places)
    scores = corrected(features["first_lead"], trees_in(weights, "order")(features), retrieval.index.size)
    fit = float(sigmoid(trees_in(weights, "fit")(fit_features(features, scores, retrieval.index.size)))[0])
    # Training has only queries from the library's own field, so the trees cannot tell one from another field.
    if not np.max(features["cosine_CONTEXT"]) >= weights.settings["least_cosine"]:
        fit = 0.0
    order = np.argsort(-scores, kind="stable")
    chances = sigmoid(trees_in(weights, "chance")(chance_features(scores, fit)))
    # Trees may wobble; a worse rank never gets a better chance.
    return Ranked(places[order], scores[order], np.minimum.accumulate(chances[order]), fit)


def corrected(first: ArrayLike, correction: Array, library_size: int) -> Array:
    """The trees correct the first stage. They learned it on libraries of thousands, and are heeded less beyond."""
    trust = min(1.0, _TRUSTED_SIZE / library_size)
    return np.asarray(FIRST_STAGE * np.asarray(first) + trust * correction, np.float32)


def fit_features(features: Features, scores: Array, library_size: int) -> dict[str, ArrayLike]:
    """One row: how well the best candidates match in absolute terms, and how far they stand out."""
    order = np.argsort(-scores, kind="stable")
    best = np.r_[scores[order], np.full(10, np.nan)]
    row: dict[str, ArrayLike] = {
        "size": np.log(library_size),
        "best": best[0],
        "best_share": _shares(scores)[order[0]],
        **{f"lead_{rank}": best[0] - best[rank] for rank in (1, 4, 9)},
    }
    for name, values in features.items():
        if any(part in name for part in _ABSOLUTE) and not name.endswith("_lead"):
            column = np.broadcast_to(np.asarray(values, np.float32), len(scores))[order[:5]]
            row |= {name: column[0], f"{name}_top": np.fmax.reduce(column)}
    return row


def chance_features(scores: Array, fit: float) -> dict[str, ArrayLike]:
    return {"share": _shares(scores), "score": scores, "fit": fit}


def _shares(scores: Array) -> Array:
    shares: Array = np.exp(scores - scores.max())
    shares /= shares.sum()
    return shares
