"""The encoder's vector for each indexed paper, made in a pass that can stop anywhere and go on later."""

import hashlib
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from citegist.encoding.encoder import Array, Encoder
from citegist.index.fields import head_text
from citegist.index.index import Index, Part
from citegist.index.segment import load_array
from citegist.progress import Progress
from citegist.store.database import Database
from citegist.store.papers import load_heads

_BATCH = 512


class PaperVectors:
    def __init__(self, index: Index, encoder: Encoder) -> None:
        self._index = index
        self._encoder = encoder
        self._name = f"encoded-{hashlib.sha256(encoder.name.encode()).hexdigest()[:12]}.npy"
        self._found = [self._load(part) for part in index.parts]

    @property
    def missing(self) -> int:
        return sum(
            len(part.places) for part, found in zip(self._index.parts, self._found, strict=True) if found is None
        )

    def complete(self, database: Database, progress: Progress) -> None:
        done, total = 0, self.missing
        for number, part in enumerate(self._index.parts):
            if self._found[number] is not None:
                continue
            batches = []
            for start in range(0, len(part.places), _BATCH):
                progress("Encoding", done, total)
                nodes = part.segment.nodes[start : start + _BATCH].tolist()
                heads = load_heads(database, nodes)
                texts = [head_text(heads[node]) if node in heads else "" for node in nodes]
                batches.append(self._encoder.encode(texts).astype(np.float16))
                done += len(nodes)
            self._found[number] = vectors = np.concatenate(batches)
            if part.folder:
                _save(vectors, part.folder / self._name)
            progress("Encoding", done, total)

    def matrix(self) -> Array:
        """(papers, width). Call only when none is missing."""
        parts = zip(self._index.parts, self._found, strict=True)
        return np.concatenate([found[part.places >= 0] for part, found in parts if found is not None], dtype=np.float32)

    def _load(self, part: Part) -> NDArray[np.float16] | None:
        with suppress(OSError, ValueError, EOFError):
            return load_array(part.folder / self._name) if part.folder else None
        return None


def _save(vectors: NDArray[np.float16], file: Path) -> None:
    draft = file.with_name(f"{uuid4().hex}.npy")
    with suppress(OSError):
        np.save(draft, vectors)
        draft.replace(file)
