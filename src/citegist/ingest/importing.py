"""`add` and `sync`: bibliographies and full texts first, then the PDFs, with those that the entries name."""

import logging
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import msgspec

from citegist.arguments import is_on_disk
from citegist.errors import UnreadableFile
from citegist.graph.update import refresh_graph, update_graph
from citegist.ingest.attachments import Locator
from citegist.ingest.changes import find_change
from citegist.ingest.discover import discover
from citegist.ingest.formats import PDF
from citegist.ingest.reading import Job, Options, Refusal, Row, read_parcel, read_rows, stream_rows
from citegist.ingest.report import Failure, Report
from citegist.ingest.writer import Change, Writer
from citegist.progress import Progress
from citegist.readers.entry import Problem
from citegist.store.database import Database
from citegist.store.papers import count_papers
from citegist.store.records import CATALOGUE
from citegist.workers import Crash, InlinePool, Pool, ProcessPool

READ_SECONDS = 300
_INLINE_BYTES = 2_000_000

log = logging.getLogger(__name__)

Rows = Iterable[Row | Problem | Refusal]


def add(
    database: Database, paths: Iterable[Path], options: Options, progress: Progress, pool: Pool | None = None
) -> Report:
    sources = dict.fromkeys(paths, options)
    with database.writing():
        remembered = _sources(database)
        for path in filter(_can_be_source, sources):
            # A folder given once for moved attachments holds until another is given.
            earlier = remembered.get(path, options)
            sources[path] = Options(options.attachments or earlier.attachments, options.collections, options.tags)
            database.rows("INSERT OR REPLACE INTO sources VALUES (?, ?)", str(path), msgspec.json.encode(sources[path]))
    return _Import(database, progress, pool, restore=True).run(sources)


def sync(database: Database, progress: Progress, pool: Pool | None = None) -> Report:
    """Sources that are gone are passed over: their papers stay."""
    sources = {path: options for path, options in _sources(database).items() if path.exists()}
    return _Import(database, progress, pool, restore=False).run(sources)


def local_pool(jobs: list[Job]) -> Pool:
    """PDFs always go to a worker, since a bad one can kill the process that reads it."""
    small = all(job.format != PDF for job in jobs) and sum(job.path.stat().st_size for job in jobs) < _INLINE_BYTES
    return InlinePool() if small else ProcessPool(READ_SECONDS)


def _sources(database: Database) -> dict[Path, Options]:
    rows = database.rows("SELECT path, options FROM sources ORDER BY path")
    return {Path(path): msgspec.json.decode(options, type=Options) for path, options in rows}


def _can_be_source(path: Path) -> bool:
    return is_on_disk(path) and str(path).encode(errors="replace").decode() == str(path)


