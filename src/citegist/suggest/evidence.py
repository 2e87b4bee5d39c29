"""The sentences that show why a paper is suggested."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from citegist.encoding.encoder import Array
from citegist.graph.neighbours import Citance
from citegist.paper import Paper, Quote
from citegist.text.markers import find_markers
from citegist.text.prose import is_prose
from citegist.text.terms import Terms, terms

# An abstract says what the paper itself did; a sentence of the body may be about anything.
_ABSTRACT_WEIGHT = 1.4
_CITING_OTHERS_WEIGHT = 0.5
_CHECKED = 12


@dataclass(frozen=True, slots=True)
class Quotable:
    """Sentences, with the distinct terms of all of them in one array."""

    quotes: Sequence[Quote]
    terms: Terms
    owners: Terms
    weights: Array

    @classmethod
    def of(cls, quotes: Sequence[Quote], texts: Sequence[str], weights: Sequence[float]) -> "Quotable":
        found = [set(terms(text).tolist()) for text in texts]
        sizes = np.array([len(own) for own in found], np.intp)
        flat = np.array([term for own in found for term in own], np.uint32)
        owners = np.repeat(np.arange(len(found), dtype=np.uint32), sizes)
        return cls(quotes, flat, owners, np.array(weights / np.sqrt(sizes + 20), np.float32))

    def best(self, wanted: Mapping[int, float]) -> tuple[float, Quote] | None:
        """The readable sentence that has the most of the wanted terms, by their weights."""
        hits = np.flatnonzero(np.isin(self.terms, np.fromiter(wanted, np.uint32), kind="sort"))
        values = [wanted[term] for term in self.terms[hits].tolist()]
        scores = np.bincount(self.owners[hits], values, len(self.quotes)) * self.weights
        top = [at for at in np.argsort(-scores, kind="stable")[:_CHECKED] if scores[at] > 0]
        for at in top:
            if is_prose(self.quotes[at].text):
                return float(scores[at]), self.quotes[at]
        return None


def own_sentences(paper: Paper) -> Quotable:
    quotes = [Quote(text, paper.id) for text in paper.abstract]
    weights = [_ABSTRACT_WEIGHT] * len(quotes)
    citing = {(citation.section, citation.sentence) for citation in paper.citations}
    for number, section in enumerate(paper.sections):
        for at, text in enumerate(section.sentences):
            quotes.append(Quote(text, paper.id, section.page_of(at)))
            cites = (number, at) in citing or ("(" in text and find_markers(text))
            weights.append(_CITING_OTHERS_WEIGHT if cites else 1.0)
    return Quotable.of(quotes, [quote.text for quote in quotes], weights)


def citing_sentences(citances: Sequence[Citance]) -> Quotable:
    return Quotable.of([c.quote for c in citances], [c.context for c in citances], [1.0] * len(citances))


def evidence(paper: Paper, pools: Sequence[Quotable], wanted: Mapping[int, float]) -> tuple[Quote, ...]:
    """The best of each pool, the better first. With no match, how the paper introduces itself."""
    found = sorted(filter(None, (pool.best(wanted) for pool in pools)), key=lambda best: -best[0])
    opening = [Quote(text, paper.id) for text in (*paper.abstract, paper.title) if text][:1]
    return tuple([quote for _, quote in found] or opening)
