"""What a paper says of each work that it cites: the clauses that go into that work's citation profile."""

from collections import defaultdict
from functools import cache

from citegist.contexts.passage import Passage, Sentence
from citegist.contexts.selected import REACH, select
from citegist.paper import Citation, Paper
from citegist.text.sentences import Span

Contexts = dict[tuple[int | None, int, int], str]
"""By reference, section and sentence."""

_SHARE_OF_HEAVIEST = 0.6


def passages_of(paper: Paper, reach: int = REACH) -> dict[tuple[int, int, int], tuple[Passage, list[Citation]]]:
    """The passage around each marker, by section, sentence and marker, with the citations that the marker makes."""
    spans: dict[tuple[int, int], list[Span]] = defaultdict(list)
    for citation in paper.citations:
        spans[citation.section, citation.sentence].append((citation.start, citation.end))

    @cache
    def sentence(section: int, at: int) -> Sentence:
        return Sentence.of(paper.sections[section].sentences[at], spans.get((section, at), ()))

    passages: dict[tuple[int, int, int], tuple[Passage, list[Citation]]] = {}
    for citation in paper.citations:
        number, at = citation.section, citation.sentence
        place = number, at, sentence(number, at).marker_at(citation.start)
        if place not in passages:
            section = paper.sections[number]
            first, last = max(0, at - reach), min(len(section.sentences), at + reach + 1)
            opens = max((start for start in section.paragraph_starts if start <= at), default=0)
            closes = min((start for start in section.paragraph_starts if start > at), default=last)
            near = tuple(sentence(number, other) for other in range(first, last))
            passages[place] = Passage(near, at - first, place[2], range(opens - first, closes - first)), []
        passages[place][1].append(citation)
    return passages


def citation_contexts(paper: Paper) -> Contexts:
    """One for each sentence and reference."""
    if not paper.citations:
        return {}
    found = list(passages_of(paper).values())
    contexts: Contexts = {}
    for (_, citations), pieces in zip(found, select([passage for passage, _ in found]), strict=True):
        least = _SHARE_OF_HEAVIEST * max((piece.weight for piece in pieces), default=0)
        context = " ".join(piece.text for piece in pieces if piece.weight >= least)
        for citation in citations:
            contexts.setdefault((citation.reference, citation.section, citation.sentence), context)
    return contexts
