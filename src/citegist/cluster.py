"""A pool on a Ray cluster. It runs the same functions as the local pool, and assumes no shared disk."""

import logging
import socket
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from citegist.errors import CitegistError
from citegist.workers import Crash, In, Out

_SECONDS = 1800
# A task that dies is tried again elsewhere; one that keeps dying has met a bad file.
_RETRIES = 3


class RayPool:
    shares_disk = False

    def __init__(self, address: str) -> None:
        try:
            host, _, port = address.removeprefix("ray://").rpartition(":")
            # Ray itself would keep trying for many minutes.
            if port.isdigit():
                socket.create_connection((host, int(port)), timeout=5).close()
            import ray

            if not ray.is_initialized():
                ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
        except ModuleNotFoundError as error:
            advice = 'In citegist\'s folder, run: pip install ".[ray]"'
            raise CitegistError(f"--ray needs the `ray` extra. {advice}") from error
        except (OSError, OverflowError, ValueError) as error:
            raise CitegistError(f"No Ray cluster answers at {address}. Start one with `ray start --head`.") from error
        self._ray: Any = ray

    def map(self, function: Callable[[In], Out], items: Iterable[In]) -> Iterator[Out | Crash]:
        task = self._ray.remote(num_cpus=1, max_retries=_RETRIES, scheduling_strategy="SPREAD")(function)
        window = 4 * max(1, int(self._ray.cluster_resources().get("CPU", 1)))
        waiting: deque[object] = deque()
        try:
            for item in items:
                waiting.append(task.remote(item))
                if len(waiting) > window:
                    yield self._result(waiting.popleft())
            while waiting:
                yield self._result(waiting.popleft())
        finally:
            for promise in waiting:
                self._ray.cancel(promise)

    def _result(self, promise: object) -> Any:
        errors = self._ray.exceptions
        try:
            return self._ray.get(promise, timeout=_SECONDS)
        except errors.GetTimeoutError:
            self._ray.cancel(promise, force=True)
            return Crash(f"took more than {_SECONDS} seconds")
        except errors.RayTaskError as error:
            raise error.cause from None
        except errors.RayError:
            return Crash("crashed its reader")
