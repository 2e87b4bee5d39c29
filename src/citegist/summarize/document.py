"""What a method may see of a paper: its body and its neighbours in the graph, never its own abstract."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from citegist.encoding.encoder import Array, Encoder, unit
from citegist.graph.neighbours import Citance
from citegist.paper import Paper
from citegist.summarize.outline import Role, heading_words, role_of, top_sections


@dataclass(frozen=True, slots=True)
class Sentence:
    """`top` is the top-level section that holds `section`."""

    text: str
    section: int
    index: int
    top: int


@dataclass(frozen=True)
class Document:
    title: str
    headings: tuple[str, ...]
    sentences: tuple[Sentence, ...]
    neighbours: tuple[Paper, ...] = ()
    citances: tuple[Citance, ...] = ()

    @classmethod
    def of(cls, paper: Paper, neighbours: Sequence[Paper] = (), citances: Sequence[Citance] = ()) -> "Document":
        tops = top_sections(paper.sections)
        sentences = tuple(
            Sentence(text, number, index, tops[number])
            for number, section in enumerate(paper.sections)
            if heading_words(section.heading).strip(".:") != "abstract"
            for index, text in enumerate(section.sentences)
            if text.strip()
        )
        described = tuple(other for other in neighbours if other.abstract or other.title)
        headings = tuple(section.heading for section in paper.sections)
        return cls(paper.title or "", headings, sentences, described, tuple(citances))

    @cached_property
    def texts(self) -> list[str]:
        return [sentence.text for sentence in self.sentences]

    @cached_property
    def spans(self) -> list[slice]:
        """The sentences of each top-level section that has any."""
        return runs([sentence.top for sentence in self.sentences])

    @cached_property
    def roles(self) -> list[Role]:
        """For each sentence. A subsection has its parent's role, unless it concludes."""
        roles = [role_of(heading) for heading in self.headings]
        first = self.sentences[0].top
        if roles[first] == Role.BACKGROUND or (roles[first] == Role.OTHER and Role.INTRODUCTION not in roles):
            roles[first] = Role.INTRODUCTION
        return [
            Role.CONCLUSION if (roles[s.section], roles[s.top]) == (Role.CONCLUSION, Role.DISCUSSION) else roles[s.top]
            for s in self.sentences
        ]

    @cached_property
    def ending(self) -> int:
        """Where the argument ends. Methods, acknowledgements and appendices may follow."""
        for wanted in ({Role.CONCLUSION}, {Role.DISCUSSION}, set(Role) - {Role.BACK_MATTER}):
            ends = [at + 1 for at, role in enumerate(self.roles) if role in wanted]
            if ends and ends[-1] > len(self.sentences) / 4:
                return ends[-1]
        return len(self.sentences)

    def only(self, places: Iterable[int]) -> "Document":
        return replace(self, sentences=tuple(self.sentences[at] for at in places))

    def first_tokens(self, limit: int) -> "Document":
        """The whole sentences within the first `limit` whitespace-separated tokens, and at least one."""
        ends = np.cumsum([len(text.split()) for text in self.texts])
        return self.only(range(max(1, int(np.searchsorted(ends, limit, "right")))))


def runs(labels: Sequence[int]) -> list[slice]:
    starts = [at for at, label in enumerate(labels) if at == 0 or label != labels[at - 1]]
    return list(map(slice, starts, [*starts[1:], len(labels)]))


def describing_texts(paper: Paper) -> tuple[str, ...]:
    """What stands for a cited paper: its abstract's sentences, or its title where that is all there is."""
    return paper.abstract or (paper.title or "",)


def paper_vectors(papers: Sequence[Paper], encoder: Encoder) -> Array:
    """The mean of each paper's describing sentences, (papers, width)."""
    texts = [describing_texts(paper) for paper in papers]
    vectors = encoder.encode([text for group in texts for text in group])
    if not papers:
        return vectors
    return unit(np.add.reduceat(vectors, np.cumsum([0, *map(len, texts[:-1])])))
