"""What training learned of common words. A word that it does not know counts as rare, which suits any field."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citegist.encoding.encoder import Array
from citegist.summarize.gist.tokens import Integers, Tokens
from citegist.text.terms import Terms

BUCKETS = 1 << 16
_RAREST = 5.0


@dataclass(frozen=True)
class Lexicon:
    """`uptake` is how often an abstract has a word that its body has. `general` words belong to no one field."""

    keys: Terms
    rarity: Array
    uptake: Array
    general: NDArray[np.bool_]
    phrase_weights: Array

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "Lexicon":
        return cls(*(arrays[field.name] for field in fields(cls)))

    def rarity_of(self, tokens: Tokens) -> Array:
        return np.asarray(np.minimum(self._of(tokens, self.rarity, _RAREST), _RAREST), np.float32)

    def uptake_of(self, tokens: Tokens) -> Array:
        return self._of(tokens, self.uptake, np.nan)

    def phrases(self, tokens: Tokens) -> tuple[Integers, Integers, Array]:
        """Sentence, bucket and value for each word, pair and opening, with the words of one field masked."""
        keys = np.where(self._of(tokens, self.general, False), tokens.vocabulary, 1).astype(np.uint32)[tokens.ids]
        opens = np.diff(tokens.owners, prepend=-1) != 0
        pairs = np.where(opens, 2, np.roll(keys, 1)).astype(np.uint32) * np.uint32(0x9E3779B1) + keys
        buckets = (np.concatenate([keys, pairs]) * np.uint32(0x85EBCA6B)) >> 16
        owners = np.tile(tokens.owners, 2)
        return owners, buckets.astype(np.intp), (1 / np.sqrt(tokens.lengths[owners])).astype(np.float32)

    def phrase_scores(self, tokens: Tokens) -> Array:
        owners, buckets, values = self.phrases(tokens)
        return np.bincount(owners, self.phrase_weights[buckets] * values, len(tokens.lengths)).astype(np.float32)

    def _of(self, tokens: Tokens, values: NDArray[Any], otherwise: float) -> NDArray[Any]:
        at = np.minimum(np.searchsorted(self.keys, tokens.vocabulary), len(self.keys) - 1)
        return np.where(self.keys[at] == tokens.vocabulary, values[at], otherwise)
