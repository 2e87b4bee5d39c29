"""What is indexed of a paper."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from citegist.encoding.encoder import Array, unit
from citegist.encoding.static import static_encoder
from citegist.graph.neighbours import citances_of, citers_of
from citegist.paper import Paper
from citegist.store.database import Database
from citegist.store.papers import load_heads, load_text
from citegist.text.names import family_name
from citegist.text.terms import Terms, pairs, terms

_PAGE = 500
_MOST_AUTHORS = 20
_TITLE_WEIGHT = 0.4


class Field(IntEnum):
    """HEAD is the title, keywords and abstract. PROFILE is what the citing papers say. Pairs are two terms in a row."""

    TITLE = 0
    HEAD = 1
    BODY = 2
    PROFILE = 3
    AUTHORS = 4
    HEAD_PAIRS = 5
    BODY_PAIRS = 6
    PROFILE_PAIRS = 7

    @property
    def paired(self) -> bool:
        return self >= Field.HEAD_PAIRS

    def keys(self, sequence: Terms) -> Terms:
        """One table holds every field, so each gives a term a number of its own."""
        return sequence ^ np.uint32(self * 0x1F3D5B79)


@dataclass(frozen=True, slots=True)
class Indexed:
    node: int
    year: int
    title: Terms
    head: Terms
    body: Terms
    profile: Terms
    authors: Terms
    vector: Array
    citers: Sequence[int]
    people: tuple[int, ...]
    pages: int

    @classmethod
    def of(cls, node: int, paper: Paper, profile: str = "", citers: Sequence[int] = ()) -> "Indexed":
        head = head_text(paper)
        body = " ".join(text for section in paper.sections for text in (section.heading, *section.sentences))
        title, rest = static_encoder().encode([paper.title or "", head if paper.abstract else f"{head} {body[:2000]}"])
        return cls(
            node=node,
            year=paper.year if paper.year and 0 < paper.year < 10_000 else 0,
            title=terms(paper.title or ""),
            head=terms(head),
            body=terms(body and f"{head} {body}"),
            profile=terms(profile),
            authors=terms(" ".join(map(family_name, paper.authors))),
            vector=unit(rest + _TITLE_WEIGHT * title),
            citers=citers,
            people=tuple({zlib.crc32(author.lower().encode()) for author in paper.authors[:_MOST_AUTHORS]}),
            pages=_page_count(paper.pages),
        )

    def by_field(self) -> list[Terms]:
        single = [self.title, self.head, self.body, self.profile, self.authors]
        return [*single, pairs(self.head), _repeated(pairs(self.body)), pairs(self.profile)]


def head_text(paper: Paper) -> str:
    return " ".join(
        filter(None, (paper.title and paper.title.rstrip(".") + ".", *paper.abstract, ", ".join(paper.keywords)))
    )


def load_indexed(database: Database, nodes: Sequence[int]) -> Iterator[Indexed]:
    """Those of the nodes that still exist."""
    for start in range(0, len(nodes), _PAGE):
        heads = load_heads(database, nodes[start : start + _PAGE])
        citances, citers = citances_of(database, heads), citers_of(database, heads)
        with_body = {node for (node,) in database.rows_in("SELECT id FROM papers WHERE body AND id IN ?", heads)}
        for node, head in sorted(heads.items()):
            paper = replace(head, sections=load_text(database, node).sections) if node in with_body else head
            yield Indexed.of(node, paper, " ".join(citance.context for citance in citances[node]), citers[node])


def _page_count(pages: str | None) -> int:
    """Zero where unknown."""
    found = re.fullmatch(r"(\d{1,6})-(\d{1,6})", pages or "")
    return max(0, int(found[2]) - int(found[1]) + 1) if found else 0


def _repeated(sequence: Terms) -> Terms:
    """A pair that a whole paper uses only once is chance, and most pairs are such."""
    if not len(sequence):
        return sequence
    _, which, counts = np.unique(sequence, return_inverse=True, return_counts=True)
    repeated: Terms = sequence[counts[which] > 1]
    return repeated
