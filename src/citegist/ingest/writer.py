"""Writing rows to the library in batches. Each batch leaves the graph whole, so an import can stop anywhere."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from rapidfuzz.fuzz import token_set_ratio

from citegist.contexts.profiles import Contexts
from citegist.graph.update import update_graph
from citegist.ingest.formats import PDF
from citegist.ingest.reading import Job, Row
from citegist.store.codec import decode_paper
from citegist.store.database import Database
from citegist.store.records import REMOVED, put_record

_BATCH_WEIGHT = 4000
_BATCH_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Change:
    """A file that must be read. `replaced` is set when its content, and not just its reader, is new."""

    job: Job
    stamp: str
    digest: str
    replaced: bool


class Writer:
    """Steps wait in a queue, so that the library is not locked while files are being read."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._steps: list[Callable[[], None]] = []
        self._weight = 0
        self._flushed = time.monotonic()
        self._changed: dict[int, Contexts] = {}
        self._deleted: set[int] = set()

    def put(self, change: Change, row: Row) -> None:
        self._steps.append(partial(self._put, change, row))
        self._weight += 1 + row.paper.reference_count + row.paper.sentence_count // 10
        if self._weight >= _BATCH_WEIGHT or time.monotonic() - self._flushed > _BATCH_SECONDS:
            self.flush()

    def finish(self, change: Change, entries: Collection[str]) -> None:
        """The whole file was read: drop the entries that it no longer has, and remember its state."""
        self._steps.append(partial(self._finish, change, entries))

    def flush(self) -> None:
        if self._steps:
            with self._database.writing():
                for step in self._steps:
                    step()
                update_graph(self._database, self._changed.keys() - self._deleted, self._deleted, self._changed)
        self._steps, self._changed, self._deleted = [], {}, set()
        self._weight, self._flushed = 0, time.monotonic()

    def _file(self, job: Job) -> int:
        path, database = str(job.path), self._database
        file: int = database.value("SELECT id FROM files WHERE path = ?", path) or database.value(
            "INSERT INTO files (path, format, attached) VALUES (?, ?, ?) RETURNING id",
            *(path, job.format.name, job.attached),
        )
        return file

    def _put(self, change: Change, row: Row) -> None:
        database, place = self._database, (self._file(change.job), row.entry)
        if database.value("SELECT 1 FROM corrections WHERE (file, entry, field) = (?, ?, ?)", *place, REMOVED):
            return
        for record, digest, head in database.rows(
            "SELECT id, digest, head FROM records WHERE (file, entry) = (?, ?)", *place
        ):
            declared = {path for (path,) in database.rows("SELECT declared FROM attachments WHERE record = ?", record)}
            if digest == row.paper.digest and declared == set(row.attachments):
                return
            database.rows("DELETE FROM attachments WHERE record = ?", record)
            if change.replaced and change.job.format == PDF and _is_another_paper(head, row.paper.head):
                database.rows("DELETE FROM corrections WHERE (file, entry) = (?, ?)", *place)
                update_graph(database, deleted=[record])
        record = put_record(database, *place, row.paper)
        self._changed[record] = row.contexts
        for path in row.attachments:
            database.rows("INSERT OR IGNORE INTO attachments (record, declared) VALUES (?, ?)", record, path)

    def _finish(self, change: Change, entries: Collection[str]) -> None:
        file = self._file(change.job)
        stored = self._database.rows("SELECT id, entry FROM records WHERE file = ?", file)
        self._deleted.update(record for record, entry in stored if entry not in entries)
        self._database.rows(
            "UPDATE files SET reader_version = ?, stamp = ?, digest = ? WHERE id = ?",
            *(change.job.format.reader.VERSION, change.stamp, change.digest, file),
        )


def _is_another_paper(old: bytes, new: bytes) -> bool:
    """A download that overwrote `paper.pdf` must not inherit the earlier paper's id."""
    titles = [(decode_paper(head).title or "").lower() for head in (old, new)]
    return all(titles) and token_set_ratio(*titles) < 60
