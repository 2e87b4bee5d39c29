"""What callers give the public API, in the forms that the rest of the code takes."""

import os
from collections.abc import Sequence
from pathlib import Path

from citegist.errors import InvalidArgument

PathLike = str | os.PathLike[str]


def absolute(path: PathLike) -> Path:
    return Path(path).expanduser().resolve()


def optional(path: PathLike | None) -> Path | None:
    return absolute(path) if path else None


def is_on_disk(name: PathLike) -> bool:
    try:
        return bool(os.fspath(name)) and Path(name).expanduser().exists()
    except (OSError, RuntimeError):
        return False


def listed(names: Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def positive(top: int) -> int:
    if top < 1:
        raise InvalidArgument("The number of results must be at least 1.")
    return min(top, 10**9)
