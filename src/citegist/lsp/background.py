"""Slow work runs in other processes. In a thread it would hold the interpreter's lock against completion."""

import asyncio
import importlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from citegist.errors import CitegistError
from citegist.workers import Crash, Worker

T = TypeVar("T")


class Background:
    """A process for one job at a time. It starts at once if it has a job to warm up with, else with the first job."""

    def __init__(self, timeout: float, warm_up: Callable[[], None] | None = None) -> None:
        self._timeout = timeout
        self._thread = ThreadPoolExecutor(1)
        self._worker = Worker()
        if warm_up:
            self._thread.submit(self._call, warm_up)

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        return await asyncio.wrap_future(self._thread.submit(self._call, partial(function, *arguments)))

    def stop(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._worker.stop()

    def _call(self, job: Callable[[], T]) -> T:
        result = self._worker.call(job, self._timeout)
        if isinstance(result, Crash):
            raise CitegistError(f"A file {result.cause}.")
        return result


def load_readers() -> None:
    """Load what reading a draft needs, in the time before the editor names one."""
    for module in ("lsp.outline", "drafts.latex.parser", "readers.bibtex"):
        importlib.import_module(f"citegist.{module}")
    importlib.import_module("citegist.readers.textfile").decode(b"The first call loads the detector's tables.")
