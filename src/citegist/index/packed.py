"""Unit vectors held in a byte a number, which is a quarter of the memory to fill and to read."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from citegist.encoding.encoder import Array

# So many rows, widened, stay in the processor's cache.
_CHUNK = 512


class PackedVectors:
    def __init__(self, rows: NDArray[np.int8]) -> None:
        self._rows = rows
        squares = np.concatenate([np.vecdot(chunk, chunk) for chunk in self._chunks()])
        self._scales: Array = 1 / np.maximum(np.sqrt(squares), 1)

    def __getitem__(self, places: NDArray[np.intp] | NDArray[np.bool_]) -> Array:
        return np.asarray(self._rows[places] * self._scales[places, None], np.float32)

    def __matmul__(self, vector: Array) -> Array:
        return np.asarray(np.concatenate([chunk @ vector for chunk in self._chunks()]) * self._scales, np.float32)

    def _chunks(self) -> Iterator[Array]:
        return (self._rows[start : start + _CHUNK].astype(np.float32) for start in range(0, len(self._rows), _CHUNK))
