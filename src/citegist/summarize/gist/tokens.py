"""A document's words as arrays, so that features are sums over them."""

import zlib
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike, NDArray

from citegist.encoding.encoder import Array
from citegist.summarize.document import Document
from citegist.text.stopwords import STOPWORDS
from citegist.text.terms import Memo, Terms, stem, words

Integers = NDArray[np.intp]

_key = Memo(lambda word: zlib.crc32(stem(word).encode())).__getitem__
_STOP_KEYS = np.array(sorted(map(_key, STOPWORDS)), np.uint32)


def word_keys(text: str) -> Terms:
    """A number for each word's stem, stop words too."""
    return np.fromiter(map(_key, words(text)), np.uint32)


@dataclass(frozen=True)
class Tokens:
    """Token `i` is the word `vocabulary[ids[i]]`, in the sentence `owners[i]`."""

    vocabulary: Terms
    ids: Integers
    owners: Integers
    lengths: Integers

    @classmethod
    def of(cls, document: Document) -> "Tokens":
        split = list(map(words, document.texts))
        vocabulary, ids = np.unique(np.fromiter(map(_key, chain(*split)), np.uint32), return_inverse=True)
        lengths = np.array(list(map(len, split)), np.intp)
        return cls(vocabulary, ids, np.repeat(np.arange(len(split)), lengths), lengths)

    @cached_property
    def is_content(self) -> NDArray[np.bool_]:
        return ~np.isin(self.vocabulary, _STOP_KEYS)

    @cached_property
    def distinct(self) -> tuple[Integers, Integers]:
        """Each sentence with each of its words, once."""
        return np.divmod(np.unique(self.owners * (len(self.vocabulary) + 1) + self.ids), len(self.vocabulary) + 1)

    def per_sentence(self, word_values: ArrayLike) -> Array:
        """The sum over each sentence's distinct words."""
        owners, ids = self.distinct
        return np.bincount(owners, np.asarray(word_values)[ids], len(self.lengths)).astype(np.float32)

    def per_word(self, sentence_values: ArrayLike) -> Array:
        """The sum over the sentences that have each word."""
        owners, ids = self.distinct
        return np.bincount(ids, np.asarray(sentence_values)[owners], len(self.vocabulary)).astype(np.float32)

    def having(self, text: str) -> NDArray[np.bool_]:
        """Which words of the vocabulary the text has."""
        return np.isin(self.vocabulary, word_keys(text))
