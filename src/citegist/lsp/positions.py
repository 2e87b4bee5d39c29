"""Between offsets in a text and an editor's lines and columns.

pygls has this too, but it also ends lines at form feeds and U+2028, which text pasted from a PDF contains.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from lsprotocol import types

_LINE_END = re.compile(r"\r\n?|\n")
# The codec of each position encoding, and the bytes in one of its units.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@dataclass(frozen=True)
class Buffer:
    """One version of a file's text."""

    text: str
    encoding: str

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line means that end."""
        if position.line >= len(self._starts):
            return len(self.text)
        start = self._starts[position.line]
        end = _LINE_END.search(self.text, start)
        codec, width = _CODECS[self.encoding]
        line = self.text[start : end.start() if end else None].encode(codec, "replace")
        return start + len(line[: position.character * width].decode(codec, "ignore"))

    def position(self, offset: int) -> types.Position:
        line = bisect_right(self._starts, offset) - 1
        codec, width = _CODECS[self.encoding]
        return types.Position(line, len(self.text[self._starts[line] : offset].encode(codec, "replace")) // width)

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def changed(self, change: types.TextDocumentContentChangeEvent) -> "Buffer":
        if not isinstance(change, types.TextDocumentContentChangePartial):
            return Buffer(change.text, self.encoding)
        start, end = self.offset(change.range.start), self.offset(change.range.end)
        return Buffer(self.text[:start] + change.text + self.text[end:], self.encoding)

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(found.end() for found in _LINE_END.finditer(self.text))]
