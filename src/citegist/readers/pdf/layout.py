"""What is printed on a page, and where. Coordinates are points from the bottom left of the upright page."""

from dataclasses import dataclass, field
from itertools import groupby, pairwise
from operator import attrgetter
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

    __slots__ = ("_gaps", "baseline", "font", "left", "page", "right", "size", "text", "words")

    def __init__(self, page: int, words: list[Word]) -> None:
        texts, lefts, rights, baselines, fonts, spaces = zip(*words, strict=True)
        self.page = page
        self.words = words
        self.text: str = "".join([" " * space + text for text, space in zip(texts, spaces, strict=True)]).lstrip()
        self.left: float = min(lefts)
        self.right: float = max(rights)
        self.font: Font = fonts[0] if fonts.count(fonts[0]) == len(fonts) else main_font(words)
        self.baseline: float = baselines[fonts.index(self.font)]
        # Small capitals are mostly capitals in a smaller size.
        self.size: float = max(font.size for font in fonts) if self.text.isupper() else self.font.size
        self._gaps: list[float] | None = None

    def __repr__(self) -> str:
        return f"Line({self.page}, {self.text!r})"

    @property
    def width(self) -> float:
        return self.right - self.left

    def gaps(self) -> list[float]:
        """The spaces between words, as multiples of the font size."""
        if self._gaps is None:
            self._gaps = [(after.left - before.right) / self.size for before, after in pairwise(self.words)]
        return self._gaps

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
        edges = left, line.baseline - 0.25 * line.size, right, line.baseline + 0.8 * line.size
        left, bottom, right, top = (
            Rectangle(*edges).turned(self.turns, self.width, self.height) if self.turns else edges
        )
        return Box(self.number, round(left, 1), round(bottom, 1), round(right, 1), round(top, 1))


class Bookmark(NamedTuple):
    title: str
    level: int


@dataclass(slots=True)
class Document:
    pages: list[Page]
    outline: list[Bookmark] = field(default_factory=list)
    metadata: dict[str, str] = field(default_factory=dict)
    # Text that runs along the first page's margin, such as a preprint server's stamp.
    stamps: str = ""


def main_font(words: list[Word]) -> Font:
    """The font that covers most of the words, with letters counting for more than figures and symbols."""
    weights: dict[Font, float] = {}
    for font, run in groupby(words, key=attrgetter("font")):
        text = "".join([word.text for word in run])
        is_wording = not font.is_maths and text.lower() != text.upper()
        weights[font] = weights.get(font, 0) + len(text) * font.size**2 * (3 if is_wording else 1)
    return max(weights, key=weights.__getitem__)
