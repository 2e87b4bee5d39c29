"""Answering queries against one state of the library."""

import logging
from functools import lru_cache

import numpy as np

from citegist.encoding.encoder import Array, Encoder
from citegist.errors import InvalidArgument, ModelUnavailable
from citegist.graph.neighbours import citances_of
from citegist.index.fields import Field
from citegist.index.index import Index
from citegist.index.vectors import PaperVectors
from citegist.paper import Paper
from citegist.progress import Progress
from citegist.store.database import Database
from citegist.store.papers import find_node, load_heads, load_paper
from citegist.suggest.evidence import Quotable, citing_sentences, evidence, own_sentences
from citegist.suggest.passage import Passage
from citegist.suggest.query import Answer, Query, Suggestion
from citegist.text.terms import terms

METHODS = ("hybrid",)
_ENCODED_UNASKED = 3000
_FIELD_WEIGHTS = {Field.HEAD: 0.6, Field.BODY: 1.0, Field.PROFILE: 1.0, Field.AUTHORS: 0.2}

log = logging.getLogger(__name__)


class Suggester:
    def __init__(self, database: Database, encoder: Encoder, progress: Progress) -> None:
        self._database = database
        self._encoder = encoder
        self.index = Index(database, "papers", progress)
        self._vectors = self._paper_vectors(progress)
        self._pools = lru_cache(2000)(self._load_pools)

    def suggest(self, query: Query, top: int, method: str) -> Answer:
        if method not in METHODS:
            raise InvalidArgument(f"There is no suggestion method {method!r}. Choose one of: {', '.join(METHODS)}.")
        index, passage = self.index, Passage.of(query.text)
        if not index.size:
            return Answer(suggestions=())
        wanted: dict[int, float] = {}
        for text, weight in ((query.title or "", 0.3), (passage.window(2, 0), 0.3), (passage.sentence, 1.0)):
            wanted |= dict.fromkeys(terms(text).tolist(), weight)
        keys, weights = np.fromiter(wanted, np.uint32), np.fromiter(wanted.values(), np.float32)
        matches = {field: index.matches(field, keys) for field in _FIELD_WEIGHTS}
        scores = 0.5 * _standard(np.log1p(index.citer_counts).astype(np.float32))
        for field, weight in _FIELD_WEIGHTS.items():
            scores += weight * _standard(matches[field].scores(weights, index.size))
        if self._vectors is not None:
            scores += _standard(self._vectors @ self._encoder.encode([passage.sentence])[0])
        excluded = [find_node(self._database, name) or 0 for name in query.exclude]
        places = np.flatnonzero(~np.isin(index.nodes, excluded))
        best = places[np.argsort(-scores[places], kind="stable")[:top]]
        heads = load_heads(self._database, index.nodes[best].tolist())
        telling = dict(zip(wanted, (weights * matches[Field.HEAD].rarity).tolist(), strict=True))
        return Answer(
            suggestions=tuple(
                self._suggestion(node, heads[node], float(score), telling)
                for node, score in zip(index.nodes[best].tolist(), scores[best], strict=True)
            )
        )

    def _suggestion(self, node: int, paper: Paper, score: float, wanted: dict[int, float]) -> Suggestion:
        return Suggestion(
            id=paper.id,
            aliases=paper.aliases,
            title=paper.title,
            authors=paper.authors,
            year=paper.year,
            score=round(score, 4),
            evidence=evidence(paper, self._pools(node), wanted),
        )

    def _load_pools(self, node: int) -> tuple[Quotable, Quotable]:
        citances = citances_of(self._database, [node])[node]
        return own_sentences(load_paper(self._database, node)), citing_sentences(citances)

    def _paper_vectors(self, progress: Progress) -> Array | None:
        try:
            vectors = PaperVectors(self.index, self._encoder)
            if vectors.missing > _ENCODED_UNASKED or not self.index.size:
                return None
            vectors.complete(self._database, progress)
        except ModelUnavailable as error:
            log.warning("%s Until then, suggestions match words only.", error)
            return None
        return vectors.matrix()


def _standard(scores: Array) -> Array:
    standard: Array = (scores - scores.mean()) / (scores.std() + 1e-6)
    return standard
