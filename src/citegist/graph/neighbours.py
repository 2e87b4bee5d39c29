"""A paper's surroundings: the works that it cites, and what the papers that cite it say."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from math import log

from citegist.graph.matching import best_match
from citegist.graph.signature import Signature, hashed
from citegist.paper import Paper, Quote, Reference
from citegist.store.database import Database
from citegist.store.papers import find_node, load_heads
from citegist.text.markers import strip_markers
from citegist.text.prose import is_prose
from citegist.text.terms import terms


@dataclass(frozen=True, slots=True)
class Citance:
    """A sentence that cites a work, and the words around the marker that describe that work."""

    quote: Quote
    context: str


def edges_to(nodes: Collection[int]) -> str:
    """The view that holds the edges to these nodes, which are all library papers or all outside works."""
    return "outside_edges" if min(nodes, default=0) < 0 else "edges"


def citances_of(database: Database, nodes: Collection[int]) -> dict[int, list[Citance]]:
    """Each work's citation profile."""
    found = defaultdict(list)
    for node, text, source, page, context in database.rows_in(
        f"""SELECT DISTINCT cited, text, name, page, context
        FROM {edges_to(nodes)} JOIN citances USING (ref) JOIN papers ON papers.id = citing
        WHERE cited IN ? ORDER BY name, citances.rowid""",
        nodes,
    ):
        found[node].append(Citance(Quote(text, source, page), context))
    return found


def citers_of(database: Database, nodes: Collection[int]) -> dict[int, list[int]]:
    found = defaultdict(list)
    sql = f"SELECT DISTINCT cited, citing FROM {edges_to(nodes)} WHERE cited IN ? ORDER BY citing"
    for node, citer in database.rows_in(sql, nodes):
        found[node].append(citer)
    return found


def cited_works(database: Database, paper: Paper) -> list[Paper]:
    """What is known of each work that a paper cites: a library paper, an outside work, or else the reference."""
    nodes = [
        find_node(database, reference.paper) if reference.paper else _outside_node(database, reference)
        for reference in paper.references
    ]
    heads = load_heads(database, filter(None, nodes))
    works: dict[object, Paper] = {}
    own_title = Signature.of(paper).title
    for reference, node in zip(paper.references, nodes, strict=True):
        work = heads.get(node or 0) or Paper(**reference.work_fields())
        # A file may cite its own preprint, whose abstract must not reach the summary.
        if not (paper.title and Signature.of(work).title == own_title):
            works.setdefault(node or reference, work)
    return list(works.values())


def cited_for(database: Database, node: int) -> tuple[Quote, ...]:
    """What the citing papers say of a work, a sentence from each: the most typical first, and lists of names last."""
    citances = citances_of(database, [node])[node]
    contents = [set(terms(citance.quote.text).tolist()) for citance in citances]
    usage = Counter(term for content in contents for term in content)

    def merit(at: int) -> tuple[bool, float]:
        text = citances[at].quote.text
        typical = sum(log(1 + usage[term]) for term in contents[at]) / (len(contents[at]) + 8)
        return is_prose(text), typical * (len(strip_markers(text)) / len(text or " "))

    best: dict[str, Quote] = {}
    for at in sorted(range(len(citances)), key=merit, reverse=True):
        best.setdefault(citances[at].quote.source, citances[at].quote)
    return tuple(best.values())


def _outside_node(database: Database, reference: Reference) -> int | None:
    if not (reference.title or reference.doi):
        return None
    signature = Signature.of(reference)
    sql = "SELECT DISTINCT outside FROM ref_keys JOIN refs ON id = ref WHERE outside NOTNULL AND key IN ?"
    heads = load_heads(database, (node for (node,) in database.rows_in(sql, hashed(signature.citation_keys()))))
    return best_match(signature, ((Signature.of(head), repr(head), node) for node, head in heads.items()))
