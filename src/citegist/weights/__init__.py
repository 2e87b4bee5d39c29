"""Trained models on disk: settings, arrays and ONNX graphs in one .npz file, with no pickles."""

import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citegist.errors import ModelUnavailable

SHIPPED = Path(__file__).parent


@dataclass(frozen=True, eq=False)
class Weights:
    """`kind` is the word after `citegist train`. `version` is that of the features, and `encoder` of the vectors."""

    kind: str
    version: int
    arrays: Mapping[str, NDArray[Any]]
    settings: Mapping[str, Any]
    encoder: str | None = None

    def save(self, file: Path) -> None:
        about = {"kind": self.kind, "version": self.version, "settings": self.settings, "encoder": self.encoder}
        members: dict[str, Any] = {"about": as_array(json.dumps(about).encode()), **self.arrays}
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("wb") as opened:
            # Not compressed: unpacking would slow every command, and wheels are compressed anyway.
            np.savez(opened, **members)

    def require_encoder(self, name: str) -> None:
        if self.encoder not in (None, name):
            raise ModelUnavailable(
                f"These {self.kind} weights were trained with the encoder {self.encoder}, not {name}. Leave out "
                f"--encoder, or make new ones with `citegist train {self.kind} --encoder MODEL` and give --weights."
            )


def as_array(content: bytes) -> NDArray[np.uint8]:
    return np.frombuffer(content, np.uint8)


def load_weights(kind: str, version: int, file: Path | None = None) -> Weights:
    file = file or SHIPPED / f"{kind}.npz"
    try:
        weights = _read(file, file.stat().st_mtime_ns)
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
        raise ModelUnavailable(f"{file} is not a file of weights. `citegist train {kind}` makes one.") from error
    if (weights.kind, weights.version) != (kind, version):
        raise ModelUnavailable(
            f"{file} holds {weights.kind} weights of version {weights.version}, but {kind} weights of version "
            f"{version} are needed. Make them with `citegist train {kind}`."
        )
    return weights


@lru_cache(16)
def _read(file: Path, changed: int) -> Weights:
    with np.load(file, allow_pickle=False) as members:
        arrays = dict(members)
    return Weights(**json.loads(arrays.pop("about").tobytes()), arrays=arrays)
