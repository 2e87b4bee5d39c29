"""A query's text as sentences around the place of the citation."""

import re
from dataclasses import dataclass

from citegist.suggest.query import PLACEHOLDER
from citegist.text.markers import find_markers, strip_markers
from citegist.text.sentences import sentence_spans

_PLACEHOLDER = re.compile(re.escape(PLACEHOLDER), re.I)
_REACH = 3000


@dataclass(frozen=True, slots=True)
class Passage:
    """The citation goes at character `offset` of `sentences[citing]`. Other citations' markers are still there."""

    sentences: tuple[str, ...]
    citing: int
    offset: int

    @classmethod
    def of(cls, text: str) -> "Passage":
        before, *after = _PLACEHOLDER.split(text)
        before = " ".join(before[-_REACH:].split())
        text = f"{before} {PLACEHOLDER}{' '.join(after)[:_REACH]}".strip()
        start = text.index(PLACEHOLDER)
        end = start + len(PLACEHOLDER)
        others = [span for span in find_markers(text) if span[1] <= start or span[0] >= end]
        spans = sentence_spans(text, [(start, end), *others])
        citing = next(number for number, span in enumerate(spans) if span[1] > start)
        sentences = [text[first:last] for first, last in spans]
        sentences[citing] = text[spans[citing][0] : start] + text[end : spans[citing][1]]
        return cls(tuple(sentences), citing, start - spans[citing][0])

    @property
    def sentence(self) -> str:
        return strip_markers(self.sentences[self.citing])

    def window(self, up: int, down: int) -> str:
        return strip_markers(" ".join(self.sentences[max(0, self.citing - up) : self.citing + down + 1]))