class _Import:
    def __init__(self, database: Database, progress: Progress, cluster: Pool | None, restore: bool) -> None:
        self._cluster = cluster
        self._database = database
        self._progress = progress
        self._restore = restore
        self._writer = Writer(database)
        self._report = Report()

    def run(self, sources: dict[Path, Options]) -> Report:
        database, report = self._database, self._report
        refresh_graph(database)
        before, newest = count_papers(database), database.value("SELECT coalesce(max(id), 0) FROM records")
        found = discover(sources)
        report.failures, report.passed_over = found.failures, found.passed_over
        for path in found.bibliographies_of_drafts if self._restore else ():
            log.info("%s belongs to a draft. To have its entries as papers, add it by name.", path)
        others = [job for job in found.jobs.values() if job.format != PDF]
        self._read(others, "Reading files")
        pdfs = {job.path: job for job in (*self._attached(others), *found.jobs.values()) if job.format == PDF}
        self._read(pdfs.values(), "Reading PDFs")
        self._drop_detached()
        report.papers = count_papers(database)
        report.added = database.value("SELECT count(DISTINCT paper) FROM records WHERE paper > ?", newest)
        report.removed = max(0, before + report.added - report.papers)
        report.links = database.value("SELECT count(*) FROM (SELECT DISTINCT citing, cited FROM edges)")
        return report

    def _read(self, jobs: Iterable[Job], task: str) -> None:
        changes = sorted(self._changes(jobs), key=lambda change: (change.job.streams, not change.job.travels))
        whole = [change.job for change in changes if not change.job.streams]
        sent = [job for job in whole if self._cluster and job.travels]
        results: Iterator[Rows | Crash] = chain(
            self._cluster.map(read_parcel, ((job, job.path.read_bytes()) for job in sent)) if self._cluster else (),
            local_pool(whole[len(sent) :]).map(read_rows, whole[len(sent) :]),
            (stream_rows(change.job) for change in changes if change.job.streams),
        )
        if changes:
            self._progress(task, 0, len(changes))
        for done, (change, rows) in enumerate(zip(changes, results, strict=True), 1):
            self._store(change, [Refusal(rows.cause)] if isinstance(rows, Crash) else rows)
            self._progress(task, done, len(changes))
        self._writer.flush()

    def _changes(self, jobs: Iterable[Job]) -> Iterator[Change]:
        for job in jobs:
            try:
                if change := find_change(self._database, job, self._restore):
                    yield change
                else:
                    self._report.unchanged += 1
            except UnreadableFile as error:
                self._report.failures.append(Failure(str(job.path), str(error)))

    def _store(self, change: Change, rows: Rows) -> None:
        """A file with a fault loses none of its earlier entries, and is read again next time."""
        entries, whole = set(), True
        for row in rows:
            if isinstance(row, Row):
                entries.add(row.entry)
                self._writer.put(change, row)
                continue
            whole = False
            if isinstance(row, Refusal) and row.stray and not change.job.named:
                self._report.passed_over += 1
            else:
                self._report.failures.append(Failure(str(change.job.path), row.cause))
        self._report.read += whole or bool(entries)
        if whole:
            self._writer.finish(change, entries)

    def _attached(self, jobs: Iterable[Job]) -> Iterator[Job]:
        """Look for every entry's PDFs again, since they may have come or moved while the entry stayed the same."""
        database, locator = self._database, Locator()
        for job in jobs:
            rows = database.rows(
                """SELECT record, declared, attachments.path FROM files
                JOIN records ON file = files.id JOIN attachments ON record = records.id WHERE files.path = ?""",
                str(job.path).encode(errors="replace").decode(),
            )
            places = locator.locate([declared for _, declared, _ in rows], job.path, job.options.attachments)
            # A PDF that has gone stays joined to its entry: the library still has its text.
            if moved := [(new, record, name) for record, name, old in rows if (new := places[name]) and new != old]:
                with database.writing():
                    database.run_many("UPDATE attachments SET path = ? WHERE (record, declared) = (?, ?)", moved)
                    update_graph(database, {record for _, record, _ in moved})
            self._report.attachments_found += sum(map(bool, places.values()))
            self._report.attachments_missing += sum(place is None for place in places.values())
            yield from (Job(Path(place), PDF, job.options, attached=True) for place in places.values() if place)

    def _drop_detached(self) -> None:
        """An entry's PDF leaves with the entry, as when an item goes to Zotero's trash."""
        database = self._database
        detached = f"""attached AND path NOT IN (SELECT path FROM attachments WHERE path NOTNULL) AND path NOT IN (
            SELECT json_extract(CAST(value AS TEXT), '$') FROM corrections CROSS JOIN records USING (file, entry)
            WHERE field = '{CATALOGUE}')"""
        if rows := database.rows(f"SELECT id FROM records WHERE file IN (SELECT id FROM files WHERE {detached})"):
            with database.writing():
                update_graph(database, deleted=[record for (record,) in rows])
                database.rows(f"UPDATE files SET reader_version = NULL, stamp = NULL WHERE {detached}")
