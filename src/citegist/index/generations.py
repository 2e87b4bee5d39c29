"""Keeping segments on disk in step with the library.

A generation holds the papers that changed between two revisions, in a folder named after them. A paper that changes
again is masked in its old generation. Small generations are folded into the next, so their number stays low.
"""

import logging
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from citegist.index.fields import Indexed, load_indexed
from citegist.index.segment import Segment, build_segments
from citegist.progress import Progress
from citegist.store.database import Database

VERSION = 3
"""Raised when the same papers would give other segments."""

_NAME = re.compile(rf"v{VERSION}-(\d+)-(\d+)")
_SMALL_POSTINGS = 300_000
_MAX_GENERATIONS = 30

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Generation:
    """`folder` is None for one that lives only in memory."""

    since: int
    until: int
    segments: list[Segment]
    folder: Path | None


def current_generations(database: Database, shelf: str, progress: Progress) -> list[Generation]:
    """Call while `database.reading()`. The shelf is "papers" or "outside"."""
    if database.cache is None:
        return []
    root = database.cache / shelf
    chain = _stored(database, root)
    if _until(chain) == database.revision:
        return chain
    from filelock import FileLock

    try:
        root.mkdir(parents=True, exist_ok=True)
        with FileLock(root.with_suffix(".lock")):
            return _extend(database, root, progress)
    except OSError as error:
        log.warning("The search index cannot be saved (%s), so it is made again on each run.", error.strerror)
        since = _until(chain)
        return [*chain, Generation(since, database.revision, list(_build(database, shelf, since, progress)), None)]


def is_stale(database: Database, shelf: str) -> bool:
    return database.cache is not None and _until(_stored(database, database.cache / shelf)) != database.revision


def _extend(database: Database, root: Path, progress: Progress) -> list[Generation]:
    chain = _stored(database, root)
    if _until(chain) == database.revision:
        return chain
    if len(chain) > 1 and sum(len(segment.rows) for segment in chain[-1].segments) < _SMALL_POSTINGS:
        chain.pop()
    if len(chain) >= _MAX_GENERATIONS:
        chain = []
    since, until = _until(chain), database.revision
    draft, folder = root / "draft", root / f"v{VERSION}-{since}-{until}"
    for leftover in (draft, folder):
        shutil.rmtree(leftover, ignore_errors=True)
    draft.mkdir()
    count = 0
    for count, segment in enumerate(_build(database, root.name, since, progress), 1):
        segment.save(draft / str(count))
    (draft / "count").write_text(str(count))
    draft.rename(folder)
    chain.append(_load(folder, since, until))
    for unused in set(root.iterdir()) - {generation.folder for generation in chain}:
        # Windows keeps files that another program has open; they go on a later run.
        shutil.rmtree(unused, ignore_errors=True)
    return chain


def _build(database: Database, shelf: str, since: int, progress: Progress) -> Iterator[Segment]:
    sign = "<" if shelf == "outside" else ">"
    changed = database.rows(f"SELECT paper FROM changes WHERE revision > ? AND paper {sign} 0 ORDER BY paper", since)

    def papers() -> Iterator[Indexed]:
        for done, paper in enumerate(load_indexed(database, [node for (node,) in changed])):
            progress("Indexing", done, len(changed))
            yield paper
        progress("Indexing", len(changed), len(changed))

    return build_segments(papers())


def _stored(database: Database, root: Path) -> list[Generation]:
    """The longest run of sound generations that belong to this library's history."""
    names = [name for folder in root.glob("v*") if (name := _NAME.fullmatch(folder.name))]
    chain: list[Generation] = []
    for since, until in sorted(((int(name[1]), int(name[2])) for name in names), key=lambda span: (span[0], -span[1])):
        if since == _until(chain) and database.value("SELECT 1 FROM revisions WHERE id = ?", until):
            with suppress(OSError, ValueError, EOFError):
                chain.append(_load(root / f"v{VERSION}-{since}-{until}", since, until))
    return chain


def _load(folder: Path, since: int, until: int) -> Generation:
    count = int((folder / "count").read_text())
    return Generation(since, until, [Segment.load(folder / str(number + 1)) for number in range(count)], folder)


def _until(chain: list[Generation]) -> int:
    return chain[-1].until if chain else 0
