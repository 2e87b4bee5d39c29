"""Ids and aliases. A name stays with the record that first had it, so a later paper can never take it."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from itertools import count, product
from pathlib import PurePath
from string import ascii_lowercase

from citegist.paper import Paper
from citegist.store.database import Database
from citegist.store.records import Record
from citegist.text.names import family_name, plain_words, squash
from citegist.text.stopwords import STOPWORDS

log = logging.getLogger(__name__)


class Origin(IntEnum):
    """A paper's id is its oldest name of the first origin that it has."""

    CHOSEN = 0
    KEY = 1
    ALIAS = 2
    GENERATED = 3


def assign_names(database: Database, papers: dict[int, list[Record]]) -> dict[int, list[str]]:
    """Each paper's id, then its aliases."""
    records = sorted((record for members in papers.values() for record in members), key=lambda record: record.id)
    database.run_many(
        "INSERT INTO names (name, record, origin) VALUES (?, ?, ?) "
        "ON CONFLICT DO UPDATE SET record = excluded.record WHERE record IS NULL",
        ((name, record.id, origin) for record in records for name, origin in _wanted(record)),
    )
    names: dict[int, list[str]] = defaultdict(list)
    for node, name in database.rows_in(
        "SELECT paper, name FROM names JOIN records ON records.id = record WHERE paper IN ? ORDER BY origin, names.id",
        papers,
    ):
        names[node].append(name)
    for node, members in papers.items():
        if not names[node]:
            names[node] = [_generate(database, min(members, key=lambda record: record.id))]
    return names


def suggested_name(paper: Paper, file: str = "") -> str:
    """Such as `petrov2007improved`. The file's name stands in for a missing title."""
    family = squash(family_name(paper.authors[0]))[:20] if paper.authors else ""
    words = [
        word[:20] for word in plain_words(paper.title or PurePath(file).stem) if word not in STOPWORDS and len(word) > 1
    ]
    return (
        f"{family}{paper.year or ''}{words[0] if words else ''}"
        if family
        else f"{''.join(words[:2])}{paper.year or ''}" or "paper"
    )


def _wanted(record: Record) -> Iterator[tuple[str, Origin]]:
    if record.head.id:
        yield record.head.id, Origin.CHOSEN if "id" in record.corrected else Origin.KEY
    yield from ((alias, Origin.ALIAS) for alias in record.head.aliases)


def _generate(database: Database, record: Record) -> str:
    stem = record.head.id or suggested_name(record.head, record.path)
    endings = ("".join(letters) for size in count() for letters in product(ascii_lowercase, repeat=size))
    name = next(
        stem + ending for ending in endings if not database.value("SELECT 1 FROM names WHERE name = ?", stem + ending)
    )
    database.rows("INSERT INTO names (name, record, origin) VALUES (?, ?, ?)", name, record.id, Origin.GENERATED)
    if record.head.id:
        log.warning("%s: the key %s already names another paper, so this one is %s.", record.path, stem, name)
    return name
