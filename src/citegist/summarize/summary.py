"""A summary, and making one by a named method."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from citegist.encoding.encoder import Encoder
from citegist.errors import InvalidArgument
from citegist.paper import Paper, Quote
from citegist.summarize import baselines, gist, gss, mus
from citegist.summarize.chapters import chapters
from citegist.summarize.document import Document
from citegist.summarize.selection import Budget, Explanation, Ranking, select
from citegist.text.names import byline
from citegist.text.stopwords import STOPWORDS
from citegist.text.terms import words
from citegist.weights import load_weights

DEFAULT_METHOD = "gist"

_UNTRAINED: dict[str, Callable[[Document, Encoder], Ranking]] = {
    "mus": lambda document, encoder: mus.rank(document, encoder, mus.WHOLE_PAPER),
    "mus-paper": lambda document, encoder: mus.rank(document, encoder, mus.AS_PRINTED),
    "hiporank": baselines.hiporank,
    "pacsum": baselines.pacsum,
    "textrank": baselines.textrank,
    "lead": baselines.lead,
}
METHODS = ("gist", "gss", *_UNTRAINED)
# In English prose more than a third of the words are stop words.
_LEAST_ENGLISH = 0.17

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class SummarySentence:
    """`paper.sections[section].sentences[sentence]`, verbatim. Only a book's sentences have a `chapter`.

    When an explanation is asked for, `reasons` says why it was chosen, and `weighed_in` which cited works bore on it.
    """

    text: str
    section: int
    sentence: int
    page: int | None
    heading: str
    score: float
    chapter: str | None = None
    reasons: tuple[str, ...] = ()
    weighed_in: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    """A paper with no body has no `sentences`; it gets its `abstract` and what other papers say of it instead."""

    id: str
    title: str | None
    method: str
    has_body: bool = True
    sentences: tuple[SummarySentence, ...] = ()
    abstract: tuple[str, ...] = ()
    cited_for: tuple[Quote, ...] = ()

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)


@dataclass(frozen=True, slots=True)
class Request:
    """What kind of summary is wanted."""

    budget: Budget
    method: str = DEFAULT_METHOD
    weights: Path | None = None
    explain: bool = False

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InvalidArgument(f"There is no summary method {self.method!r}. Choose one of: {', '.join(METHODS)}.")
        if self.weights and self.method in _UNTRAINED:
            raise InvalidArgument(f"The method {self.method} has no weights. Give --weights with gist or gss.")

    def rank(self, document: Document, encoder: Encoder) -> Ranking:
        if self.method == "gist":
            return gist.rank(document, load_weights("gist", gist.VERSION, self.weights))
        if self.method == "gss":
            return gss.rank(document, encoder, load_weights("gss", gss.VERSION, self.weights))
        return _UNTRAINED[self.method](document, encoder)


def summarize(paper: Paper, document: Document, request: Request, encoder: Encoder) -> Summary:
    if not document.sentences:
        return Summary(id=paper.id, title=paper.title, method=request.method, has_body=False, abstract=paper.abstract)
    sample = words(" ".join(document.texts[:: max(1, len(document.texts) // 40)]))
    if len(" ".join(sample)) > 200 and sum(word in STOPWORDS for word in sample) < _LEAST_ENGLISH * len(sample):
        log.warning("%s does not seem to be in English, which citegist is made for. Its summary may be poor.", paper.id)
    parts = list(chapters(document, request.budget))
    sentences = tuple(
        sentence
        for part, budget in parts or [(document, request.budget)]
        for sentence in _sentences(paper, part, request.rank(part, encoder), budget, request.explain, bool(parts))
    )
    return Summary(id=paper.id, title=paper.title, method=request.method, sentences=sentences)


def _sentences(
    paper: Paper, document: Document, ranking: Ranking, budget: Budget, explain: bool, is_chapter: bool
) -> Iterator[SummarySentence]:
    chosen = select(document, ranking, budget)
    for at in sorted(chosen):
        sentence = document.sentences[at]
        why = ranking.explain(at, chosen[: chosen.index(at)]) if explain and ranking.explain else Explanation()
        yield SummarySentence(
            text=sentence.text,
            section=sentence.section,
            sentence=sentence.index,
            page=paper.sections[sentence.section].page_of(sentence.index),
            heading=document.headings[sentence.section],
            score=round(max(float(ranking.scores[at]), -99), 4),
            chapter=document.title if is_chapter else None,
            reasons=why.reasons,
            weighed_in=tuple(work.id or byline(work.authors, work.year) or work.title or "" for work in why.neighbours),
        )
