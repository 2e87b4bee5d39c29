"""What is printed on a page, and where. Coordinates are points from the bottom left of the upright page."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from citegist.paper import Box


class Font(NamedTuple):
    name: str
    size: float
    is_bold: bool = False
    is_italic: bool = False
    is_maths: bool = False


class Word(NamedTuple):
    """Characters in one font with no space among them. `spaced` says that a space comes first."""

    text: str
    left: float
    right: float
    baseline: float
    font: Font
    spaced: bool


class Line:
    """Words on one baseline, with their raised and lowered parts. `font` is the one that most letters are in."""

    __slots__ = ("baseline", "font", "left", "page", "right", "size", "text", "words")

    def __init__(self, page: int, words: list[Word]) -> None:
        self.page = page
        self.words = words
        self.text = "".join([f" {word.text}" if word.spaced else word.text for word in words]).lstrip()
        self.left = min([word.left for word in words])
        self.right = max([word.right for word in words])
        self.font = main_font(words)
        self.baseline = next(word.baseline for word in words if word.font == self.font)
        # Small capitals are mostly capitals in a smaller size.
        is_capitals = self.text.isupper()
        self.size = max(word.font.size for word in words) if is_capitals else self.font.size

    def __repr__(self) -> str:
        return f"Line({self.page}, {self.text!r})"

    @property
    def width(self) -> float:
        return self.right - self.left

    def gaps(self) -> list[float]:
        """The spaces between words, as multiples of the font size."""
        return [(after.left - before.right) / self.size for before, after in pairwise(self.words)]

    def is_raised(self, word: Word) -> bool:
        return word.baseline - self.baseline > 0.15 * self.size and word.font.size < 0.92 * self.size

    def overlaps(self, other: "Line") -> bool:
        return self.left < other.right and other.left < self.right


class Rectangle(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def turned(self, quarters: int, width: float, height: float) -> "Rectangle":
        """Where this lies once its page, of that size, is turned clockwise."""
        if quarters % 4 == 0:
            return self
        once = Rectangle(self.bottom, width - self.right, self.top, width - self.left)
        return once.turned(quarters - 1, height, width)


@dataclass(slots=True)
class Page:
    """`turns` is how many clockwise quarter turns take the upright text to the page as a viewer shows it."""

    number: int
    width: float
    height: float
    lines: list[Line]
    turns: int = 0

    def box(self, line: Line, left: float, right: float) -> Box:
        upright = Rectangle(left, line.baseline - 0.25 * line.size, right, line.baseline + 0.8 * line.size)
        return Box(self.number, *(round(edge, 1) for edge in upright.turned(self.turns, self.width, self.height)))


class Bookmark(NamedTuple):
    title: str
    level: int
    page: int | None


@dataclass(slots=True)
class Document:
    pages: list[Page]
    outline: list[Bookmark] = field(default_factory=list)
    metadata: dict[str, str] = field(default_factory=dict)
    # Text that runs along the first page's margin, such as a preprint server's stamp.
    stamps: str = ""


_LETTER = re.compile(r"[^\W\d]")


def main_font(words: list[Word]) -> Font:
    first = words[0].font
    if all(word.font is first for word in words):
        return first
    letters: Counter[Font] = Counter()
    for word in words:
        letters[word.font] += len(word.text) * (3 if _LETTER.search(word.text) and not word.font.is_maths else 1)
    return max(letters, key=lambda font: letters[font] * font.size**2)
