"""A paper's surroundings: the works that it cites, and what the papers that cite it say."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import log

from citegist.paper import Paper, Quote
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


def citances_of(database: Database, nodes: Iterable[int]) -> dict[int, list[Citance]]:
    """Each paper's citation profile."""
    found = defaultdict(list)
    for node, text, source, page, context in database.rows_in(
        """SELECT DISTINCT cited, text, name, page, context
        FROM edges JOIN citances USING (ref) JOIN papers ON papers.id = citing
        WHERE cited IN ? ORDER BY name, citances.rowid""",
        nodes,
    ):
        found[node].append(Citance(Quote(text, source, page), context))
    return found


def cited_papers(database: Database, paper: Paper) -> list[Paper]:
    """The heads of the library papers that a paper cites, in the order of its references."""
    names = dict.fromkeys(reference.paper for reference in paper.references if reference.paper)
    nodes = [node for name in names if (node := find_node(database, name))]
    heads = load_heads(database, nodes)
    return [heads[node] for node in nodes]


def citers_of(database: Database, nodes: Iterable[int]) -> dict[int, list[int]]:
    found = defaultdict(list)
    for node, citer in database.rows_in("SELECT DISTINCT cited, citing FROM edges WHERE cited IN ? ORDER BY 2", nodes):
        found[node].append(citer)
    return found


def cited_for(database: Database, node: int) -> tuple[Quote, ...]:
    """What the citing papers say of a work, a sentence from each: the most typical first, and lists of names last."""
    citances = citances_of(database, [node])[node]
    contents = [set(terms(citance.context).tolist()) for citance in citances]
    usage = Counter(term for content in contents for term in content)

    def merit(at: int) -> tuple[bool, float]:
        text = citances[at].quote.text
        typical = sum(log(1 + usage[term]) for term in contents[at]) / (len(contents[at]) + 8)
        return is_prose(text), typical * (len(strip_markers(text)) / len(text or " "))

    best: dict[str, Quote] = {}
    for at in sorted(range(len(citances)), key=merit, reverse=True):
        best.setdefault(citances[at].quote.source, citances[at].quote)
    return tuple(best.values())
