"""As much of the citation graph as one picture can hold, with its papers grouped by subject."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import log, sqrt

import networkx
import numpy as np

from citegist.explore.connections import Missing, missing_work
from citegist.explore.listing import Listed, listed
from citegist.explore.related import related
from citegist.index.index import Index
from citegist.store.database import Database
from citegist.store.papers import node_of
from citegist.text.terms import terms, words

_PAPERS = 60
_NEIGHBOURS = 30
_MISSING = 12
_COMMUNITIES = 7
_ALIKE = 3
_NAME_WORDS = 3

Link = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Community:
    """`words` are those that set its titles apart. The papers that fit nowhere share a community with none."""

    words: tuple[str, ...]
    papers: tuple[Listed, ...]


@dataclass(frozen=True, slots=True)
class CitationMap:
    """`links` are pairs of ids, the citing paper first. A missing work names its own citers."""

    communities: tuple[Community, ...]
    links: tuple[tuple[str, str], ...]
    missing: tuple[Missing, ...]


@lru_cache(maxsize=1)
def _best_connected(database: Database, revision: int) -> list[int]:
    """Kept for as long as the library stays the same, since it counts every edge."""
    rows = database.rows(
        """WITH links AS MATERIALIZED (SELECT DISTINCT citing, cited FROM edges),
        ends AS (SELECT cited AS id, 3 AS weight FROM links UNION ALL SELECT citing, 1 FROM links
            UNION ALL SELECT * FROM (SELECT id, 0 FROM papers ORDER BY id DESC LIMIT ?1))
        SELECT id FROM ends GROUP BY id ORDER BY sum(weight) DESC, id DESC LIMIT ?1""",
        _PAPERS,
    )
    return [node for (node,) in rows]


def citation_map(database: Database, index: Index, centre: int | None) -> CitationMap:
    """The best-connected papers, or those nearest to `centre`."""
    if centre is None:
        nodes = _best_connected(database, database.revision)
    else:
        nodes = [centre, *(node_of(database, near.paper.id) for near in related(database, index, centre, _NEIGHBOURS))]
    if not nodes:
        return CitationMap((), (), ())
    papers = listed(database, nodes)
    inside, outside = (
        database.rows_in(f"SELECT DISTINCT citing, cited FROM {view} WHERE citing IN ? ORDER BY 1, 2", nodes)
        for view in ("edges", "outside_edges")
    )
    groups = _groups(nodes, [*inside, *outside], index)
    return CitationMap(
        communities=_named([[papers[node] for node in group] for group in groups]),
        links=tuple((papers[citing].paper.id, papers[cited].paper.id) for citing, cited in inside if cited in papers),
        missing=tuple(missing_work(database, node) for node in _most_missed(outside, centre)),
    )


def _most_missed(links: list[Link], centre: int | None) -> list[int]:
    counts = Counter(cited for _, cited in links)
    wanted = {cited for citing, cited in links if centre in (None, citing)}
    ranked = [node for node, _ in counts.most_common() if node in wanted]
    return ([node for node in ranked if counts[node] > 1] or ranked)[:_MISSING]


def _groups(nodes: list[int], links: list[Link], index: Index) -> list[list[int]]:
    """Papers are tied by citing each other, by shared references, and by their text, which a bare .bib also has."""
    cites: dict[int, set[int]] = {node: set() for node in nodes}
    for citing, cited in links:
        cites[citing].add(cited)
    ties: dict[Link, float] = {}
    for a, b in combinations(sorted(nodes), 2):
        shared = len(cites[a] & cites[b]) / sqrt((len(cites[a]) + 1) * (len(cites[b]) + 1))
        ties[a, b] = 0.5 * (a in cites[b] or b in cites[a]) + 2 * shared
    places = np.flatnonzero(np.isin(index.nodes, nodes))
    known, cosines = index.nodes[places].tolist(), index.vectors[places] @ index.vectors[places].T
    np.fill_diagonal(cosines, -1)
    for node, row in zip(known, cosines, strict=True):
        for at in np.argsort(-row, kind="stable")[:_ALIKE]:
            if row[at] > 0:
                ties[min(node, known[at]), max(node, known[at])] += float(row[at])
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_nodes_from(sorted(nodes))
    graph.add_weighted_edges_from((a, b, weight) for (a, b), weight in ties.items() if weight)
    groups = sorted(map(sorted, networkx.community.louvain_communities(graph, seed=0)), key=lambda g: (-len(g), g))
    kept = [group for group in groups[:_COMMUNITIES] if len(group) > 1]
    return [*kept, [node for group in groups[len(kept) :] for node in group]]


def _named(groups: list[list[Listed]]) -> tuple[Community, ...]:
    """The last group is the remainder."""
    titles = [[_title_terms(member.paper.title) for member in group] for group in groups]
    everywhere = Counter(term for group in titles for title in group for term in title)
    names = [*(_name(group, everywhere) for group in titles[:-1]), ()]
    return tuple(Community(name, tuple(group)) for name, group in zip(names, groups, strict=True) if group)


def _title_terms(title: str | None) -> dict[int, str]:
    """Each term with its spelling, in the title's order."""
    return {int(term): word for word in words(title or "") if len(word) > 2 for term in terms(word)}


def _name(titles: list[dict[int, str]], everywhere: Counter[int]) -> tuple[str, ...]:
    own = Counter(term for title in titles for term in title)
    best = sorted(own, key=lambda term: -log(own[term] + 0.2) * own[term] / everywhere[term])[:_NAME_WORDS]
    # In the order of the title that has the most of them, so that "reading comprehension" stays a phrase.
    fullest = sorted(titles, key=lambda title: -len(title.keys() & best))
    return tuple({term: word for title in fullest for term, word in title.items() if term in best}.values())
