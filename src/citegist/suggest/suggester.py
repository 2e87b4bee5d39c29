"""Answering queries against one state of the library."""

import logging
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from citegist.contexts.methods import chooser
from citegist.contexts.passage import Passage
from citegist.contexts.selected import Piece
from citegist.encoding.encoder import Array, Encoder
from citegist.explore.connections import Missing, missing_work
from citegist.explore.search import parse_years
from citegist.graph.neighbours import citances_of
from citegist.index.fields import Field
from citegist.index.index import Index
from citegist.index.vectors import PaperVectors
from citegist.progress import Progress
from citegist.store.database import Database
from citegist.store.papers import find_nodes, load_heads, load_text
from citegist.suggest import ranker
from citegist.suggest.approach import DEFAULT_METHOD, Approach, by_score
from citegist.suggest.evidence import Quotable, Wanted, citing_sentences, evidence, own_sentences
from citegist.suggest.need import Need, View
from citegist.suggest.query import Answer, Query, Suggestion
from citegist.suggest.retrieval import Retrieval

_OUTSIDE_SHOWN = 3
_OUTSIDE_CHANCE = 0.1

log = logging.getLogger(__name__)


class Suggester:
    def __init__(self, database: Database, encoder: Encoder, progress: Progress) -> None:
        self._database = database
        self._encoder = encoder
        with database.reading():
            self.index = Index.open(database, "papers", progress)
            self._outside = Index.open(database, "outside", progress)
        self._nodes: dict[str, int] = {}
        self._pools = lru_cache(2000)(self._load_pools)

    def suggest(self, query: Query, approach: Approach) -> Answer:
        passage = Passage.of(query.text)
        pieces = chooser(approach.context)(passage, query.annotated)
        need = Need.of(passage, pieces, query.title, query.abstract)
        if not self.index.size:
            return Answer()
        retrieval = Retrieval(self.index, need, self.nodes_of(query.cited))
        ranked = self._rank(retrieval, query, approach)
        wanted = _telling_terms(retrieval)
        nodes = self.index.nodes[ranked.places[: approach.top]].tolist()
        heads = load_heads(self._database, nodes)
        suggestions = tuple(
            Suggestion(
                id=(paper := heads[node]).id,
                aliases=paper.aliases,
                title=paper.title,
                authors=paper.authors,
                year=paper.year,
                score=round(float(ranked.scores[at]), 4),
                probability=None if ranked.probabilities is None else round(float(ranked.probabilities[at]), 4),
                evidence=evidence(paper, self._pools(node), wanted),
            )
            for at, node in enumerate(nodes)
        )
        fits = bool(nodes and need.text) and approach.fits(ranked)
        outside = self._outside_works(need, query, approach) if approach.method == DEFAULT_METHOD else ()
        return Answer(fits=fits, suggestions=suggestions, outside=outside, context=_context(passage, pieces))

    def nodes_of(self, names: Sequence[str]) -> list[int]:
        """Remembered, since an editor leaves out most of the library with each letter that is typed."""
        self._nodes |= find_nodes(self._database, [name for name in names if name not in self._nodes])
        return [self._nodes[name] for name in names if name in self._nodes]

    def _rank(self, retrieval: Retrieval, query: Query, approach: Approach) -> ranker.Ranked:
        allowed = self._allowed(retrieval.index, query)
        if approach.method == "dense" and self._encoded is not None:
            return by_score(self._encoded @ self._encoder.encode([retrieval.need.text])[0], allowed, approach.top)
        return approach.rank(retrieval, allowed)

    def encode(self, progress: Progress) -> None:
        PaperVectors(self.index, self._encoder).complete(self._database, progress)
        self.__dict__.pop("_encoded", None)

    @cached_property
    def _encoded(self) -> Array | None:
        vectors = PaperVectors(self.index, self._encoder)
        if vectors.missing:
            log.warning(
                "%s papers have no vector from the encoder, so static vectors stand in. Run `citegist encode`.",
                f"{vectors.missing:,}",
            )
        return None if vectors.missing else vectors.matrix()

    def _allowed(self, index: Index, query: Query) -> NDArray[np.bool_]:
        allowed = np.ones(index.size, bool)
        if query.exclude:
            allowed &= ~np.isin(index.nodes, self.nodes_of(query.exclude))
        if query.year is not None:
            allowed &= index.in_years(*parse_years(query.year))
        return allowed

    def _outside_works(self, need: Need, query: Query, approach: Approach) -> tuple[Missing, ...]:
        if not (self._outside.size and need.text):
            return ()
        retrieval = Retrieval(self._outside, need)
        ranked = self._rank(retrieval, query, approach)
        if ranked.probabilities is None or not approach.fits(ranked):
            return ()
        likely = ranked.places[ranked.probabilities >= _OUTSIDE_CHANCE]
        works, wanted = [], _telling_terms(retrieval)
        for node in self._outside.nodes[likely[:_OUTSIDE_SHOWN]].tolist():
            best = citing_sentences(citances_of(self._database, [node])[node]).best(wanted)
            works.append(missing_work(self._database, node, (best[1],) if best else ()))
        return tuple(works)

    def _load_pools(self, node: int) -> tuple[Quotable, Quotable]:
        citances = citances_of(self._database, [node])[node]
        return own_sentences(
            load_heads(self._database, [node])[node], load_text(self._database, node)
        ), citing_sentences(citances)


def _telling_terms(retrieval: Retrieval) -> Wanted:
    words = retrieval.need.words
    weights = (words.weights[View.CONTEXT] + 0.5 * words.weights[View.NEAR]) * retrieval.matches[Field.HEAD].rarity
    return Wanted.of(dict(zip(words.terms.tolist(), weights.tolist(), strict=True)), retrieval.need.text)


def _context(passage: Passage, pieces: Sequence[Piece]) -> tuple[str, ...]:
    heaviest = max((piece.weight for piece in pieces), default=0)
    used = sorted({piece.sentence for piece in pieces if piece.weight >= heaviest / 2})
    return tuple(passage.sentences[at].text for at in used)
