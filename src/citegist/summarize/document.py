"""What a method may see of a paper: its body and the works that it cites, never its own abstract."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from citegist.encoding.encoder import Array, Encoder, unit
from citegist.paper import Paper

_ABSTRACT = re.compile(r"\W*abstract\W*", re.I)


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    section: int
    index: int


@dataclass(frozen=True)
class Document:
    title: str
    headings: tuple[str, ...]
    levels: tuple[int | None, ...]
    sentences: tuple[Sentence, ...]
    neighbours: tuple[Paper, ...] = ()

    @classmethod
    def of(cls, paper: Paper, neighbours: Sequence[Paper] = ()) -> "Document":
        sentences = tuple(
            Sentence(text, number, index)
            for number, section in enumerate(paper.sections)
            if not _ABSTRACT.fullmatch(section.heading)
            for index, text in enumerate(section.sentences)
            if text.strip()
        )
        headings = tuple(section.heading for section in paper.sections)
        levels = tuple(section.level for section in paper.sections)
        described = tuple(other for other in neighbours if other.abstract or other.title)
        return cls(paper.title or "", headings, levels, sentences, described)

    @cached_property
    def texts(self) -> list[str]:
        return [sentence.text for sentence in self.sentences]

    @cached_property
    def spans(self) -> list[slice]:
        """The sentences of each section that has any."""
        numbers = [sentence.section for sentence in self.sentences]
        starts = [at for at, number in enumerate(numbers) if at == 0 or number != numbers[at - 1]]
        return list(map(slice, starts, [*starts[1:], len(numbers)]))

    def first_tokens(self, limit: int) -> "Document":
        """The whole sentences within the first `limit` whitespace-separated tokens, and at least one."""
        ends = np.cumsum([len(text.split()) for text in self.texts])
        return replace(self, sentences=self.sentences[: max(1, int(np.searchsorted(ends, limit, "right")))])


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
