"""Slow work runs in other processes. In a thread it would hold the interpreter's lock against completion."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import call
from typing import TypeVar

from citegist.errors import CitegistError
from citegist.workers import Crash, Worker

T = TypeVar("T")


class Background:
    """A process that takes one job at a time. It starts with the first, and again after a crash."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._thread = ThreadPoolExecutor(1)
        self._worker: Worker | None = None

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        return await asyncio.wrap_future(self._thread.submit(self._call, partial(function, *arguments)))

    def stop(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        if self._worker:
            self._worker.stop()

    def _call(self, job: Callable[[], T]) -> T:
        if self._worker is None or not self._worker.alive:
            self._worker = Worker()
        result: T | Crash = self._worker.call(call, job, self._timeout)
        if isinstance(result, Crash):
            raise CitegistError(f"A file {result.cause}.")
        return result
