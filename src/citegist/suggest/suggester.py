"""Answering queries against one state of the library."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from citegist.contexts.methods import DEFAULT_CONTEXT, chooser
from citegist.contexts.passage import Passage
from citegist.contexts.selected import Piece
from citegist.encoding.encoder import Array, Encoder
from citegist.errors import InvalidArgument
from citegist.explore.connections import Missing, missing_work
from citegist.explore.search import parse_years
from citegist.graph.neighbours import citances_of
from citegist.index.fields import Field
from citegist.index.index import Index
from citegist.index.vectors import PaperVectors
from citegist.progress import Progress
from citegist.store.database import Database
from citegist.store.papers import find_nodes, load_heads, load_paper
from citegist.suggest import ranker
from citegist.suggest.evidence import Quotable, citing_sentences, evidence, own_sentences
from citegist.suggest.need import Need, View
from citegist.suggest.query import Answer, Query, Suggestion
from citegist.suggest.retrieval import Retrieval, best_places
from citegist.weights import load_weights

DEFAULT_METHOD = "ranker"
METHODS = (DEFAULT_METHOD, "hybrid", "bm25", "dense")

_OUTSIDE_SHOWN = 3
_OUTSIDE_CHANCE = 0.1

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Approach:
    """How a query is to be answered."""

    top: int
    method: str = DEFAULT_METHOD
    context: str = DEFAULT_CONTEXT
    weights: Path | None = None

    def __post_init__(self) -> None:
        chooser(self.context)
        if self.method not in METHODS:
            raise InvalidArgument(
                f"There is no suggestion method {self.method!r}. Choose one of: {', '.join(METHODS)}."
            )


class Suggester:
    def __init__(self, database: Database, encoder: Encoder, progress: Progress) -> None:
        self._database = database
        self._encoder = encoder
        with database.reading():
            self.index = Index.open(database, "papers", progress)
            self._outside = Index.open(database, "outside", progress)
        self._pools = lru_cache(2000)(self._load_pools)

    def suggest(self, query: Query, approach: Approach) -> Answer:
        passage = Passage.of(query.text)
        pieces = chooser(approach.context)(passage, query.annotated)
        need = Need.of(passage, pieces, query.title, query.abstract)
        if not self.index.size:
            return Answer()
        retrieval = Retrieval(self.index, need, find_nodes(self._database, query.cited))
        ranked = self.rank(retrieval, self._allowed(self.index, query), approach)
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
        fits = bool(nodes and need.text) and (ranked.probabilities is None or ranked.fit >= self._least_fit(approach))
        outside = self._outside_works(need, query, approach) if approach.method == DEFAULT_METHOD else ()
        return Answer(fits=fits, suggestions=suggestions, outside=outside, context=_context(passage, pieces))

    def rank(self, retrieval: Retrieval, allowed: NDArray[np.bool_], approach: Approach) -> ranker.Ranked:
        if approach.method == DEFAULT_METHOD:
            return ranker.rank(
                retrieval, allowed, load_weights("ranker", ranker.VERSION, approach.weights), approach.top
            )
        if approach.method == "dense":
            scores = self._dense(retrieval.need)
        else:
            scores = retrieval.bm25() if approach.method == "bm25" else retrieval.hybrid
        places = best_places(scores, allowed, approach.top)
        return ranker.Ranked(places, scores[places])

    def encode(self, progress: Progress) -> None:
        PaperVectors(self.index, self._encoder).complete(self._database, progress)
        self.__dict__.pop("_encoded", None)

    def _dense(self, need: Need) -> Array:
        if self._encoded is None:
            static: Array = self.index.vectors @ need.vectors[View.CONTEXT]
            return static
        cosines: Array = self._encoded @ self._encoder.encode([need.text])[0]
        return cosines

    @cached_property
    def _encoded(self) -> Array | None:
        vectors = PaperVectors(self.index, self._encoder)
        if vectors.missing:
            log.warning(
                "%s papers have no vector from the encoder, so static vectors stand in. Run `citegist encode`.",
                f"{vectors.missing:,}",
            )
        return None if vectors.missing else vectors.matrix()

    def _least_fit(self, approach: Approach) -> float:
        return float(load_weights("ranker", ranker.VERSION, approach.weights).settings["least_fit"])

    def _allowed(self, index: Index, query: Query) -> NDArray[np.bool_]:
        allowed = np.ones(index.size, bool)
        if query.exclude:
            allowed &= ~np.isin(index.nodes, find_nodes(self._database, query.exclude))
        if query.year is not None:
            first, last = parse_years(query.year)
            allowed &= (index.years >= first) & (index.years <= last)
        return allowed

    def _outside_works(self, need: Need, query: Query, approach: Approach) -> tuple[Missing, ...]:
        if not (self._outside.size and need.text):
            return ()
        retrieval = Retrieval(self._outside, need)
        ranked = self.rank(retrieval, self._allowed(self._outside, query), approach)
        likely = ranked.places[ranked.probabilities >= _OUTSIDE_CHANCE] if ranked.probabilities is not None else []
        works, wanted = [], _telling_terms(retrieval)
        for node in self._outside.nodes[likely[:_OUTSIDE_SHOWN]].tolist():
            best = citing_sentences(citances_of(self._database, [node])[node]).best(wanted)
            works.append(missing_work(self._database, node, (best[1],) if best else ()))
        return tuple(works)

    def _load_pools(self, node: int) -> tuple[Quotable, Quotable]:
        citances = citances_of(self._database, [node])[node]
        return own_sentences(load_paper(self._database, node)), citing_sentences(citances)


def _telling_terms(retrieval: Retrieval) -> dict[int, float]:
    words = retrieval.need.words
    weights = (words.weights[View.CONTEXT] + 0.5 * words.weights[View.NEAR]) * retrieval.matches[Field.HEAD].rarity
    return {term: weight for term, weight in zip(words.terms.tolist(), weights.tolist(), strict=True) if weight}


def _context(passage: Passage, pieces: Sequence[Piece]) -> tuple[str, ...]:
    heaviest = max((piece.weight for piece in pieces), default=0)
    used = sorted({piece.sentence for piece in pieces if piece.weight >= heaviest / 2})
    return tuple(passage.sentences[at].text for at in used)
