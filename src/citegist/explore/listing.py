"""The library a page at a time, searched and sorted."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from citegist.errors import InvalidArgument
from citegist.explore.search import search
from citegist.graph.neighbours import citers_of
from citegist.index.index import Index
from citegist.paper import Paper
from citegist.store.database import Database
from citegist.store.papers import find_nodes, load_heads

MOST_MATCHES = 500

_TITLE, _AUTHORS, _YEAR = (f"json_extract(CAST(head AS TEXT), '$.{name}')" for name in ("title", "authors", "year"))
_ORDERS = {
    "added": "ORDER BY id DESC",
    "year": f"ORDER BY {_YEAR} DESC, id",
    "title": f"""ORDER BY ltrim({_TITLE}, ' "''“‘([') COLLATE NOCASE NULLS LAST, id""",
    "author": f"ORDER BY nullif({_AUTHORS}, '[]') COLLATE NOCASE NULLS LAST, id",
    "cited": """LEFT JOIN (SELECT cited, count(DISTINCT citing) AS citers FROM edges GROUP BY cited) ON cited = id
        ORDER BY citers DESC, id""",
}


@dataclass(frozen=True, slots=True)
class Listed:
    """`cited_by` counts the library papers that cite it."""

    paper: Paper
    has_body: bool
    cited_by: int


@dataclass(frozen=True, slots=True)
class Listing:
    """Some of `total` papers."""

    total: int
    papers: tuple[Listed, ...]


def listing(
    database: Database, index: Callable[[], Index], words: str, sort: str | None, start: int, count: int
) -> Listing:
    """Without `sort`, the best matches come first, or else the papers added last. Only a search waits for the index."""
    if sort is not None and sort not in _ORDERS:
        raise InvalidArgument(f"Papers cannot be sorted by {sort!r}. Choose one of: {', '.join(_ORDERS)}.")
    if not words.strip():
        nodes = _sorted(database, database.revision, sort or "added")
    else:
        nodes = _matches(database, index(), words)
        if sort:
            matched = set(nodes)
            nodes = [node for node in _sorted(database, database.revision, sort) if node in matched]
    return Listing(len(nodes), tuple(listed(database, nodes[start : start + count]).values()))


def listed(database: Database, nodes: list[int]) -> dict[int, Listed]:
    """These library papers, or these outside works, in the order given."""
    heads, citers = load_heads(database, nodes), citers_of(database, nodes)
    whole = {node for (node,) in database.rows_in("SELECT id FROM papers WHERE body NOTNULL AND id IN ?", nodes)}
    return {node: Listed(heads[node], node in whole, len(citers[node])) for node in nodes}


@lru_cache(maxsize=len(_ORDERS))
def _sorted(database: Database, revision: int, sort: str) -> list[int]:
    """Kept for as long as the library stays the same, since sorting reads every paper."""
    return [node for (node,) in database.rows(f"SELECT id FROM papers {_ORDERS[sort]}")]


def _matches(database: Database, index: Index, words: str) -> list[int]:
    if ids := [paper.id for paper in search(database, index, words, "", None, MOST_MATCHES)]:
        nodes = find_nodes(database, ids)
        return [nodes[id] for id in ids]
    # The index knows whole words only, and this one may be half typed.
    spelled = f"lower(name || ' ' || coalesce({_TITLE}, '') || coalesce({_AUTHORS}, ''))"
    sql = f"SELECT id FROM papers WHERE instr({spelled}, lower(?)) ORDER BY id DESC LIMIT ?"
    return [node for (node,) in database.rows(sql, words.strip(), MOST_MATCHES)]
