"""What summaries and suggestions ask of an encoder."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 256


class Encoder(Protocol):
    @property
    def name(self) -> str:
        """Changes whenever the vectors would, so that caches and trained weights can be keyed by it."""

    def encode(self, texts: Sequence[str]) -> Array:
        """Unit vectors, (texts, width). A text's vector does not depend on the other texts."""


def unit(vectors: Array) -> Array:
    """Scale the last axis to length one, leaving zero vectors as they are."""
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), np.float32(1e-9))
    return scaled
