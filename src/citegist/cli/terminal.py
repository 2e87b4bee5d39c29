"""Writing for people and for programs. Papers' text is never markup, and its control characters never get out."""

import logging
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import msgspec
from rich.console import Console
from rich.text import Text

from citegist.progress import Progress

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

Piece = str | tuple[str, str]

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MAX_WIDTH = 100
_QUIET_SECONDS = 0.5
_PLAIN_PROGRESS_SECONDS = 10

out = Console(highlight=False, markup=False, emoji=False)
err = Console(stderr=True, highlight=False, markup=False, emoji=False)


def clean(text: str) -> str:
    return re.sub(r"[^\S ]", " ", _CONTROL.sub("", text))


def styled(*pieces: Piece) -> Text:
    return Text.assemble(*(clean(piece) if isinstance(piece, str) else (clean(piece[0]), piece[1]) for piece in pieces))


def say(*pieces: Piece, indent: int = 0, lead: str = "") -> None:
    """One paragraph, wrapped on a terminal and on one line in a pipe. `lead` hangs in the first line's indent."""
    text = styled(*pieces)
    lines = text.wrap(out, min(out.width, _MAX_WIDTH) - indent) if out.is_terminal else [text]
    for number, line in enumerate(lines):
        line.rstrip()
        out.print(Text((lead if number == 0 else "").ljust(indent)) + line, soft_wrap=True)


def note(message: str) -> None:
    err.print(styled((message, "dim")), soft_wrap=True)


def complain(message: str) -> None:
    err.print(styled(("error: ", "bold red"), message), soft_wrap=True)


def write_json(value: object) -> None:
    # Some programs split lines at these too, and the C1 controls would act on a terminal.
    line = re.sub(
        "[\x7f-\x9f\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", msgspec.json.encode(value).decode()
    )
    write_bytes(f"{line}\n".encode())


def write_bytes(content: bytes) -> None:
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else noun + 's'}"


@contextmanager
def reporting() -> Iterator[Progress]:
    """Show warnings, and the progress of work that takes a while, on standard error."""
    logger, handler, meter = logging.getLogger("citegist"), _Warnings(), _Meter()
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    # Some libraries give the root logger a handler, which would say everything twice.
    logger.propagate = False
    try:
        yield meter
    finally:
        meter.stop()
        logger.removeHandler(handler)
        logger.propagate = True


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING:
            err.print(styled(("warning: ", "yellow"), record.getMessage()), soft_wrap=True)
        else:
            note(record.getMessage())


class _Meter:
    def __init__(self) -> None:
        self._task = ""
        self._since = 0.0
        self._bar: Bar | None = None

    def __call__(self, task: str, done: int, total: int) -> None:
        if task != self._task or done >= total:
            self.stop()
            self._task, self._since = task if done < total else "", time.monotonic()
        waited = time.monotonic() - self._since
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done)
        elif err.is_terminal and waited > _QUIET_SECONDS:
            from rich.progress import BarColumn, MofNCompleteColumn, TimeRemainingColumn
            from rich.progress import Progress as Bar

            columns = (task, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
            self._bar = Bar(*columns, console=err, transient=True, redirect_stdout=False)
            self._bar.add_task(task, total=total, completed=done)
            self._bar.start()
        elif waited > _PLAIN_PROGRESS_SECONDS:
            note(f"{task}: {done:,} of {total:,}")
            self._since = time.monotonic()

    def stop(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = None
