"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with what is being done, the steps done so far and the steps in all."""


def silent(task: str, done: int, total: int) -> None:
    """The default `Progress`."""
