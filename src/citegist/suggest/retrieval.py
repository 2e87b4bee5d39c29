"""The first stage: every paper scored by words and by vectors, and the best kept as candidates."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from citegist.encoding.encoder import Array, unit
from citegist.index.fields import Field
from citegist.index.index import Index, Matches
from citegist.index.segment import Integers
from citegist.suggest.need import Bag, Need, View

# Fields that are scored together, each with its weight, and the group's weight.
_GROUPS = (
    ({Field.HEAD: 1.0, Field.TITLE: 0.25, Field.AUTHORS: 1.0, Field.HEAD_PAIRS: 0.25}, 1.0),
    ({Field.BODY: 1.0, Field.BODY_PAIRS: 0.4}, 1.0),
    ({Field.PROFILE: 1.0, Field.PROFILE_PAIRS: 0.5}, 1.2),
)
# By View.
_VIEW_WEIGHTS = np.array([1.0, 0.1, 0.3, 0.1, 0.2], np.float32)
_VECTORS, _STANDING, _CITERS = 1.1, 0.06, 0.12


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
    def is_cited(self) -> NDArray[np.bool_]:
        """For each paper of the index."""
        return np.isin(self.index.nodes, list(self.cited))

    def lexical(self, field: Field, view: View = View.CONTEXT) -> Array:
        return self.matches[field].scores(self.bag(field).weights[view], self.index.size)

    def bm25(self) -> Array:
        """On the full text, or the title and abstract where that is all there is. The context paper's retriever."""
        return np.where(self.index.lengths[Field.BODY] > 0, self.lexical(Field.BODY), self.lexical(Field.HEAD))

    @cached_property
    def hybrid(self) -> Array:
        """A fixed blend of the words, each group of fields as a share of its best, the vectors and two priors."""
        index, views = self.index, _VIEW_WEIGHTS
        scores: Array = _VECTORS * (index.vectors @ unit(views[: View.NAMES] @ self.need.vectors))
        scores += _STANDING * index.standing + _CITERS * np.log1p(index.citer_counts, dtype=np.float32)
        for fields, weight in _GROUPS:
            group = np.zeros(index.size, np.float32)
            for field in (field for field in fields if len(self.matches[field].papers)):
                bag = self.bag(field).weights
                blend = bag[View.NAMES] if field == Field.AUTHORS else views[: len(bag)] @ bag
                group += self.matches[field].scores(fields[field] * blend, index.size)
            scores += weight / max(float(group.max()), 1e-6) * group
        return scores


def best_places(scores: Array, allowed: NDArray[np.bool_], count: int) -> Integers:
    places = np.flatnonzero(allowed)
    if len(places) > count:
        places = np.sort(places[np.argpartition(-scores[places], count)[:count]])
    return places[np.argsort(-scores[places], kind="stable")]
