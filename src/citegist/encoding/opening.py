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
from citegist.errors import CitegistError
from citegist.workers import Crash, Pool

PROJECTION, BASE = "projection.npy", "base.json"
_BATCH = 32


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

    def open(self, pool: Pool | None = None) -> tuple[Encoder, CachedEncoder]:
        """The encoder, and the cache under it."""
        if Path(self.model, PROJECTION).is_file():
            base, cached = replace(self, model=json.loads(Path(self.model, BASE).read_bytes())).open(pool)
            return Projected(base, Path(self.model)), cached
        cached = CachedEncoder(_Pooled(self, pool) if pool else OnnxEncoder(self.model, self.device), self.cache)
        return cached, cached

    @contextmanager
    def opened(self) -> Iterator[Encoder]:
        encoder, cache = self.open()
        with closing(cache):
            yield encoder


class _Pooled:
    """Encodes on other machines."""

    def __init__(self, choice: EncoderChoice, pool: Pool) -> None:
        self._choice = choice
        self._pool = pool

    @cached_property
    def name(self) -> str:
        return name_of(self._choice.model)

    def encode(self, texts: Sequence[str]) -> Array:
        batches = ((self._choice, texts[start : start + _BATCH]) for start in range(0, max(len(texts), 1), _BATCH))
        vectors = []
        for batch in self._pool.map(_encode, batches):
            if isinstance(batch, Crash):
                raise CitegistError("The encoder keeps failing on the cluster. Run again to go on.")
            vectors.append(batch)
        return np.concatenate(vectors)


def _encode(batch: tuple[EncoderChoice, Sequence[str]]) -> Array:
    return OnnxEncoder(batch[0].model, batch[0].device).encode(batch[1])
