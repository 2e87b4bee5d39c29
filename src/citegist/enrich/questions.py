"""Which works have gaps, and the one thing that is sent to find each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from citegist.enrich.catalogue import DOI, TITLE
from citegist.explore.connections import most_cited_outside
from citegist.graph.duplicates import is_generic
from citegist.graph.signature import Signature
from citegist.ingest.formats import DOCX, DRAFT, TEXT
from citegist.paper import Paper
from citegist.store.database import Database
from citegist.store.papers import all_heads, load_heads, node_of
from citegist.store.records import CATALOGUE, load_records, records_of

_MANUSCRIPTS = {DRAFT.name, DOCX.name, TEXT.name}
_MAX_TITLE_WORDS = 40


@dataclass(frozen=True, slots=True)
class Question:
    """`kind` is "doi" or "title", and `value` is exactly what is sent. `paper` is None for an outside work."""

    kind: str
    value: str
    paper: str | None


@dataclass(frozen=True, slots=True)
class Target:
    node: int
    head: Paper
    gaps: tuple[str, ...]
    question: Question


def targets(database: Database, ids: Sequence[str], outside: int) -> Iterator[Target]:
    """Library papers first, then outside works from the most cited down."""
    named = load_heads(database, [node_of(database, id) for id in ids])
    for node, head in named.items() if ids else all_heads(database):
        records = load_records(database, records_of(database, [node])).values()
        formats = {record.format for record in records}
        # A manuscript may be the user's own and unpublished, so its title goes out only on request.
        private = not ids and formats <= _MANUSCRIPTS and not (head.doi or head.arxiv)
        if CATALOGUE not in formats and not private:
            yield from _target(node, head, lacks_references=not any(record.reference_count for record in records))
    nodes = most_cited_outside(database, outside)
    heads = load_heads(database, nodes)
    for node in nodes:
        yield from _target(node, heads[node], lacks_references=False)


def _target(node: int, head: Paper, lacks_references: bool) -> Iterator[Target]:
    gaps = [name for name in ("abstract", "doi", "venue") if not getattr(head, name)]
    gaps += ["references"] * lacks_references
    if gaps and (asked := _what_to_ask(head)):
        yield Target(node, head, tuple(gaps), Question(*asked, head.id or None))


def _what_to_ask(head: Paper) -> tuple[str, str] | None:
    signature = Signature.of(head)
    if signature.doi:
        return DOI, signature.doi
    if signature.title and not is_generic(signature):
        # Capitals and punctuation are operators in a search.
        return TITLE, " ".join(re.findall(r"\w+(?:['’]\w+)?", (head.title or "").lower())[:_MAX_TITLE_WORDS])
    return (DOI, f"10.48550/arxiv.{signature.arxiv}") if signature.arxiv else None
