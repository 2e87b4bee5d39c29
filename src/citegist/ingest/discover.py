"""Turning the paths that the user gave into files to read."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from citegist.arguments import is_on_disk
from citegist.ingest.formats import BIBTEX, DRAFT, TEXT, ZOTERO, Format, format_of
from citegist.ingest.reading import Job, Options
from citegist.ingest.report import Failure
from citegist.store.database import FILE_NAME

_NOT_THE_USERS = frozenset({"__MACOSX", "__pycache__", "node_modules"})
_LARGEST_TEXT = 100_000_000


@dataclass
class Found:
    jobs: dict[Path, Job] = field(default_factory=dict)
    failures: list[Failure] = field(default_factory=list)
    passed_over: int = 0
    bibliographies_of_drafts: list[Path] = field(default_factory=list)


def discover(sources: dict[Path, Options]) -> Found:
    found = Found()
    for path, options in sources.items():
        if not is_on_disk(path):
            found.failures.append(Failure(str(path), "no such file or folder"))
        elif path.is_dir():
            _folder(path, options, found)
        elif not path.is_file():
            found.failures.append(Failure(str(path), "is not an ordinary file"))
        elif format := format_of(path):
            found.jobs[path] = Job(path, format, options, _parts(path, format), named=True)
        else:
            cause = "is of no type that citegist reads; `citegist add --help` lists them"
            found.failures.append(Failure(str(path), cause))
    return found


def _folder(folder: Path, options: Options, found: Found) -> None:
    """A project is one paper, so the files that belong to it are not read on their own."""
    paths = list(walk(folder, found.failures, skip_zotero_storage=True))
    jobs = [
        Job(path, format, options, _parts(path, format))
        for path in paths
        if (format := format_of(path)) and _stands_alone(path, format)
    ]
    owners = {part: job.path for job in jobs for part in job.parts if part.is_relative_to(job.path.parent)}
    for job in jobs:
        if job.path not in owners:
            found.jobs.setdefault(job.path, job)
        elif job.format == BIBTEX:
            found.bibliographies_of_drafts.append(job.path)
    found.passed_over += sum(path not in found.jobs and path not in owners for path in paths)


def _stands_alone(path: Path, format: Format) -> bool:
    """In a folder, most text and Markdown files are notes, and most .tex files are chapters."""
    if format not in (DRAFT, TEXT) or path.suffix.lower() == ".zip":
        return True
    return path.stat().st_size < _LARGEST_TEXT and bool(format.reader.is_main(path))


def _parts(path: Path, format: Format) -> tuple[Path, ...]:
    return format.reader.parts(path) if format in (DRAFT, ZOTERO) and path.suffix.lower() != ".zip" else ()


def walk(folder: Path, failures: list[Failure], skip_zotero_storage: bool = False) -> Iterator[Path]:
    """Files in name order, less hidden ones and libraries. Linked folders are entered once."""
    seen: set[Path] = set()

    def refused(error: OSError) -> None:
        failures.append(Failure(str(error.filename), f"cannot be opened: {error.strerror}"))

    for parent, folders, names in os.walk(folder, onerror=refused, followlinks=True):
        real = Path(parent).resolve()
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in _NOT_THE_USERS)
        if FILE_NAME in names:
            folders[:] = [name for name in folders if name != "cache"]
        if skip_zotero_storage and ZOTERO.endings[0] in names:
            # Its PDFs come in through their items, so that those in the trash stay out.
            folders[:], names = [], list(ZOTERO.endings)
        if real in seen:
            folders.clear()
            continue
        seen.add(real)
        paths = (real / name for name in sorted(names) if not name.startswith((".", "~$", FILE_NAME)))
        yield from (path.resolve() for path in paths if path.is_file())
