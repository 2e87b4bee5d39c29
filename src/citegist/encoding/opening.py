"""From what the user gave as `--encoder` to an encoder."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from citegist.encoding.cache import CachedEncoder
from citegist.encoding.download import name_of
from citegist.encoding.encoder import Array, Encoder, unit
from citegist.encoding.onnx import OnnxEncoder

PROJECTION, BASE = "projection.npy", "base.json"


class Projected:
    """Another encoder's vectors through a matrix, as `citegist train encoder --light` makes."""

    def __init__(self, base: Encoder, folder: Path) -> None:
        self._base = base
        self._folder = folder
        self._matrix = np.load(folder / PROJECTION)

    @cached_property
    def name(self) -> str:
        return name_of(str(self._folder))

    def encode(self, texts: Sequence[str]) -> Array:
        # Row by row, because a matrix product rounds differently for different numbers of rows.
        vectors = self._base.encode(texts)
        return unit(np.array([vector @ self._matrix for vector in vectors], np.float32).reshape(vectors.shape))


@dataclass(frozen=True, slots=True)
class EncoderChoice:
    """Enough to open the same encoder in another process. `cache` is the file for its vectors."""

    model: str
    cache: Path | None = None
    device: str = "cpu"

    def open(self) -> tuple[Encoder, CachedEncoder]:
        """The encoder, and the cache under it."""
        if Path(self.model, PROJECTION).is_file():
            base, cached = replace(self, model=json.loads(Path(self.model, BASE).read_bytes())).open()
            return Projected(base, Path(self.model)), cached
        cached = CachedEncoder(OnnxEncoder(self.model, self.device), self.cache)
        return cached, cached

    @contextmanager
    def opened(self) -> Iterator[Encoder]:
        encoder, cache = self.open()
        with closing(cache):
            yield encoder
