"""A summary, and making one by a named method."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from citegist.encoding.encoder import Encoder
from citegist.errors import InvalidArgument
from citegist.paper import Paper, Quote
from citegist.summarize import mus
from citegist.summarize.document import Document
from citegist.summarize.selection import Budget, Ranking, select

Method = Callable[[Document, Encoder], Ranking]

METHODS: dict[str, Method] = {
    "mus": partial(mus.rank, settings=mus.WHOLE_PAPER),
    "mus-paper": partial(mus.rank, settings=mus.AS_PRINTED),
}
DEFAULT_METHOD = "mus"


@dataclass(frozen=True, slots=True, kw_only=True)
class SummarySentence:
    """`paper.sections[section].sentences[sentence]`, verbatim."""

    text: str
    section: int
    sentence: int
    page: int | None
    heading: str
    score: float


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


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise InvalidArgument(f"There is no summary method {name!r}. Choose one of: {', '.join(METHODS)}.")
    return METHODS[name]


def summarize(paper: Paper, neighbours: Sequence[Paper], method: str, encoder: Encoder, budget: Budget) -> Summary:
    document = Document.of(paper, neighbours)
    if not document.sentences:
        return Summary(id=paper.id, title=paper.title, method=method, has_body=False, abstract=paper.abstract)
    ranking = method_named(method)(document, encoder)
    sentences = tuple(
        SummarySentence(
            text=(sentence := document.sentences[at]).text,
            section=sentence.section,
            sentence=sentence.index,
            page=paper.sections[sentence.section].page_of(sentence.index),
            heading=document.headings[sentence.section],
            score=round(float(ranking.scores[at]), 4),
        )
        for at in select(document, ranking, budget)
    )
    return Summary(id=paper.id, title=paper.title, method=method, sentences=sentences)
