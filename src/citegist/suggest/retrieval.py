"""The first stage: every paper scored by words and by vectors, and the best kept as candidates."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from citegist.encoding.encoder import Array
from citegist.index.fields import Field
from citegist.index.index import Index, Matches
from citegist.index.segment import Integers
from citegist.suggest.need import Bag, Need, View

_FIELD_WEIGHTS = {
    Field.TITLE: 0.3,
    Field.HEAD: 0.6,
    Field.BODY: 0.8,
    Field.PROFILE: 1.0,
    Field.AUTHORS: 0.3,
    Field.HEAD_PAIRS: 0.25,
    Field.BODY_PAIRS: 0.25,
    Field.PROFILE_PAIRS: 0.4,
}


@dataclass(frozen=True)
class Retrieval:
    """One query against one index. `cited` are the nodes that the draft already cites."""

    index: Index
    need: Need
    cited: Collection[int] = ()

    def bag(self, field: Field) -> Bag:
        return self.need.pairs if field.paired else self.need.words

    @cached_property
    def matches(self) -> list[Matches]:
        """By field."""
        return [self.index.matches(field, self.bag(field).terms) for field in Field]

    @cached_property
    def similarity(self) -> Array:
        """To the context and, less, to the rest of the text."""
        context, near, topic, draft = self.need.vectors
        return self.index.vectors @ (context + 0.3 * near + 0.3 * topic + 0.3 * draft)

    def lexical(self, field: Field, view: View = View.CONTEXT) -> Array:
        return self.matches[field].scores(self.bag(field).weights[view], self.index.size)

    def bm25(self) -> Array:
        """On the full text, or the title and abstract where that is all there is. The context paper's retriever."""
        return np.where(self.index.lengths[Field.BODY] > 0, self.lexical(Field.BODY), self.lexical(Field.HEAD))

    @cached_property
    def hybrid(self) -> Array:
        """A fixed blend of every field, the vectors and the number of citers, each as a share of its best."""
        scores = 1.2 * _share(self.similarity - self.similarity.mean()) + 0.3 * _share(
            np.log1p(self.index.citer_counts)
        )
        for field, weight in _FIELD_WEIGHTS.items():
            views = self.bag(field).weights
            blend = views[View.NAMES] if field == Field.AUTHORS else views[View.CONTEXT] + 0.5 * views[View.NEAR]
            if not field.paired and field != Field.AUTHORS:
                blend = blend + 0.15 * views[View.DRAFT]
            if len(self.matches[field].papers):
                scores += weight * _share(self.matches[field].scores(blend, self.index.size))
        return scores


def best_places(scores: Array, allowed: NDArray[np.bool_], count: int) -> Integers:
    places = np.flatnonzero(allowed)
    if len(places) > count:
        places = np.sort(places[np.argpartition(-scores[places], count)[:count]])
    return places[np.argsort(-scores[places], kind="stable")]


def _share(scores: NDArray[np.floating]) -> Array:
    return (scores / max(float(scores.max()), 1e-6)).astype(np.float32)
