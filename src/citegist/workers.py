"""Running a function over many inputs in other processes, so that a crash or a hang costs one input.

Workers are fresh interpreters fed through pipes. Unlike multiprocessing, that needs no `__main__` guard in the
caller's script, and one worker can be killed without breaking the others.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Protocol, TypeVar

In = TypeVar("In")
Out = TypeVar("Out")


@dataclass(frozen=True, slots=True)
class Crash:
    """Stands for the result of an input that killed or stalled its worker."""

    cause: str


class Pool(Protocol):
    shares_disk: bool

    def map(self, function: Callable[[In], Out], items: Iterable[In]) -> Iterator[Out | Crash]:
        """Results in the order of the items, which are taken only as they are needed."""


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class InlinePool:
    """For work too small to be worth a process."""

    shares_disk = True

    def map(self, function: Callable[[In], Out], items: Iterable[In]) -> Iterator[Out | Crash]:
        return map(function, items)


class ProcessPool:
    shares_disk = True

    def __init__(self, timeout: float, size: int | None = None) -> None:
        self._timeout = timeout
        self._size = size or core_count()

    def map(self, function: Callable[[In], Out], items: Iterable[In]) -> Iterator[Out | Crash]:
        workers = defaultdict[int, Worker](Worker)

        def run(item: In) -> Out | Crash:
            return workers[threading.get_ident()].call(partial(function, item), self._timeout)

        threads = ThreadPoolExecutor(self._size)
        waiting: deque[Future[Out | Crash]] = deque()
        try:
            for item in items:
                waiting.append(threads.submit(run, item))
                if len(waiting) > 4 * self._size:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            for worker in list(workers.values()):
                worker.stop()


class Worker:
    """A process for one job at a time. It starts with the first job, and again after a crash."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, job: Callable[[], Out], timeout: float) -> Out | Crash:
        if self._process is None or self._process.poll() is not None:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
            )
        assert self._process.stdin and self._process.stdout
        alarm = threading.Timer(timeout, self._process.kill)
        alarm.daemon = True
        alarm.start()
        result: Out
        try:
            pickle.dump(job, self._process.stdin)
            self._process.stdin.flush()
            result, error = pickle.load(self._process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.stop()
            alarm.join(0.05)
            return Crash("crashed its reader" if alarm.is_alive() else f"took more than {timeout:.0f} seconds")
        finally:
            alarm.cancel()
        if error:
            raise error
        return result

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
            for pipe in filter(None, (self._process.stdin, self._process.stdout)):
                with suppress(OSError):
                    pipe.close()


def _serve() -> None:
    # Whatever a library prints must not get into the pipe.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with suppress(EOFError, KeyboardInterrupt, BrokenPipeError, pickle.UnpicklingError):
        while True:
            job = pickle.load(sys.stdin.buffer)
            answer: tuple[object, Exception | None]
            try:
                answer = job(), None
            except Exception as error:
                answer = None, error
            pickle.dump(answer, answers)
            answers.flush()
    os._exit(0)


if __name__ == "__main__":
    _serve()
