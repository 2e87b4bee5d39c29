"""Vectors kept on disk by the hash of their encoder and text."""

import hashlib
import logging
import sqlite3
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from citegist.encoding.encoder import Array, Encoder

log = logging.getLogger(__name__)


class CachedEncoder:
    """An encoder that remembers. A cache that is damaged or cannot be written costs time, never a result."""

    def __init__(self, encoder: Encoder, file: Path | None) -> None:
        self.uncached = encoder
        self._file = file
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None

    @property
    def name(self) -> str:
        return self.uncached.name

    def encode(self, texts: Sequence[str]) -> Array:
        if not texts:
            return self.uncached.encode(texts)
        known = self.known(texts)
        if new := [text for text in dict.fromkeys(texts) if text not in known]:
            # Rounded before use too, so that a result is the same with a cold cache and a warm one.
            vectors = self.uncached.encode(new).astype(np.float16)
            known.update(zip(new, vectors.astype(np.float32), strict=True))
            rows = [(self._key(text), vector.tobytes()) for text, vector in zip(new, vectors, strict=True)]
            with self._lock, suppress(sqlite3.Error), self._connection() as database:
                database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
        return np.stack([known[text] for text in texts])

    def known(self, texts: Sequence[str]) -> dict[str, Array]:
        """The vectors that are there without running the encoder."""
        found: dict[str, Array] = {}
        with self._lock:
            try:
                database = self._connection()
                for text in texts:
                    row = database.execute("SELECT vector FROM vectors WHERE key = ?", (self._key(text),)).fetchone()
                    if row:
                        found[text] = np.frombuffer(row[0], np.float16).astype(np.float32)
            except sqlite3.Error as error:
                self._give_up(error)
        return found

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _key(self, text: str) -> int:
        digest = hashlib.blake2b(f"{self.name}\n{text}".encode(), digest_size=8).digest()
        return int.from_bytes(digest, "big", signed=True)

    def _connection(self) -> sqlite3.Connection:
        if self._database is None:
            if self._file:
                with suppress(OSError):
                    self._file.parent.mkdir(exist_ok=True)
            file = self._file if self._file and self._file.parent.is_dir() else ":memory:"
            self._database = sqlite3.connect(file, timeout=30, check_same_thread=False)
            self._database.executescript(
                """PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
                CREATE TABLE IF NOT EXISTS vectors (key INTEGER PRIMARY KEY, vector BLOB NOT NULL)"""
            )
        return self._database

    def _give_up(self, error: sqlite3.Error) -> None:
        self.close()
        if self._file and error.sqlite_errorname in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
            log.warning("The cache of vectors was damaged, and is being made again.")
            with suppress(OSError):
                self._file.unlink()
                return
        self._file = None
