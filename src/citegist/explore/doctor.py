"""What is wrong with a library, each with its fix."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from citegist.graph.duplicates import is_generic
from citegist.graph.signature import Signature, authors_agree, differ, identifiers_differ, title_similarity, year_gap
from citegist.index.generations import is_stale
from citegist.ingest.formats import FORMATS
from citegist.store.database import Database
from citegist.store.papers import load_heads
from citegist.store.records import CATALOGUE, WORK

_LARGEST_BLOCK = 12


@dataclass(frozen=True, slots=True)
class Ailment:
    """`kind` is no-text, duplicate, moved-file, missing-pdf or stale-cache."""

    kind: str
    subject: str
    fix: str


def examine(database: Database) -> list[Ailment]:
    checks = (_duplicates, _moved_files, _missing_attachments, _stale, _without_text)
    return [ailment for check in checks for ailment in check(database)]


def _without_text(database: Database) -> Iterator[Ailment]:
    sql = (
        "SELECT name FROM papers WHERE body IS NULL AND json_type(CAST(head AS TEXT), '$.abstract') IS NULL ORDER BY id"
    )
    for (name,) in database.rows(sql):
        yield Ailment("no-text", name, "Add its PDF, or fetch its abstract with `citegist enrich`.")


def _missing_attachments(database: Database) -> Iterator[Ailment]:
    sql = """SELECT name, declared, files.path FROM attachments JOIN records ON records.id = record
        JOIN files ON files.id = file JOIN papers ON papers.id = paper
        WHERE attachments.path IS NULL AND body IS NULL ORDER BY files.path, papers.id"""
    for name, declared, source in database.rows(sql):
        fix = f"If the PDFs have moved: citegist add {shlex.quote(source)} --attachments DIR"
        yield Ailment("missing-pdf", f"{name}: {declared}", fix)


def _duplicates(database: Database) -> Iterator[Ailment]:
    blocks = database.rows(
        """SELECT DISTINCT group_concat(DISTINCT paper) FROM record_keys JOIN records ON id = record
        GROUP BY key HAVING count(DISTINCT paper) BETWEEN 2 AND ?""",
        _LARGEST_BLOCK,
    )
    pairs = {pair for (block,) in blocks for pair in combinations(sorted(map(int, block.split(","))), 2)}
    heads = load_heads(database, {node for pair in pairs for node in pair})
    works = {node: Signature.of(head) for node, head in heads.items()}
    sql = "SELECT paper FROM corrections JOIN records USING (file, entry) WHERE field = ?"
    decided = {node for (node,) in database.rows(sql, WORK)}
    for first, second in sorted(pairs):
        if not {first, second} <= decided and _suspect(works[first], works[second]):
            ids = (heads[first].id, heads[second].id)
            subject = f"{ids[0]} and {ids[1]}: {heads[first].title}"
            yield Ailment("duplicate", subject, f"If they are one work: citegist merge {shlex.join(ids)}")


def _suspect(a: Signature, b: Signature) -> bool:
    if is_generic(a) or identifiers_differ(a, b) or differ(a.first_page, b.first_page) or year_gap(a, b) > 4:
        return False
    return title_similarity(a, b) >= 0.85 and authors_agree(a, b) is not False


def _moved_files(database: Database) -> Iterator[Ailment]:
    sql = "SELECT path FROM files WHERE format != ? AND id IN (SELECT file FROM records) ORDER BY path"
    for (path,) in database.rows(sql, CATALOGUE):
        if not Path(path).exists():
            yield Ailment("moved-file", path, "Run `citegist add` on its new place; its papers keep their ids.")


def _stale(database: Database) -> Iterator[Ailment]:
    sql = """SELECT format, reader_version, count(*) FROM files
        WHERE id IN (SELECT file FROM records) AND reader_version NOTNULL GROUP BY 1, 2"""
    formats = {format.name: format for format in FORMATS}
    for name, version, count in database.rows(sql):
        if version != formats[name].reader.VERSION:
            yield Ailment("stale-cache", f"{count} {name} files were read by another version", "Run `citegist sync`.")
    if is_stale(database, "papers") or is_stale(database, "outside"):
        yield Ailment("stale-cache", "the search index is behind the library, or damaged", "Run `citegist sync`.")
