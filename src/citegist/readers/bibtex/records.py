"""Splitting a file into records with bibtexparser, and sending the ones that it stumbles on for repair."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from citegist.readers.bibtex.plain import plain_entries
from citegist.readers.bibtex.repair import BeyondRepair, repair_entry
from citegist.readers.bibtex.values import MONTHS, whole_value
from citegist.readers.entry import Problem

# Without a handler, Python prints the library's warnings about entries that are repaired here.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())
logging.getLogger("bibtexparser").propagate = False

_COMMENTED_OUT = re.compile(r"\n[ \t]*%.*@\w+[ \t]*[{(].*")
_NOT_AN_ENTRY = re.compile(r"@\s*(?:comment|preamble|string)", re.I)
_FIELD_NAME = re.compile(r"[\w:.+-]+")
# The library takes an entry for a comment unless its opening brace is on the line of its type.
_OVERLOOKED_ENTRY = re.compile(r"^[ \t]*(?=@[ \t]*\w+\s*\{?[^\s,=]*,\s*[\w-]+\s*=)", re.M)
# Fields straight after an entry's end mean that one brace too many closed it early.
_STRANDED_FIELDS = re.compile(r"[\s,]*[\w-]+\s*=\s*[{\"\w]")
_LIST_SEPARATORS = {"file": ";", "keywords": ", "}


class Record(NamedTuple):
    """An entry with lower-case type and field names, and its `@string` names expanded."""

    type: str
    key: str
    fields: dict[str, str]


def split_records(text: str) -> Iterator[Record | Problem]:
    text = _COMMENTED_OUT.sub("\n", "\n" + text)[1:]
    entries = plain_entries(text)
    return _parsed_records(text) if entries is None else (_record(*entry) for entry in entries)


def _parsed_records(text: str) -> Iterator[Record | Problem]:
    blocks = list(_located_blocks(text))
    strings = dict(MONTHS)
    # Once ahead, for names used before they are defined; then in order, for names defined twice.
    for _, block in blocks:
        if isinstance(block, model.String):
            _define(block, strings)
    starts = [start for start, _ in blocks] + [len(text)]
    yield from _overlooked(text, 0, starts[0], strings)
    for (start, block), next_start in zip(blocks, starts[1:], strict=True):
        end = start + len(block.raw or "")
        if isinstance(block, model.String):
            _define(block, strings)
        elif isinstance(block, model.Entry) and not block.fields and not _starts_line(text, start):
            pass  # An address in a comment, such as "ana@example (office)".
        elif not _NOT_AN_ENTRY.match(text, start):
            record = None if _STRANDED_FIELDS.match(text, end, next_start) else _sound_record(block, strings)
            yield record or _repaired(text, start, next_start, strings)
        yield from _overlooked(text, end, next_start, strings)


def _located_blocks(text: str) -> Iterator[tuple[int, model.Block]]:
    """Each block that starts with @, and its offset. A repeated key or field is no failure here."""
    position = 0
    for block in parse_string(text, parse_stack=[]).blocks:
        position = text.index(block.raw or "", position)
        if isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
            block = block.ignore_error_block
        if not isinstance(block, model.ImplicitComment):
            yield position, block
        position += len(block.raw or "")


def _starts_line(text: str, position: int) -> bool:
    return not text[text.rfind("\n", 0, position) + 1 : position].strip()


def _define(block: model.String, strings: dict[str, str]) -> None:
    written = block.value.rstrip(", \n")
    value = whole_value(written, strings)
    strings[block.key.lower()] = written if value is None else value


def _sound_record(block: model.Block, strings: Mapping[str, str]) -> Record | None:
    if not isinstance(block, model.Entry):
        return None
    fields = []
    for field in block.fields:
        name, value = field.key, whole_value(field.value, strings)
        if value is None or not (name.isalpha() or _FIELD_NAME.fullmatch(name)):
            return None
        fields.append((name, value))
    return _record(block.entry_type, block.key, fields)


def _overlooked(text: str, start: int, end: int, strings: Mapping[str, str]) -> Iterator[Record | Problem]:
    if text.find("@", start, end) < 0:
        return
    starts = [found.end() for found in _OVERLOOKED_ENTRY.finditer(text, start, end)]
    for entry_start, entry_end in zip(starts, [*starts[1:], end], strict=False):
        if not _NOT_AN_ENTRY.match(text, entry_start):
            yield _repaired(text, entry_start, entry_end, strings)


def _repaired(text: str, start: int, end: int, strings: Mapping[str, str]) -> Record | Problem:
    try:
        return _record(*repair_entry(text[start:end].rstrip(), strings))
    except BeyondRepair as fault:
        line = text.count("\n", 0, start) + 1
        head = re.split(r"[,\n]", text[start : start + 60])[0]
        return Problem(f"line {line}: the entry {head} {fault}")


def _record(entry_type: str, key: str, written: Iterable[tuple[str, str]]) -> Record:
    """Of a repeated field the first value counts, as in BibTeX, except that lists of files and keywords add up."""
    fields: dict[str, str] = {}
    for name, value in written:
        name = name.lower()
        if not fields.get(name):
            fields[name] = value.strip()
        elif name in _LIST_SEPARATORS:
            fields[name] += _LIST_SEPARATORS[name] + value.strip()
    return Record(entry_type, key, fields)
