"""JSON and JSON Lines, also compressed. Each object goes to the shape that matches it."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from citegist.errors import NotAPaper, UnreadableFile
from citegist.readers.entry import Entry, Problem
from citegist.readers.json import native
from citegist.readers.textfile import read_text

VERSION = 1

_SHAPES = (native,)
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
_MAX_LINE = 50_000_000


def read(path: Path) -> Iterator[Entry | Problem]:
    objects = _document(path) if path.suffix.lower() == ".json" else _lines(path)
    for place, value in objects:
        yield value if isinstance(value, Problem) else _entry(place, value)


def _entry(place: str, value: object) -> Entry | Problem:
    shape = next((shape for shape in _SHAPES if isinstance(value, dict) and shape.matches(value)), None)
    if shape is None or not isinstance(value, dict):
        return Problem(f"{place}: not a paper, which is an object with at least an id")
    try:
        return shape.to_entry(value)
    except ValueError as error:
        return Problem(f"{place}: {error}")


def _document(path: Path) -> Iterator[tuple[str, object]]:
    try:
        document = msgspec.json.decode(read_text(path))
    except msgspec.DecodeError as error:
        raise UnreadableFile(f"is not valid JSON ({error})") from error
    items = document if isinstance(document, list) else [document]
    if not any(isinstance(item, dict) and shape.matches(item) for item in items for shape in _SHAPES):
        raise NotAPaper("is JSON, but holds no papers")
    yield from ((f"item {number}", item) for number, item in enumerate(items, 1))


def _lines(path: Path) -> Iterator[tuple[str, object]]:
    try:
        with _OPENERS.get(path.suffix.lower(), open)(path, "rt", encoding="utf-8-sig") as file:
            for number, line in enumerate(iter(lambda: file.readline(_MAX_LINE), ""), 1):
                if len(line) == _MAX_LINE:
                    raise UnreadableFile(f"line {number} is over the limit of {_MAX_LINE:,} characters")
                if not line.strip():
                    continue
                try:
                    yield f"line {number}", msgspec.json.decode(line)
                except msgspec.DecodeError as error:
                    yield f"line {number}", Problem(f"line {number}: not valid JSON ({error})")
    except UnicodeError as error:
        raise UnreadableFile("is not UTF-8, as JSON Lines must be; save it again as UTF-8") from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise UnreadableFile(f"cannot be read to its end: {error}") from error
