"""Lines joined into one text that still knows where each character is printed."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator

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
        self._lines = list(lines)
        self._starts: list[int] = []
        text = ""
        for line in self._lines:
            if text:
                dropped, joint = speller.joint(text, line.text)
                text = (text[:-dropped] if dropped else text) + joint
            self._starts.append(len(text))
            if any(word.baseline > line.baseline for word in line.words):
                self._note_superscripts(line, len(text))
            text += line.text
        self.text = text

    def _note_superscripts(self, line: Line, offset: int) -> None:
        for word, start in _placed(line, offset):
            if line.is_raised(word):
                is_joined = self.superscripts and self.superscripts[-1][1] == start
                self.superscripts.append((self.superscripts.pop()[0] if is_joined else start, start + len(word.text)))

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
        boxes = []
        for index in range(max(0, bisect_right(self._starts, start) - 1), bisect_left(self._starts, end)):
            line, offset = self._lines[index], self._starts[index]
            left, right = line.left, line.right
            if start > offset or end < offset + len(line.text):
                words = [word for word, at in _placed(line, offset) if start < at + len(word.text) and at < end]
                if not words:
                    continue
                left, right = min([word.left for word in words]), max([word.right for word in words])
            boxes.append(pages[line.page - 1].box(line, left, right))
        return tuple(boxes)


def _placed(line: Line, offset: int) -> Iterator[tuple[Word, int]]:
    """Each word, and where it starts in a text that has the line at `offset`."""
    offset -= line.words[0].spaced
    for word in line.words:
        offset += word.spaced
        yield word, offset
        offset += len(word.text)
