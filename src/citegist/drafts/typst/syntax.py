"""Where Typst's brackets close, and what the arguments of a call are. Code is never run."""

import re
from typing import NamedTuple

from citegist.drafts.writer import MAX_NESTING

Span = tuple[int, int]

STRING = r'"(?:[^"\\]|\\.)*+"'
COMMENT = r"//[^\n]*+|/\*.*?(?:\*/|\Z)"
RAW = r"```.*?(?:```|\Z)|`[^`]{0,1000}+`"
MATHS = r"\$(?:[^$\\\n]|\\.|\n(?![ \t]*\n)){0,5000}+\$"
URL = r"https?://[^\s<>\[\]()]*[^\s<>\[\]().,;:]"
NAME = r"[^\W\d][\w-]*+"
STATEMENTS = ("let", "set", "show", "import", "include", "if", "for", "while", "context")

_IN_CODE = re.compile(rf"{STRING}|{COMMENT}|{RAW}|{MATHS}|[()\[\]{{}},;\n]", re.S)
_IN_MARKUP = re.compile(rf"\\.|{URL}|{COMMENT}|{RAW}|{MATHS}|#(?:{NAME}(?:\.{NAME})*+)?[({{]|[\[\]]", re.S)
_NAMED = re.compile(rf"(?:\s|{COMMENT})*+(?:(?P<name>{NAME})\s*:\s*)?", re.S)
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Argument(NamedTuple):
    name: str
    start: int
    end: int


class Syntax:
    def __init__(self, text: str) -> None:
        self.text = text
        self._closers: dict[int, int] = {}
        self._unclosed = 0

    def closer(self, opening: int, depth: int = 0) -> int:
        """Where the bracket at `opening` closes; for one that never does, where its paragraph ends."""
        if opening not in self._closers:
            found = self._find_closer(opening, depth) if depth < MAX_NESTING and self._unclosed < MAX_NESTING else None
            if found is None:
                self._unclosed += 1
                blank = _BLANK_LINE.search(self.text, opening, opening + 2000)
                found = blank.start() if blank else min(len(self.text), opening + 2000)
            self._closers[opening] = found
        return self._closers[opening]

    def _find_closer(self, opening: int, depth: int) -> int | None:
        wanted = _CLOSERS[self.text[opening]]
        tokens = _IN_MARKUP if wanted == "]" else _IN_CODE
        position = opening + 1
        while token := tokens.search(self.text, position):
            position = token.end()
            if token[0] == wanted:
                return token.start()
            if token[0] in _CLOSERS or token[0][0] == "#":
                position = self.closer(position - 1, depth + 1) + 1
        return None

    def end_of_item(self, position: int, end: int, separators: str) -> int:
        """The next separator that is outside every bracket."""
        while token := _IN_CODE.search(self.text, position, end):
            if len(token[0]) == 1 and token[0] in separators:
                return token.start()
            position = self.closer(token.start()) + 1 if token[0] in _CLOSERS else token.end()
        return end

    def arguments(self, opening: int) -> list[Argument]:
        """The items of a call, an array or a dictionary. Those without a name have an empty one."""
        arguments = []
        position, end = opening + 1, self.closer(opening)
        while position < end and (named := _NAMED.match(self.text, position, end)):
            stop = self.end_of_item(named.end(), end, ",")
            if value := self.text[named.end() : stop].rstrip():
                arguments.append(Argument(named["name"] or "", named.end(), named.end() + len(value)))
            position = stop + 1
        return arguments

    def strings(self, start: int, end: int) -> list[str]:
        return [token[0][1:-1] for token in _IN_CODE.finditer(self.text, start, end) if token[0][0] == '"']
