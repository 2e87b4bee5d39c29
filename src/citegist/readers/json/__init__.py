"""JSON and JSON Lines, also compressed. Each object goes to the shape that matches it."""

import bz2
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import msgspec

from citegist.errors import NotAPaper, UnreadableFile
from citegist.readers.entry import Entry, Problem
from citegist.readers.json import csl, native, s2orc, s2orc_annotated, ssn
from citegist.readers.textfile import read_text

VERSION = 1

_SHAPES = (s2orc, s2orc_annotated, ssn, csl, native)
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
_MAX_LINE = 50_000_000
_LINES_TRIED = 100
_NO_PAPERS = "is JSON, but holds no papers"
_PAPER_FIELDS = ("authors", "year", "doi", "abstract", "sections", "references", "citations")
_OBJECT_PER_LINE = re.compile(r"\s*\{.*\}[ \t]*\n\s*\{")


def read(path: Path) -> Iterator[Entry | Problem]:
    for place, value in _document(path) if path.suffix.lower() == ".json" else _stream(path):
        yield value if isinstance(value, Problem) else _entry(place, value)


def objects_in(path: Path) -> Iterator[dict[str, Any]]:
    """The objects of a JSON Lines file, for fields that are no part of a paper."""
    return (value for _, value in _lines(path) if isinstance(value, dict))


def _shape_of(value: object) -> Callable[[Any], Entry] | None:
    return next((shape.to_entry for shape in _SHAPES if isinstance(value, dict) and shape.matches(value)), None)


def _entry(place: str, value: object) -> Entry | Problem:
    to_entry = _shape_of(value)
    if to_entry is None:
        return Problem(f"{place}: not a paper, which is an object with at least an id")
    try:
        return to_entry(value)
    except (ValueError, msgspec.ValidationError) as error:
        return Problem(f"{place}: {error}")


def _document(path: Path) -> Iterable[tuple[str, object]]:
    text = read_text(path)
    if not text.strip():
        raise NotAPaper("is empty")
    try:
        document = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        if _OBJECT_PER_LINE.match(text):
            return _stream(path, may_be_document=False)
        raise UnreadableFile(f"is not valid JSON ({_fault(text, error)})") from error
    items = _items(document)
    # All sorts of programs keep objects with an id in .json files.
    if all(_shape_of(item) in (None, native.to_entry) and not _says_more_than_an_id(item) for item in items):
        raise NotAPaper(_NO_PAPERS)
    return ((f"item {number}", item) for number, item in enumerate(items, 1))


def _items(document: object) -> list[Any]:
    if not isinstance(document, dict):
        return document if isinstance(document, list) else []
    if ssn.is_relations(document):
        return ssn.relations_as_papers(document)
    # Zotero's web API and Pandoc's metadata wrap the list.
    wrapped = None if _shape_of(document) else document.get("items") or document.get("references")
    return wrapped if isinstance(wrapped, list) else [document]


def _says_more_than_an_id(item: object) -> bool:
    return isinstance(item, dict) and not item.keys().isdisjoint(_PAPER_FIELDS)


def _fault(text: str, error: Exception) -> str:
    """msgspec counts bytes, but people look for a line."""
    offset = re.search(r" \(byte (\d+)\)$", str(error))
    if not offset:
        return str(error)
    line = text.encode()[: int(offset[1])].count(b"\n") + 1
    return f"line {line}: {str(error)[: offset.start()].removeprefix('JSON is malformed: ')}"


def _stream(path: Path, may_be_document: bool = True) -> Iterable[tuple[str, object]]:
    """The values of a JSON Lines file, if there is a paper among its first."""
    lines = _lines(path)
    head = list(islice(lines, _LINES_TRIED))
    if any(_shape_of(value) for _, value in head):
        return chain(head, lines)
    damage = next((value for _, value in head if isinstance(value, Problem)), None)
    # People save one JSON array, or one indented object, under this name too.
    is_document = damage or (len(head) == 1 and isinstance(head[0][1], list))
    if is_document and may_be_document and path.suffix.lower() not in _OPENERS and path.stat().st_size < _MAX_LINE:
        return _document(path)
    raise UnreadableFile(damage.cause) if damage else NotAPaper(_NO_PAPERS if head else "is empty")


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
                except (msgspec.DecodeError, RecursionError) as error:
                    yield f"line {number}", Problem(f"line {number}: not valid JSON ({error})")
    except UnicodeError as error:
        raise UnreadableFile("is not UTF-8, as JSON Lines must be; save it again as UTF-8") from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise UnreadableFile(f"cannot be read to its end: {error}") from error
