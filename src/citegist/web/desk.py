"""What every request works with, and the threads that it runs on."""

import asyncio
import inspect
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial, wraps
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from fastapi import Depends, Request
from fastapi.routing import APIRoute

from citegist.errors import UnknownPaper, UnreadableFile
from citegist.library import Library
from citegist.web.intake import Activity, Intake
from citegist.workers import Crash, Worker

T = TypeVar("T")

_PDF_SECONDS = 60
# The library keeps a connection for each thread that ever used it, and FastAPI's own threads come and go all day.
_threads = ThreadPoolExecutor(16, "request")


class Desk:
    def __init__(self, folder: Path | None) -> None:
        activity = Activity()
        self.library = Library(folder, progress=activity.note)
        _ = self.library.revision  # A library that cannot be opened should say so in the terminal, at once.
        self.intake = Intake(self.library, activity)
        self._worker = Worker()
        self._worker_turn = threading.Lock()

    def known(self, id: str) -> str:
        """The library would take any other name for a file."""
        if id not in self.library:
            raise UnknownPaper(f"The library has no paper with the id {id}.")
        return id

    def on_pdf(self, function: Callable[..., T], path: Path, *arguments: object) -> T:
        """PDFium is not thread-safe and a bad file can kill it, so it has a process to itself."""
        with self._worker_turn:
            result = self._worker.call(partial(function, path, *arguments), _PDF_SECONDS)
        if isinstance(result, Crash):
            raise UnreadableFile(f"{path.name} {result.cause}.")
        return result

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._worker.stop()
        # An import that is cut short loses nothing, but must not have its connection closed under it.
        if self.intake.stop():
            self.library.close()


async def _desk(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


AtDesk = Annotated[Desk, Depends(_desk)]


async def in_thread(function: Callable[[], T]) -> T:
    return await asyncio.wrap_future(_threads.submit(function))


class ThreadedRoute(APIRoute):
    """Runs a plain function on the lasting threads."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        @wraps(endpoint)
        async def threaded(**arguments: Any) -> Any:
            return await in_thread(partial(endpoint, **arguments))

        super().__init__(path, endpoint if inspect.iscoroutinefunction(endpoint) else threaded, **options)
