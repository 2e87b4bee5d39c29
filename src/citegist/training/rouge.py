"""ROUGE as Google's rouge-score computes it: stemmed F1, and ROUGE-L at summary level."""

from collections.abc import Sequence
from functools import cache

from nltk.stem.porter import PorterStemmer
from rouge_score import rouge_scorer, tokenize


class _Tokenizer:
    """The stock one, with each word stemmed once."""

    def __init__(self) -> None:
        self.stem = cache(PorterStemmer().stem)

    def tokenize(self, text: str) -> list[str]:
        return list(tokenize.tokenize(text, self))


_scorer = rouge_scorer.RougeScorer(["rouge1", "rouge2", "rougeLsum"], tokenizer=_Tokenizer())


def rouge(abstract: Sequence[str], summary: Sequence[str]) -> list[float]:
    """ROUGE-1, ROUGE-2 and ROUGE-L, from 0 to 100."""
    return [100 * score.fmeasure for score in _scorer.score("\n".join(abstract), "\n".join(summary)).values()]
