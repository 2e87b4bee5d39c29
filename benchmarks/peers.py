"""The peers that the benchmarks run beside citegist, and what they share."""

import time
from collections.abc import Callable, Sequence

import bm25s
import numpy as np
import Stemmer

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


class Bm25s:
    def __init__(self, texts: Sequence[str]) -> None:
        self._stemmer = Stemmer.Stemmer("english")
        self.index = bm25s.BM25()
        self.index.index(self._tokens(texts), show_progress=False)
        self.size = len(texts)

    def scores(self, query: str) -> np.ndarray:
        [tokens] = self._tokens([query], return_ids=False)
        return self.index.get_scores(tokens) if tokens else np.zeros(self.size)

    def _tokens(self, texts: Sequence[str], return_ids: bool = True):
        return bm25s.tokenize(list(texts), stemmer=self._stemmer, return_ids=return_ids, show_progress=False)


def sumy_textrank(sentences: Sequence[str]) -> None:
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer as SumyStemmer
    from sumy.summarizers.text_rank import TextRankSummarizer
    from sumy.utils import get_stop_words

    class Words:
        to_words = staticmethod(str.split)

    summarizer = TextRankSummarizer(SumyStemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    summarizer(ObjectDocumentModel([Paragraph([Sentence(text, Words()) for text in sentences])]), 5)
