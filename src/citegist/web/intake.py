"""Importing in the background: uploaded files as they come, and changes to the library's sources."""

import logging
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue

from citegist.errors import CitegistError
from citegist.ingest.formats import DOCX, PDF, format_of
from citegist.ingest.report import Failure
from citegist.library import Library

_SYNC_SECONDS = 10
# Looking for changes may take this share of the time at most, however large the sources are.
_SYNC_SHARE = 0.03
_LONGEST_PAUSE_SECONDS = 300
_FAILURES_KEPT = 200

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Step:
    task: str
    done: int
    total: int


class Activity:
    """The latest report of progress, until its task is done."""

    step: Step | None = None

    def note(self, task: str, done: int, total: int) -> None:
        self.step = Step(task, done, total) if done < total else None


class Intake:
    """One thread does every import, in turn."""

    def __init__(self, library: Library, activity: Activity) -> None:
        self.activity = activity
        self._library = library
        self._waiting: list[Path] = []
        self._upload_failures: list[Failure] = []
        self._source_failures: list[Failure] = []
        self._next_sync = 0.0
        self._lock = threading.Lock()
        self._calls: SimpleQueue[bool] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="intake", daemon=True)
        self._thread.start()
        self.keep_up()

    @property
    def waiting(self) -> int:
        """Uploaded files that are not in yet."""
        return len(self._waiting)

    @property
    def failures(self) -> list[Failure]:
        return list(dict.fromkeys([*self._upload_failures, *self._source_failures]))[:_FAILURES_KEPT]

    def add(self, upload: Path) -> None:
        with self._lock:
            self._waiting.append(upload)
        self._calls.put(True)

    def keep_up(self) -> None:
        """Look at the sources if that is due. An open page calls this, so a server that nobody uses does nothing."""
        if time.monotonic() >= self._next_sync:
            self._calls.put(True)

    def stop(self) -> bool:
        """False if an import is still running."""
        self._calls.put(False)
        self._thread.join(1)
        return not self._thread.is_alive()

    def _work(self) -> None:
        while self._calls.get():
            if uploads := self._waiting[:]:
                self._add(uploads)
            elif time.monotonic() >= self._next_sync:
                self._sync()
            self.activity.step = None

    def _add(self, uploads: list[Path]) -> None:
        try:
            failures = self._library.add(*uploads).failures
            for path in {Path(failure.path) for failure in failures}.intersection(uploads):
                # Nothing of such a file went in, and it would be tried again at every look for changes.
                if format_of(path) in (PDF, DOCX):
                    path.unlink(missing_ok=True)
        except Exception as error:
            failures = [Failure(str(path), _cause(error)) for path in uploads]
        earlier = [failure for failure in self._upload_failures if Path(failure.path) not in uploads]
        self._upload_failures = [*failures, *earlier][:_FAILURES_KEPT]
        with self._lock:
            del self._waiting[: len(uploads)]

    def _sync(self) -> None:
        started = time.monotonic()
        try:
            self._source_failures = self._library.sync().failures
        except Exception as error:
            self._source_failures = [Failure("The library's sources", _cause(error))]
        pause = min((time.monotonic() - started) / _SYNC_SHARE, _LONGEST_PAUSE_SECONDS)
        self._next_sync = time.monotonic() + max(pause, _SYNC_SECONDS)


def _cause(error: Exception) -> str:
    """The thread has to outlive any one import, and the user has to hear of it."""
    if not isinstance(error, CitegistError | OSError):
        log.warning("An import failed by a fault in citegist: %r", error)
    return f"could not be imported: {error}"
