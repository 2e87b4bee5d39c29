"""Labels from an abstract: how much of it a sentence covers, and the greedy ROUGE oracle."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from citegist.text.terms import stem, words

Grams = tuple[Counter[object], Counter[object]]


def grams(sentences: Iterable[str]) -> Grams:
    """Stemmed words, and pairs of them."""
    stems = [list(map(stem, words(sentence))) for sentence in sentences]
    return Counter(word for own in stems for word in own), Counter(pair for own in stems for pair in pairwise(own))


def hits(found: Counter[object], wanted: Counter[object]) -> int:
    return sum(min(count, wanted[gram]) for gram, count in found.items() if gram in wanted)


def greedy_oracle(sentences: Sequence[str], abstract: Sequence[str], limit: int) -> list[int]:
    """Add the sentence that most raises ROUGE-1 plus ROUGE-2 F1, within `limit` words, until none does."""
    left, own = list(grams(abstract)), [grams([sentence]) for sentence in sentences]
    sizes, matched = [wanted.total() for wanted in left], [0, 0]
    chosen: list[int] = []

    def merit(at: int) -> float:
        return sum((matched[n] + hits(own[at][n], left[n])) / max(sizes[n] + own[at][n].total(), 1) for n in (0, 1))

    best = 0.0
    while fitting := [at for at, text in enumerate(sentences) if at not in chosen and len(text.split()) <= limit]:
        value, at = max((merit(at), -at) for at in fitting)
        if value <= best:
            break
        best, limit = value, limit - len(sentences[-at].split())
        chosen.append(-at)
        for n in (0, 1):
            matched[n] += hits(own[-at][n], left[n])
            sizes[n] += own[-at][n].total()
            left[n] -= own[-at][n]
    return sorted(chosen)
