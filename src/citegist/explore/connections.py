"""Where a paper came from and who cites it, and the much-cited works that the library lacks."""

from dataclasses import dataclass

from citegist.graph.neighbours import cited_for, citers_of
from citegist.graph.outside import references_to
from citegist.paper import Paper, Quote, Work
from citegist.store.database import Database
from citegist.store.papers import load_heads
from citegist.store.records import load_records, records_of


@dataclass(frozen=True, slots=True, kw_only=True)
class Connections:
    """`files` starts with the one that gives the paper's text. `quotes` has a sentence from each citing paper."""

    files: tuple[str, ...] = ()
    cited_by: tuple[Paper, ...] = ()
    quotes: tuple[Quote, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Missing(Work):
    """A work that library papers cite. Each field comes from their references; `text` is one of those, as printed."""

    text: str | None = None
    cited_by: tuple[str, ...] = ()
    quotes: tuple[Quote, ...] = ()


def connections(database: Database, node: int) -> Connections:
    body = database.value("SELECT body FROM papers WHERE id = ?", node)
    records = sorted(load_records(database, records_of(database, [node])).values(), key=lambda r: (r.id != body, r.id))
    citers = load_heads(database, citers_of(database, [node])[node]).values()
    return Connections(
        files=tuple(dict.fromkeys(record.path for record in records)),
        cited_by=tuple(sorted(citers, key=lambda paper: (paper.year or 0, paper.id))),
        quotes=cited_for(database, node),
    )


def most_cited_outside(database: Database, top: int) -> list[int]:
    rows = database.rows(
        """SELECT cited FROM outside_edges JOIN outside ON id = cited
        GROUP BY cited ORDER BY count(DISTINCT citing) DESC, head LIMIT ?""",
        top,
    )
    return [node for (node,) in rows]


def missing_work(database: Database, node: int, quotes: tuple[Quote, ...] | None = None) -> Missing:
    head = load_heads(database, [node])[node]
    printed = sorted(filter(None, (reference.text for reference in references_to(database, node))), key=len)
    citers = load_heads(database, citers_of(database, [node])[node]).values()
    return Missing(
        **head.work_fields(),
        text=printed[len(printed) // 2] if printed else None,
        cited_by=tuple(sorted(paper.id for paper in citers)),
        quotes=cited_for(database, node)[:3] if quotes is None else quotes,
    )
