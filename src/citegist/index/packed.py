"""Unit vectors held in a byte a number, and read from the segments' files where they lie."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from citegist.encoding.encoder import Array

# So many rows, widened, stay in the processor's cache.
_CHUNK = 512


def pack(vectors: Array) -> tuple[NDArray[np.int8], Array]:
    """Rows that each fill the range, and the scales that give them length one again."""
    rows = np.round(127 * vectors / np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-6))
    return rows.astype(np.int8), 1 / np.maximum(np.sqrt(np.vecdot(rows, rows)), 1)


class PackedVectors:
    """The live rows of several blocks. `scales` and `is_live` have a value for every row."""

    def __init__(self, blocks: Sequence[NDArray[np.int8]], scales: Array, is_live: NDArray[np.bool_]) -> None:
        self._blocks = blocks
        self._rows = np.flatnonzero(is_live)
        self._scales = scales[is_live]

    def __getitem__(self, places: NDArray[np.intp] | NDArray[np.bool_]) -> Array:
        rows = self._rows[places]
        found = np.empty((len(rows), self._blocks[0].shape[1]), np.float32)
        for block in self._blocks:
            is_inside = (rows >= 0) & (rows < len(block))
            found[is_inside] = block[rows[is_inside]]
            rows = rows - len(block)
        return found * self._scales[places, None]

    def __matmul__(self, vector: Array) -> Array:
        chunks = (block[start : start + _CHUNK] for block in self._blocks for start in range(0, len(block), _CHUNK))
        products = np.concatenate([chunk.astype(np.float32) @ vector for chunk in chunks])
        return np.asarray(products[self._rows] * self._scales, np.float32)
