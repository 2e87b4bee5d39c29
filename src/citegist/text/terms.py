"""The words of a text in the form that is matched: plain, stemmed, and as numbers."""

import re
import threading
import zlib
from collections.abc import Callable
from typing import TypeVar

import numpy as np
import Stemmer
from anyascii import anyascii
from numpy.typing import NDArray

from citegist.text.stopwords import STOPWORDS

Terms = NDArray[np.uint32]
T = TypeVar("T")

WORD = re.compile(r"[^\W_]+")
_MEMO_SIZE = 400_000
_stemmer = Stemmer.Stemmer("english", 0)
_stemming = threading.Lock()


class Memo(dict[str, T]):
    """A function of a word, remembered. Looking words up with `map` keeps the loop in C."""

    def __init__(self, function: Callable[[str], T]) -> None:
        self._function = function

    def __missing__(self, word: str) -> T:
        if len(self) > _MEMO_SIZE:
            self.clear()
        value = self[word] = self._function(word)
        return value


def _stem(word: str) -> str:
    with _stemming:
        return str(_stemmer.stemWord(anyascii(word).lower()))


def _term(word: str) -> int:
    return 0 if word in STOPWORDS else zlib.crc32(_stem(word).encode())


stem = Memo(_stem).__getitem__
_terms = Memo(_term).__getitem__


def words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def terms(text: str) -> Terms:
    """A number for each word that is not a stop word, in order."""
    found = np.fromiter(map(_terms, words(text)), np.uint32)
    content: Terms = found[found != 0]
    return content


def pairs(sequence: Terms) -> Terms:
    """A number for each two terms in a row."""
    return sequence[:-1] * np.uint32(0x9E3779B1) + sequence[1:]
