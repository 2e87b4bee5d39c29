"""The sentences around one citation, split into clauses."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from citegist.text.markers import CITE_HERE, find_markers
from citegist.text.sentences import Span, sentence_spans
from citegist.text.terms import terms, words

_PLACEHOLDER = re.compile(re.escape(CITE_HERE), re.I)
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_FULL_STOP = re.compile(r"(?<!\bal)[.!?][\"”’)]?$")
_NO_SENTENCE = re.compile(r"\s*$|\s+[A-Z]")
_CLAUSE_BREAK = re.compile(
    r"[,;:](?= )|(?= (?:while|whereas|but|although|which|where|because|such as|unlike|by using) )"
)
_REACH = 4000


@dataclass(frozen=True, slots=True)
class Clause:
    """Words with no marker among them. `after` counts the sentence's markers before it."""

    text: str
    words: tuple[str, ...]
    terms: frozenset[int]
    after: int


@dataclass(frozen=True)
class Sentence:
    """`markers` are in order and do not touch."""

    text: str
    markers: tuple[Span, ...]

    @classmethod
    def of(cls, text: str, known: Iterable[Span] = ()) -> "Sentence":
        """Markers with no word between them, as in "[3], [4]", count as one."""
        merged: list[Span] = []
        for start, end in sorted({*known, *find_markers(text)}):
            if merged and not any(map(str.isalpha, text[merged[-1][1] : start])):
                merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
            else:
                merged.append((start, end))
        return cls(text, tuple(merged))

    def marker_at(self, offset: int) -> int:
        return next(number for number, (_, end) in enumerate(self.markers) if offset <= end)

    @cached_property
    def stretches(self) -> list[str]:
        """The text before, between and after the markers."""
        edges = [0, *(edge for marker in self.markers for edge in marker), len(self.text)]
        return [self.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]

    @cached_property
    def plain(self) -> str:
        return " ".join(" ".join(self.stretches).split())

    @cached_property
    def clauses(self) -> list[Clause]:
        return [
            Clause(text.strip(), tuple(own), frozenset(terms(text).tolist()), after)
            for after, stretch in enumerate(self.stretches)
            for text in _CLAUSE_BREAK.split(stretch)
            if (own := words(text))
        ]

    @cached_property
    def terms(self) -> frozenset[int]:
        return frozenset().union(*(clause.terms for clause in self.clauses))


@dataclass(frozen=True, slots=True)
class Passage:
    """The citation is marker number `marker` of `sentences[citing]`, whose paragraph is `paragraph`."""

    sentences: tuple[Sentence, ...]
    citing: int
    marker: int
    paragraph: range

    @classmethod
    def of(cls, text: str) -> "Passage":
        """The citation is at the first `[CITE]`, or at the end. Any further one is another citation."""
        head, *tail = _PLACEHOLDER.split(text)
        before = _PARAGRAPH_BREAK.split(head[-_REACH:].rstrip())
        after = _PARAGRAPH_BREAK.split(CITE_HERE.join(tail)[:_REACH])
        earlier = [sentence for paragraph in before[:-1] for sentence in _sentences(paragraph)]
        # After a full stop, with no sentence of its own to open, it belongs to the sentence that just ended.
        stop = _FULL_STOP.search(before[-1]) if _NO_SENTENCE.match(after[0]) else None
        cut = stop.start() if stop else len(before[-1])
        own = _sentences(f"{before[-1][:cut]} {CITE_HERE}{before[-1][cut:]}{after[0]}")
        later = [sentence for paragraph in after[1:] for sentence in _sentences(paragraph)]
        citing = next(number for number, sentence in enumerate(own) if CITE_HERE in sentence.text)
        marker = own[citing].marker_at(own[citing].text.index(CITE_HERE))
        return cls(
            (*earlier, *own, *later), len(earlier) + citing, marker, range(len(earlier), len(earlier) + len(own))
        )

    @property
    def sentence(self) -> Sentence:
        return self.sentences[self.citing]

    @property
    def before(self) -> str:
        """The citing sentence up to the citation."""
        return " ".join(self.sentence.stretches[: self.marker + 1])

    @property
    def after(self) -> str:
        return " ".join(self.sentence.stretches[self.marker + 1 :])


def _sentences(paragraph: str) -> list[Sentence]:
    text = " ".join(paragraph.split())
    places = [found.span() for found in _PLACEHOLDER.finditer(text)]
    others = [(a, b) for a, b in find_markers(text) if not any(a < end and start < b for start, end in places)]
    return [
        Sentence.of(text[start:end], (found.span() for found in _PLACEHOLDER.finditer(text[start:end])))
        for start, end in sentence_spans(text, [*places, *others])
    ]
