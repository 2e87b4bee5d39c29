"""The pairs of neighbouring words in a shortlist, and what tells whether an abstract would have one."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from citegist.encoding.encoder import Array
from citegist.summarize.document import Document
from citegist.summarize.gist.sentences import closing_sentences
from citegist.summarize.gist.tokens import Integers, Tokens, word_keys
from citegist.summarize.outline import Role
from citegist.text.terms import Terms


def pair_keys(keys: Terms) -> NDArray[np.uint64]:
    return keys[:-1].astype(np.uint64) << np.uint64(32) | keys[1:]


class Pairs:
    """Occurrence `i`, anywhere in the document, is the pair `keys[ids[i]]` in the sentence `owners[i]`."""

    def __init__(self, tokens: Tokens, places: Integers) -> None:
        inside = np.diff(tokens.owners) == 0
        everywhere, owners = pair_keys(tokens.vocabulary[tokens.ids])[inside], tokens.owners[1:][inside]
        self.keys = np.unique(everywhere[np.isin(owners, places)])
        listed = np.isin(everywhere, self.keys)
        self.ids, self.owners = np.searchsorted(self.keys, everywhere[listed]), owners[listed]
        self._tokens, self._places = tokens, places

    def count(self, sentence_values: ArrayLike) -> Array:
        return np.bincount(self.ids, np.asarray(sentence_values)[self.owners], len(self.keys)).astype(np.float32)

    def per_sentence(self, pair_values: Array) -> Array:
        """For each shortlisted sentence."""
        return np.bincount(self.owners, pair_values[self.ids], len(self._tokens.lengths))[self._places].astype(
            np.float32
        )

    def features(
        self, document: Document, scores: Array, words: Terms, about: dict[str, Array]
    ) -> dict[str, ArrayLike]:
        """`about` holds features of the `words`, which each pair gets for both of its own."""
        roles, ranks = np.array(document.roles), np.full(len(scores), len(self._places))
        ranks[self._places] = np.arange(len(self._places))
        best = np.full(len(self.keys), len(self._places))
        np.minimum.at(best, self.ids, ranks[self.owners])
        first, second = (
            np.searchsorted(words, half) for half in (self.keys >> np.uint64(32), self.keys & np.uint64(2**32 - 1))
        )
        count, weights = self.count(np.ones(len(scores))), np.maximum(scores, 0) ** 2 * (ranks < len(self._places))
        said = " ".join(citance.context for citance in document.citances[:150])
        return {
            "count": count,
            "bond": count / np.minimum(about["sentences"][first], about["sentences"][second]),
            "opening": self.count(roles == Role.INTRODUCTION),
            "closing": self.count(closing_sentences(document)),
            "listed": self.count(ranks < len(self._places)),
            "top": self.count(ranks < 8),
            "weighed": self.count(weights) / (weights.sum() + 1e-6),
            "best": scores[self._places[best]],
            "best_rank": best,
            "title": np.isin(self.keys, pair_keys(word_keys(document.title))),
            "heading": np.isin(self.keys, pair_keys(word_keys(" ".join(document.headings)))),
            "citing": np.isin(self.keys, pair_keys(word_keys(said))) if said else np.nan,
            "least": np.minimum(about["expected"][first], about["expected"][second]),
            **{f"{name}_{n}": values[at] for name, values in about.items() for n, at in enumerate((first, second))},
        }
