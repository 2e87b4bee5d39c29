"""Telling which files need reading, at the cost of a look at their size and time where that is enough."""

from pathlib import Path

from citegist.errors import UnreadableFile
from citegist.graph.update import update_graph
from citegist.ingest.reading import Job
from citegist.ingest.writer import Change
from citegist.store.database import Database
from citegist.store.records import REMOVED


def find_change(database: Database, job: Job, restore: bool) -> Change | None:
    """None for a file that the library already has as it is. `restore` brings back the papers removed from it."""
    try:
        str(job.path).encode()
        job.check_size()
        stamp = job.stamp()
        rows = database.rows(f"SELECT {_COLUMNS} FROM files WHERE path = ?", str(job.path))
        digest = rows[0][3] if rows and rows[0][2] == stamp else job.digest()
    except OSError as error:
        raise UnreadableFile(f"cannot be opened: {error.strerror}") from error
    except UnicodeError as error:
        raise UnreadableFile("has a name that is not valid text; rename it") from error
    rows = rows or _moved(database, job, digest)
    if not rows:
        return Change(job, stamp, digest, replaced=False)
    file, version, old_stamp, old_digest, attached = rows[0]
    restored = restore and database.value("SELECT 1 FROM corrections WHERE file = ? AND field = ?", file, REMOVED)
    current = not restored and digest == old_digest and version == job.format.reader.VERSION
    if not current or stamp != old_stamp or attached > job.attached:
        with database.writing():
            if restored:
                database.rows("DELETE FROM corrections WHERE file = ? AND field = ?", file, REMOVED)
            database.rows(
                "UPDATE files SET stamp = ?, reader_version = ?, attached = ? WHERE id = ?",
                *(stamp if current else None, version if current else None, attached and job.attached, file),
            )
    return None if current else Change(job, stamp, digest, replaced=digest != old_digest)


_COLUMNS = "id, reader_version, stamp, digest, attached"


def _moved(database: Database, job: Job, digest: str) -> list[tuple[int, int, str, str, bool]]:
    """A file with the content of one that has gone takes its place, and so keeps its ids and corrections."""
    for path, *row in database.rows(f"SELECT path, {_COLUMNS} FROM files WHERE digest = ?", digest):
        if not Path(path).exists():
            with database.writing():
                database.rows("UPDATE files SET path = ? WHERE id = ?", str(job.path), row[0])
                records = database.rows("SELECT id FROM records WHERE file = ?", row[0])
                update_graph(database, [record for (record,) in records])
            return [tuple(row)]
    return []
