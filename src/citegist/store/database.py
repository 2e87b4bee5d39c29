"""Opening the library's file, migrating it, and changing it in transactions."""

import os
import shutil
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from citegist.errors import LibraryError

FILE_NAME = "library.sqlite"
MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))
_WAIT_FOR_WRITER_SECONDS = 600
_LEAST_FREE_BYTES = 100_000
_NOWHERE, _FROZEN = ":memory:", "?immutable=1"
_ADVICE = {
    "SQLITE_FULL": "the disk is full. Free some space and run the command again; nothing was lost.",
    "SQLITE_IOERR": "the disk failed or is full. Check it and run the command again; nothing was lost.",
    "SQLITE_READONLY": "it is read-only. Make it writable, or name another with --library.",
    "SQLITE_CANTOPEN": "its file cannot be opened. Check its permissions, or name another with --library.",
    "SQLITE_BUSY": "another program keeps it locked. Wait for that to finish and try again.",
    "SQLITE_NOTADB": f"{FILE_NAME} is not a citegist library. Move it away, or name another folder with --library.",
    "SQLITE_CORRUPT": f"{FILE_NAME} is damaged. Restore a backup, or move it away and add your files again.",
}


class Database:
    """One connection per thread. Until the first write, a library that is not there reads as an empty one."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._local = threading.local()
        self._connections: list[tuple[threading.Thread, sqlite3.Connection]] = []
        self._opening = threading.Lock()

    @property
    def exists(self) -> bool:
        return (self.folder / FILE_NAME).is_file()

    @property
    def revision(self) -> int:
        """Rises with every change to papers or edges."""
        return int(self.value("SELECT coalesce(max(id), 0) FROM revisions"))

    @property
    def cache(self) -> Path | None:
        """The folder for what can be made again. A library that is not there gets none."""
        return self.folder / "cache" if self.exists else None

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        with self._explained():
            return self._connection().execute(sql, parameters).fetchall()

    def rows_in(self, sql: str, values: Iterable[int | str]) -> list[Any]:
        """Run a statement whose one `?` stands for a list, as in `WHERE id IN ?`."""
        listed = msgspec.json.encode(list(values)).decode()
        return self.rows(sql.replace("?", "(SELECT value FROM json_each(?))"), listed)

    def value(self, sql: str, *parameters: object) -> Any:
        rows = self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    def run_many(self, sql: str, rows: Iterable[tuple[object, ...]]) -> None:
        with self._explained():
            self._connection().executemany(sql, rows)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All of the block or none of it. Creates the library."""
        with self._explained():
            if not self.exists:
                self._create()
            with self._transaction("BEGIN IMMEDIATE"):
                yield

    @contextmanager
    def reading(self) -> Iterator[None]:
        """The block sees one state of the library, whatever other programs write meanwhile."""
        with self._explained(), self._transaction("BEGIN"):
            yield

    def close(self) -> None:
        while self._connections:
            self._connections.pop()[1].close()
        self._local = threading.local()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        connection = self._connection()
        if connection.in_transaction:
            yield
            return
        connection.execute(begin)
        with connection:
            yield

    def _create(self) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / FILE_NAME).touch()
        except OSError as error:
            raise LibraryError(
                f"Cannot create a library in {self.folder}: {error.strerror}. Name another folder with --library."
            ) from error

    def _connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        # A stand-in for a library that is missing or cannot be written serves only for as long as that is so.
        stand_in = connection and not connection.in_transaction and self._local.stand_in
        if connection is None or (stand_in and stand_in != self._address()):
            address = self._address()
            connection = self._local.connection = self._open(address)
            self._local.stand_in = address.endswith((_NOWHERE, _FROZEN)) and address
        return connection

    def _address(self) -> str:
        if not self.exists:
            return _NOWHERE
        file = (self.folder / FILE_NAME).resolve()
        log = Path(f"{file}-wal")
        # Even to read, SQLite makes files for its write-ahead log.
        is_frozen = (self._is_full or not os.access(self.folder, os.W_OK)) and not (log.exists() and log.stat().st_size)
        return file.as_uri() + (_FROZEN if is_frozen else "")

    @property
    def _is_full(self) -> bool:
        # Some network drives report no size at all.
        disk = shutil.disk_usage(self.folder)
        return disk.free < _LEAST_FREE_BYTES < disk.total

    def _open(self, address: str) -> sqlite3.Connection:
        connection = sqlite3.connect(
            address, uri=True, isolation_level=None, timeout=_WAIT_FOR_WRITER_SECONDS, check_same_thread=False
        )
        with self._opening:
            for ended in [entry for entry in self._connections if not entry[0].is_alive()]:
                self._connections.remove(ended)
                ended[1].close()
            self._connections.append((threading.current_thread(), connection))
        connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -64000")
        if (version := _version(connection)) > len(MIGRATIONS):
            raise LibraryError(
                f"The library in {self.folder} has format {version}, from a newer citegist; this one reads up to "
                f"format {len(MIGRATIONS)}. Upgrade citegist. The library was not changed."
            )
        if version < len(MIGRATIONS):
            _migrate(connection)
        return connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            kind = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            if kind not in _ADVICE:
                raise
            kind = "SQLITE_FULL" if kind == "SQLITE_READONLY" and self._is_full else kind
            raise LibraryError(f"Cannot use the library in {self.folder}: {_ADVICE[kind]}") from error


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _migrate(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        # Read again under the lock: another program may have got here first.
        for migration in MIGRATIONS[_version(connection) :]:
            statement = ""
            for line in migration.read_text("utf-8").splitlines(keepends=True):
                statement += line
                if sqlite3.complete_statement(statement):
                    connection.execute(statement)
                    statement = ""
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
