"""Lines joined into one text that still knows where each character is printed."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable

from citegist.paper import Box
from citegist.readers.pdf.layout import Line, Page, Word
from citegist.readers.pdf.spelling import Speller
from citegist.text.markers import Span
from citegist.text.tex import superscript

_CLOSING = re.compile(r"[.,;:?!)\]]+")
_FOOTNOTE_MARK = re.compile(r"[\d,*∗†‡§¶⋆]{1,7}")
_BEFORE_MARK = re.compile(r"(?:[^\W\d]{4}|[.,;:?!”’\"]|\w\w\)) ?$")


class Passage:
    """`text`, with its raised spans in `superscripts`."""

    def __init__(self, lines: Iterable[Line], speller: Speller) -> None:
        self.superscripts: list[Span] = []
        self._starts: list[int] = []
        self._placed: list[tuple[Line, Word]] = []
        text = ""
        for line in lines:
            if text:
                dropped, joint = speller.joint(text, line.text)
                text = (text[:-dropped] if dropped else text) + joint
            for index, word in enumerate(line.words):
                if index and word.spaced:
                    text += " "
                self._starts.append(len(text))
                self._placed.append((line, word))
                if word.font.size < line.size and line.is_raised(word):
                    self._raise(len(text), len(text) + len(word.text), text)
                text += word.text
        self.text = text

    def _raise(self, start: int, end: int, before: str) -> None:
        if self.superscripts and before[self.superscripts[-1][1] :] == "":
            start = self.superscripts.pop()[0]
        self.superscripts.append((start, end))

    def plain(self) -> str:
        """The text without footnote signs, and with exponents in raised characters."""
        return " ".join(self.settled(()).split())

    def settled(self, kept: Collection[Span]) -> str:
        """The text, at the same length, with each superscript not in `kept` blanked as a footnote mark or raised."""
        text = self.text
        for start, end in self.superscripts:
            if any(start < last and first < end for first, last in kept):
                continue
            raised = text[start:end]
            is_mark = _FOOTNOTE_MARK.fullmatch(raised) and _BEFORE_MARK.search(text, max(0, start - 6), start)
            if is_mark and not text[end : end + 1].isalnum():
                closing = _CLOSING.match(text, end)
                stop = closing.end() if closing else end
                text = text[:start] + text[end:stop].ljust(stop - start) + text[stop:]
            else:
                text = text[:start] + superscript(raised) + text[end:]
        return text

    def boxes(self, start: int, end: int, pages: list[Page]) -> tuple[Box, ...]:
        """A box for each line that characters `start` to `end` lie on."""
        extents: dict[Line, tuple[float, float]] = {}
        for line, word in self._placed[max(0, bisect_right(self._starts, start) - 1) : bisect_left(self._starts, end)]:
            left, right = extents.get(line) or (word.left, word.right)
            extents[line] = (left if left < word.left else word.left), (right if right > word.right else word.right)
        return tuple(pages[line.page - 1].box(line, *extent) for line, extent in extents.items())
