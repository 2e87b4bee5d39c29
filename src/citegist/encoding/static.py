"""Static vectors: a table of word pieces distilled from the encoder. A text is the sum of its pieces."""

import hashlib
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from anyascii import anyascii
from tokenizers.models import WordPiece

from citegist.encoding.encoder import Array, unit
from citegist.text.terms import Memo, words
from citegist.weights import Weights, load_weights

VERSION = 1
_MOST_WORDS = 400


def piece_splitter(vocabulary: Sequence[str]) -> Callable[[str], list[int]]:
    model = WordPiece({piece: row for row, piece in enumerate(vocabulary)}, unk_token="[UNK]")
    pieces = Memo(lambda word: [token.id for token in model.tokenize(anyascii(word).lower())]).__getitem__
    return lambda text: list(chain.from_iterable(map(pieces, words(text)[:_MOST_WORDS])))


class StaticEncoder:
    def __init__(self, weights: Weights) -> None:
        self._table, self._scales = weights.arrays["table"], weights.arrays["scales"]
        self._split = piece_splitter(weights.arrays["vocabulary"].tobytes().decode().split("\n"))
        self._name = f"static:{hashlib.sha256(self._scales.tobytes()).hexdigest()[:16]}"

    @property
    def name(self) -> str:
        return self._name

    def sums(self, texts: Sequence[str]) -> Array:
        """Not scaled to length one, so that the vectors of a text's parts can be weighted and added."""
        sums = np.empty((len(texts), self._table.shape[1]), np.float32)
        for row, text in enumerate(texts):
            pieces = np.array(self._split(text), np.intp)
            sums[row] = self._scales[pieces] @ self._table[pieces].astype(np.float32)
        return sums

    def encode(self, texts: Sequence[str]) -> Array:
        return unit(self.sums(texts))


@lru_cache(1)
def static_encoder() -> StaticEncoder:
    return StaticEncoder(load_weights("static", VERSION))
