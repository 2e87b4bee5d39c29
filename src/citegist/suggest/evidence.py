"""The sentences that show why a paper is suggested."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt

from rapidfuzz.distance import Prefix

from citegist.graph.neighbours import Citance
from citegist.paper import Paper, Quote
from citegist.text.markers import find_markers
from citegist.text.prose import is_prose
from citegist.text.terms import stem, terms, words

# An abstract says what the paper itself did; a sentence of the body may be about anything.
_ABSTRACT_WEIGHT = 1.4
_CITING_OTHERS_WEIGHT = 0.5
_SKIMMED_FOR = 10
_CHECKED = 8


@dataclass(frozen=True, slots=True)
class Wanted:
    """A query's terms with their weights, and the beginnings of its most telling words."""

    terms: Mapping[int, float]
    beginnings: Sequence[tuple[str, float]]

    @classmethod
    def of(cls, weights: Mapping[int, float], text: str) -> "Wanted":
        # A plain search for "pars" finds "parsing" and "parser".
        found = {
            word[: Prefix.similarity(word, stem(word))] or word: weights.get(term, 0)
            for word in dict.fromkeys(words(text))
            for term in terms(word).tolist()
        }
        return cls(weights, sorted(found.items(), key=lambda item: (-item[1], item[0]))[:_SKIMMED_FOR])


@dataclass(frozen=True, slots=True)
class Quotable:
    """Quotes, the lower-case text by which each is matched, and its weight. A paper's `own` may speak of others."""

    quotes: Sequence[Quote]
    texts: Sequence[str]
    weights: Sequence[float]
    own: bool

    def best(self, wanted: Wanted) -> tuple[float, Quote] | None:
        """Splitting a whole paper into terms is slow, so it is skimmed first, and only the best are split."""
        skimmed = [0.0] * len(self.texts)
        for beginning, weight in wanted.beginnings:
            for at in [at for at, text in enumerate(self.texts) if beginning in text]:
                skimmed[at] += weight * self.weights[at] / sqrt(len(self.texts[at]) + 200)
        likely = sorted(range(len(skimmed)), key=lambda at: -skimmed[at])[:_CHECKED]
        scored = sorted(((self._score(at, wanted), at) for at in likely if skimmed[at]), key=lambda found: -found[0])
        return next(
            ((score, self.quotes[at]) for score, at in scored if score and is_prose(self.quotes[at].text)), None
        )

    def _score(self, at: int, wanted: Wanted) -> float:
        own = set(terms(self.texts[at]).tolist())
        weight = self.weights[at] * (_CITING_OTHERS_WEIGHT if self.own and find_markers(self.quotes[at].text) else 1)
        return weight * sum(wanted.terms.get(term, 0) for term in own) / sqrt(len(own) + 20)


def own_sentences(head: Paper, body: Paper) -> Quotable:
    quotes = [Quote(text, head.id) for text in head.abstract]
    quotes += [
        Quote(text, head.id, part.page_of(at)) for part in body.sections for at, text in enumerate(part.sentences)
    ]
    weights = [_ABSTRACT_WEIGHT] * len(head.abstract) + [1.0] * (len(quotes) - len(head.abstract))
    return Quotable(quotes, [quote.text.lower() for quote in quotes], weights, own=True)


def citing_sentences(citances: Sequence[Citance]) -> Quotable:
    return Quotable(
        [c.quote for c in citances], [c.context.lower() for c in citances], [1.0] * len(citances), own=False
    )


def evidence(paper: Paper, pools: Sequence[Quotable], wanted: Wanted) -> tuple[Quote, ...]:
    """The best of each pool, the better first. With no match, how the paper introduces itself."""
    found = sorted(filter(None, (pool.best(wanted) for pool in pools)), key=lambda best: -best[0])
    opening = [Quote(text, paper.id) for text in (*paper.abstract, paper.title) if text][:1]
    return tuple([quote for _, quote in found] or opening)
