"""BibTeX and BibLaTeX files."""

from collections.abc import Iterator
from pathlib import Path

from citegist.errors import NotAPaper
from citegist.readers.bibtex.attachments import pdf_paths
from citegist.readers.bibtex.inheritance import standalone_fields
from citegist.readers.bibtex.papers import to_paper
from citegist.readers.bibtex.records import Record, split_records
from citegist.readers.entry import Entry, Problem
from citegist.readers.textfile import read_text

VERSION = 1

_NOT_WORKS = frozenset({"xdata", "set", "control", "ieeetranbstctl"})


def read(path: Path) -> Iterator[Entry | Problem]:
    items = list(parse(read_text(path)))
    if not items:
        raise NotAPaper("holds no BibTeX entries")
    yield from items


def parse(text: str, abstracts: bool = True) -> Iterator[Entry | Problem]:
    """Every entry in the order written. Entries that share a key are all given, with that same id."""
    records = list(split_records(text))
    by_key = {record.key.lower(): record for record in reversed(records) if isinstance(record, Record)}
    for record in records:
        if isinstance(record, Problem):
            yield record
        elif record.type not in _NOT_WORKS:
            fields = standalone_fields(record, by_key)
            if not abstracts:
                fields.pop("abstract", None)
            yield Entry(to_paper(record.type, record.key, fields), pdf_paths(fields))
