"""Reading a database that another program holds locked, without touching its folder."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from citegist.errors import UnreadableFile

_ATTEMPTS = 5


def logs_of(database: Path) -> tuple[Path, ...]:
    """The write-ahead log holds the newest rows; the journal undoes a change that is half written."""
    return tuple(database.with_name(database.name + ending) for ending in ("-wal", "-journal"))


@contextmanager
def snapshot(database: Path) -> Iterator[sqlite3.Connection]:
    """A connection to a private copy."""
    with tempfile.TemporaryDirectory(prefix="citegist-") as folder:
        try:
            _copy_at_rest([database, *logs_of(database)], Path(folder))
        except OSError as error:
            raise UnreadableFile(f"cannot be copied for reading: {error.strerror}") from error
        with closing(sqlite3.connect(Path(folder, database.name))) as connection:
            connection.text_factory = lambda data: data.decode(errors="replace")
            yield connection


def _copy_at_rest(files: list[Path], folder: Path) -> None:
    """Copies taken while the files change may not fit each other, so those are taken again."""
    for attempt in range(_ATTEMPTS):
        before = _stamps(files)
        for file in files:
            try:
                shutil.copyfile(file, folder / file.name)
            except FileNotFoundError:
                if file == files[0]:
                    raise
                (folder / file.name).unlink(missing_ok=True)
        if _stamps(files) == before:
            return
        time.sleep(0.1 * attempt)
    raise UnreadableFile("keeps changing while it is read; try again when Zotero has finished syncing")


def _stamps(files: list[Path]) -> list[tuple[int, int] | None]:
    stamps: list[tuple[int, int] | None] = []
    for file in files:
        try:
            state = file.stat()
            stamps.append((state.st_size, state.st_mtime_ns))
        except FileNotFoundError:
            stamps.append(None)
    return stamps
