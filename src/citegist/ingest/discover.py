"""Turning the paths that the user gave into files to read."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from citegist.ingest.formats import format_of
from citegist.ingest.reading import Job, Options
from citegist.ingest.report import Failure
from citegist.store.database import FILE_NAME

_NOT_THE_USERS = frozenset({"__MACOSX", "__pycache__", "node_modules"})


@dataclass
class Found:
    jobs: dict[Path, Job] = field(default_factory=dict)
    failures: list[Failure] = field(default_factory=list)
    passed_over: int = 0


def discover(sources: dict[Path, Options]) -> Found:
    found = Found()
    for path, options in sources.items():
        if path.is_dir():
            _folder(path, options, found)
        elif not path.is_file():
            found.failures.append(Failure(str(path), "no such file or folder"))
        elif format := format_of(path):
            found.jobs[path] = Job(path, format, options, named=True)
        else:
            cause = "is of no type that citegist reads; `citegist add --help` lists them"
            found.failures.append(Failure(str(path), cause))
    return found


def _folder(folder: Path, options: Options, found: Found) -> None:
    for path in walk(folder, found.failures):
        if format := format_of(path):
            found.jobs.setdefault(path, Job(path, format, options))
        else:
            found.passed_over += 1


def walk(folder: Path, failures: list[Failure]) -> Iterator[Path]:
    """Files in name order, less hidden ones and libraries. Linked folders are entered once."""
    seen: set[Path] = set()

    def refused(error: OSError) -> None:
        failures.append(Failure(str(error.filename), f"cannot be opened: {error.strerror}"))

    for parent, folders, names in os.walk(folder, onerror=refused, followlinks=True):
        real = Path(parent).resolve()
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in _NOT_THE_USERS)
        if FILE_NAME in names:
            folders[:] = [name for name in folders if name != "cache"]
        if real in seen:
            folders.clear()
            continue
        seen.add(real)
        paths = (real / name for name in sorted(names) if not name.startswith((".", "~$", FILE_NAME)))
        yield from (path.resolve() for path in paths if path.is_file())
