"""Records: the entries of the user's files, as their readers gave them and as the user corrected them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from citegist.paper import Paper
from citegist.store.codec import decode_paper, digest, split_paper
from citegist.store.database import Database

WORK = "work"
REMOVED = "removed"
CATALOGUE = "catalogue"
"""The format of a record that an outside catalogue gave, and the correction that ties it to the user's record."""


@dataclass(frozen=True, slots=True)
class Record:
    """`head` has the user's corrections applied. Records with one `work` label are one paper, by the user's word."""

    id: int
    path: str
    format: str
    digest: str
    sentence_count: int
    reference_count: int
    paper: int | None
    head: Paper
    corrected: frozenset[str]
    work: str | None
    attachments: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Encoded:
    """A paper ready to be stored."""

    head: bytes
    body: bytes | None
    digest: str
    sentence_count: int
    reference_count: int

    @classmethod
    def of(cls, paper: Paper) -> "Encoded":
        head, body = split_paper(paper)
        sentence_count = sum(len(section.sentences) for section in paper.sections)
        return cls(head, body, digest(head + (body or b"")), sentence_count, len(paper.references))


def put_record(database: Database, file: int, entry: str, paper: Encoded) -> int:
    """Insert or replace an entry's record, which keeps its id."""
    record: int = database.value(
        """INSERT INTO records (file, entry, digest, sentence_count, reference_count, head) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET (digest, sentence_count, reference_count, head)
            = (excluded.digest, excluded.sentence_count, excluded.reference_count, excluded.head)
        RETURNING id""",
        *(file, entry, paper.digest, paper.sentence_count, paper.reference_count, paper.head),
    )
    database.rows("DELETE FROM bodies WHERE record = ?", record)
    if paper.body:
        database.rows("INSERT INTO bodies VALUES (?, ?)", record, paper.body)
    return record


def load_records(database: Database, ids: Iterable[int]) -> dict[int, Record]:
    ids = list(ids)
    corrections: dict[int, dict[str, Any]] = defaultdict(dict)
    for record, field, value in database.rows_in(
        "SELECT id, field, value FROM records JOIN corrections USING (file, entry) WHERE id IN ?", ids
    ):
        corrections[record][field] = msgspec.json.decode(value)
    attachments: dict[int, tuple[str, ...]] = defaultdict(tuple)
    for record, path in database.rows_in(
        "SELECT record, path FROM attachments WHERE path NOTNULL AND record IN ?", ids
    ):
        attachments[record] += (path,)
    records = {}
    for record, path, format, content, sentences, references, paper, head in database.rows_in(
        """SELECT records.id, path, format, records.digest, sentence_count, reference_count, paper, head
        FROM records JOIN files ON files.id = file WHERE records.id IN ?""",
        ids,
    ):
        fields = corrections.get(record, {})
        work = fields.pop(WORK, None)
        if CATALOGUE in fields:
            attachments[record] += (fields.pop(CATALOGUE),)
        head = _corrected(decode_paper(head), fields)
        records[record] = Record(
            record, path, format, content, sentences, references, paper, head, frozenset(fields), work,
            attachments.get(record, ()),
        )  # fmt: skip
    return records


def _corrected(head: Paper, fields: dict[str, Any]) -> Paper:
    if not fields:
        return head
    aliases = (head.id, *head.aliases) if "id" in fields and head.id else head.aliases
    return msgspec.convert(msgspec.to_builtins(head) | fields | {"aliases": aliases}, Paper)


def is_source(database: Database, file: Path) -> bool:
    """Whether the library reads from this existing file, under any spelling of its path."""
    sources = (Path(path) for (path,) in database.rows("SELECT path FROM files"))
    namesakes = (source for source in sources if source.name.lower() == file.name.lower())
    return any(source.exists() and source.samefile(file) for source in namesakes)


def records_of(database: Database, papers: Iterable[int]) -> list[int]:
    return [record for (record,) in database.rows_in("SELECT id FROM records WHERE paper IN ? ORDER BY id", papers)]


def load_body(database: Database, record: int | None) -> Paper:
    """A paper with nothing but the record's sections, references and citations."""
    return decode_paper(database.value("SELECT body FROM bodies WHERE record = ?", record) or b"{}")


def correct(database: Database, records: Iterable[int], field: str, value: object) -> None:
    database.run_many(
        "INSERT OR REPLACE INTO corrections SELECT file, entry, ?, ? FROM records WHERE id = ?",
        ((field, msgspec.json.encode(value), record) for record in records),
    )
