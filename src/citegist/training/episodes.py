"""Made-up libraries and the citations that they should suggest: dense or sparse, large or small, with text or without.

A library holds only papers older than those that ask, so no profile or count has a trace of the asking paper.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from citegist.contexts.passage import Passage, Sentence
from citegist.contexts.profiles import passages_of
from citegist.contexts.selected import REACH
from citegist.graph.neighbours import citances_of
from citegist.index.fields import Indexed
from citegist.index.index import Index
from citegist.paper import Paper
from citegist.store.papers import find_node, load_heads
from citegist.text.terms import Terms, terms
from citegist.training.corpus import Corpus

T = TypeVar("T")

SMALL = 40
_NOTHING = terms("")


@dataclass(frozen=True, slots=True)
class Case:
    """One place where a paper cites. `right` and `cited` are nodes; `cited` is what the paper cited before."""

    paper: Paper
    passage: Passage
    right: frozenset[int]
    cited: frozenset[int]


@dataclass(frozen=True, slots=True)
class Condition:
    """The shares of a library's papers that are kept, that have a body, and that have at least an abstract."""

    papers: float = 1.0
    bodies: float = 1.0
    abstracts: float = 1.0
    profiles: bool = True


@dataclass(frozen=True, slots=True)
class Episode:
    index: Index
    cases: list[Case]


def citing_cases(corpus: Corpus, paper: Paper, reach: int) -> list[Case]:
    """A reference that leads outside the library counts too, by its outside node."""
    database, node = corpus.database, find_node(corpus.database, paper.id)
    sql = """SELECT position, coalesce(paper, outside) FROM refs LEFT JOIN records ON records.id = target
        WHERE record = (SELECT bibliography FROM papers WHERE id = ?)"""
    targets = {position: target for position, target in database.rows(sql, node) if target and target != node}
    cases, cited = [], set[int]()
    for passage, citations in passages_of(paper, reach).values():
        if right := frozenset(targets[c.reference] for c in citations if c.reference in targets):
            cases.append(
                Case(replace(paper, sections=(), references=(), citations=()), passage, right, frozenset(cited))
            )
            cited |= right
    return cases


class Stage:
    """A corpus's papers and the works that they cite, ready to be put into libraries."""

    def __init__(self, corpus: Corpus, splits: Sequence[str], reach: int = REACH) -> None:
        self._splits = corpus.splits
        database = corpus.database
        self.cases: dict[int, list[Case]] = {}
        self._full: dict[int, Indexed] = {}
        self._bare: dict[int, Indexed] = {}
        self._nodes = nodes = dict[str, int]()
        for paper in corpus.papers(*splits):
            node = nodes[paper.id] = find_node(database, paper.id) or 0
            self._full[node] = Indexed.of(node, paper)
            self.cases[node] = citing_cases(corpus, paper, reach)
        outside = sorted({node for cases in self.cases.values() for case in cases for node in case.right if node < 0})
        for node, head in (load_heads(database, self._full) | load_heads(database, outside)).items():
            self._bare[node] = Indexed.of(node, Paper(title=head.title, authors=head.authors, year=head.year))
        self._said: dict[int, dict[int, Terms]] = defaultdict(dict)
        for shelf, view in ((list(self._full), "edges"), (outside, "outside_edges")):
            for citer, node in database.rows_in(f"SELECT DISTINCT citing, cited FROM {view} WHERE cited IN ?", shelf):
                self._said[node][citer] = _NOTHING
            for node, citances in citances_of(database, shelf).items():
                for citance in citances:
                    if citer := nodes.get(citance.quote.source):
                        self._said[node][citer] = np.concatenate([self._said[node][citer], terms(citance.context)])

    def nodes_in(self, splits: Sequence[str]) -> list[int]:
        return [node for id, node in self._nodes.items() if self._splits[id] in splits]

    def by_age(self) -> list[int]:
        return sorted(self._full, key=lambda node: (self._full[node].year, node * 7919 % 1009))

    def library(self, nodes: Sequence[int], citers: Sequence[int], condition: Condition, draw: random.Random) -> Index:
        """Papers without a body cite nothing, as entries of a bibliography do not."""
        luck = {node: draw.random() for node in (*nodes, *citers)}
        citing = {node for node in citers if luck[node] < condition.bodies and condition.profiles}
        papers = []
        for node in nodes:
            paper = self._full[node] if node > 0 and luck[node] < condition.abstracts else self._bare[node]
            said = {citer: words for citer, words in self._said[node].items() if citer in citing}
            body = paper.body if luck[node] < condition.bodies else _NOTHING
            papers.append(
                replace(paper, body=body, profile=np.concatenate([_NOTHING, *said.values()]), citers=list(said))
            )
        return Index.of(papers)

    def citing(self, nodes: Sequence[int], works: set[int]) -> list[int]:
        """Those of `nodes` that cite any of `works`."""
        return [node for node in nodes if any(case.right & works for case in self.cases[node])]

    def cited_by(self, nodes: Sequence[int]) -> list[int]:
        return sorted(
            {cited for node in nodes for case in self.cases[node] for cited in case.right if cited in self._bare}
        )


_CONDITIONS = (
    *(Condition(), Condition(), Condition(papers=0.3), Condition(bodies=0.4, abstracts=0.7)),
    *(Condition(profiles=False), Condition(bodies=0), Condition(bodies=0), Condition(bodies=0, abstracts=0)),
)


def episodes(
    stage: Stage, asking: Sequence[int], older: Sequence[int], size: int, draw: random.Random
) -> Iterator[Episode]:
    """About `size` cases of the asking papers, spread over the conditions."""
    cases = [case for node in asking for case in stage.cases[node]]
    held = set(older)
    inside = [case for case in cases if case.right & held]
    share = max(1, min(size, 2 * len(inside)) // (len(_CONDITIONS) + 2))
    for condition in _CONDITIONS if inside else ():
        nodes = draw.sample(older, max(1, round(condition.papers * len(older))))
        kept = set(nodes)
        yield Episode(
            stage.library(nodes, nodes, condition, draw), _some([c for c in inside if c.right & kept], share, draw)
        )
    # A reading list: some of what a paper cites, and what its fellows cite.
    for node in _some(stage.citing(asking, held), share // 2, draw):
        own = [cited for cited in stage.cited_by([node]) if cited in held]
        fellows = stage.citing(older, set(own))
        drawn = [*_some(own, 15, draw), *_some(fellows, 12, draw), *_some(older, SMALL, draw)]
        nodes = list(dict.fromkeys(drawn))[:SMALL]
        kept = set(nodes)
        answerable = [case for case in stage.cases[node] if case.right & kept]
        yield Episode(stage.library(nodes, nodes, draw.choice(_CONDITIONS), draw), _some(answerable, 4, draw))
    # Works known by title alone: a large bibliography, and the outside works of the older papers.
    for citers, sources in (((), [*older, *asking]), (older, older)):
        nodes = [node for node in stage.cited_by(sources) if node < 0]
        kept = set(nodes)
        if answerable := [case for case in cases if case.right & kept]:
            yield Episode(stage.library(nodes, citers, Condition(), draw), _some(answerable, size // 5, draw))


def as_typed(passage: Passage) -> Passage:
    """Cut at the citation, as while the author is typing."""
    sentence = passage.sentence
    cut = Sentence(sentence.text[: sentence.markers[passage.marker][1]], sentence.markers[: passage.marker + 1])
    return replace(passage, sentences=(*passage.sentences[: passage.citing], cut))


def _some(items: Sequence[T], count: int, draw: random.Random) -> list[T]:
    return draw.sample(items, min(count, len(items)))
