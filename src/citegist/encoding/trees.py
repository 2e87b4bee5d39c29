"""Boosted trees, served by ONNX Runtime."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from citegist.encoding.encoder import Array
from citegist.encoding.onnx import open_session
from citegist.weights import Weights

Features = Mapping[str, ArrayLike]
"""Named columns. A single number stands for a whole column, and NaN for a value that is not known."""


def as_matrix(features: Features) -> Array:
    matrix = np.empty((max(map(np.size, features.values())), len(features)), np.float32)
    for column, values in enumerate(features.values()):
        matrix[:, column] = values
    return matrix


class Trees:
    def __init__(self, graph: bytes) -> None:
        self.graph = graph
        self._session = open_session(graph)

    def __call__(self, features: Features | Array) -> Array:
        """The raw score of each row."""
        matrix = features if isinstance(features, np.ndarray) else as_matrix(features)
        scores: Array = self._session.run(None, {"features": matrix})[0][:, 0]
        return scores


@lru_cache(32)
def trees_in(weights: Weights, name: str) -> Trees:
    return Trees(weights.arrays[name].tobytes())


def sigmoid(scores: Array) -> Array:
    probabilities: Array = 1 / (1 + np.exp(-np.clip(scores, -30, 30)))
    return probabilities
