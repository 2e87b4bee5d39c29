"""Collecting prose, with the source offset of every character, as a parser walks a file."""

import re
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from citegist.drafts.model import PLACEHOLDER, Cite, CrossReference, Draft, Heading, Include, Paragraph, Role

# Markup nested deeper than this is passed over.
MAX_NESTING = 40

# Besides runs of white space: the gaps and empty brackets that dropped markup leaves.
_SURPLUS = re.compile(r"\s(?:(?<=[\s(]\s)\s*+|(?=[\s.,;()])\s*+(?:(?=[.,;)](?:[\s,)]|$)|\)\.)|\(\.?\)))")
_OPENING = re.compile(r"\s*+(?:\(\.?\)\s*+)?")
_OTHER_SPACE = re.compile(r"[^\S ]")
_WORDLIKE = re.compile(rf"[^\W_]|{PLACEHOLDER}")

# "hidden" text is thrown away, and "captured" text is handed back to the parser.
Mode = Role | Literal["hidden", "captured"]


@dataclass(slots=True)
class _Open:
    mode: Mode
    pieces: list[str] = field(default_factory=list)
    offsets: "array[int]" = field(default_factory=lambda: array("I"))
    marks: list[Cite | CrossReference] = field(default_factory=list)
    follows_display: bool = False


class Writer:
    """A stack of open paragraphs, so that a footnote or a float does not cut the one around it."""

    def __init__(self) -> None:
        self.draft = Draft()
        self._stack = [_Open("body")]

    @property
    def mode(self) -> Mode:
        return self._stack[-1].mode

    @property
    def depth(self) -> int:
        return len(self._stack)

    @property
    def last_character(self) -> str:
        """The last visible character of the open paragraph, if it has any."""
        return next((piece.rstrip()[-1] for piece in reversed(self._stack[-1].pieces[-8:]) if piece.strip()), "")

    def copy(self, text: str, offsets: Sequence[int]) -> None:
        top = self._stack[-1]
        if top.mode == "hidden" or not text:
            return
        if top.follows_display and not text.isspace():
            top.follows_display = False
            if text.lstrip()[0].isupper():
                self.end_paragraph()
        top.pieces.append(text)
        top.offsets.extend(offsets)

    def write(self, text: str, offset: int) -> None:
        """Add text that stands for the markup at `offset`."""
        self.copy(text, [offset] * len(text))

    def mark(self, mark: Cite | CrossReference, offset: int) -> None:
        if isinstance(mark, Cite):
            self.draft.cites.append(mark)
            if mark.form == "silent":
                return
        if self.mode != "hidden":
            self.write(PLACEHOLDER, offset)
            self._stack[-1].marks.append(mark)

    def display(self, offset: int) -> None:
        """Display maths was left out here. A capital after it starts a new sentence, whose stop it held."""
        self.write(" ", offset)
        self._stack[-1].follows_display = True

    def end_paragraph(self) -> None:
        top = self._stack[-1]
        if not top.pieces or top.mode == "hidden":
            return
        if top.mode == "captured":
            top.pieces.append(" ")
            top.offsets.append(top.offsets[-1])
            return
        text, offsets = _tidy("".join(top.pieces), top.offsets)
        if _WORDLIKE.search(text):
            self.draft.blocks.append(Paragraph(text, offsets, tuple(top.marks), top.mode))
        top.pieces, top.offsets, top.marks = [], array("I"), []

    def heading(self, text: str, level: int, offset: int, is_numbered: bool = True) -> None:
        self.end_paragraph()
        if self.mode == "body":
            self.draft.blocks.append(Heading(text, level, offset, is_numbered))

    def include(self, target: str, offset: int) -> None:
        self.end_paragraph()
        mode = self.mode
        self.draft.blocks.append(Include(target, offset, mode if mode == "body" or mode == "abstract" else "aside"))

    def push(self, mode: Mode) -> None:
        self._stack.append(_Open("hidden" if self.mode == "hidden" and mode != "captured" else mode))

    def unwind(self, depth: int) -> None:
        while len(self._stack) > depth:
            self.end_paragraph()
            self._stack.pop()

    @contextmanager
    def inside(self, mode: Mode) -> Iterator[None]:
        depth = self.depth
        self.push(mode)
        yield
        self.unwind(depth)

    def capture(self, scan: Callable[[], object]) -> str:
        """What `scan` writes, as one line without citations: a title, a heading, a name."""
        with self.inside("captured"):
            pieces = self._stack[-1].pieces
            scan()
        return _SURPLUS.sub("", " ".join("".join(pieces).replace(PLACEHOLDER, "").split()))

    def finish(self) -> Draft:
        self.unwind(1)
        self.end_paragraph()
        return self.draft


def _tidy(text: str, offsets: "array[int]") -> tuple[str, "array[int]"]:
    pieces, kept = [], array("I")
    text = text.rstrip()
    position = opening.end() if (opening := _OPENING.match(text)) else 0
    for surplus in _SURPLUS.finditer(text, position):
        pieces.append(text[position : surplus.start()])
        kept.extend(offsets[position : surplus.start()])
        position = surplus.end()
    kept.extend(offsets[position : len(text)])
    return _OTHER_SPACE.sub(" ", "".join(pieces) + text[position:]), kept
