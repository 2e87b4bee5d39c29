"""LaTeX text without its comments, and reading the arguments of commands from it."""

import re
from array import array
from collections.abc import Sequence
from functools import cached_property, lru_cache

Span = tuple[int, int]

# How far an argument that nobody closed may reach.
_LONGEST_UNCLOSED = 2000

_VERBATIM = r"[vV]erbatim\*?|[BL]Verbatim|lstlisting|minted|comment|alltt|filecontents\*?|CCSXML|Sinput|Soutput"
_NOT_TEX = re.compile(
    rf"""%[^\n]*+(?:\n[ \t]*+(?!\n))?
    | \\(?:
        [\\%]
      | (?:url|href|path|nolinkurl)\{{[^{{}}\n]{{0,2000}}+\}}
      | (?:verb\*?|lstinline(?:\[[^\]\n]{{0,200}}\])?|mintinline\{{\w+\}})
        (?:\{{(?P<braced>[^}}\n]{{0,500}}+)\}}|(?P<fence>[^\sa-zA-Z])(?P<code>[^\n]{{0,500}}?)(?P=fence))
      | (?P<block>begin\s*\{{(?P<name>{_VERBATIM})\}}.*?(?:\\end\s*\{{(?P=name)\}}|\Z))
      | (?P<program>ExplSyntaxOn.*?(?:\\ExplSyntaxOff|\Z))
      | newif\s*\\if[a-zA-Z]+
      | (?P<branch>if\ ?0(?=\s)|if[a-zA-Z]++|else(?![a-zA-Z]))
    )""",
    re.X | re.S,
)
_CONDITIONAL = re.compile(r"(?<!\\)%[^\n]*|\\(if(?!f\b|thenelse)[a-zA-Z@]*+(?!\{)|else\b|fi\b)")
_ENDS_IN_COMMAND = re.compile(r"\\[a-zA-Z]+\Z")
_ESCAPES = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "-": "-{}"}
_BRACE = re.compile(r"\\.|[{}]", re.S)
_GAP = re.compile(r"[ \t]*+(?:\n[ \t]*+)?")
_TOKEN = re.compile(r"\\[a-zA-Z@]+|\\.|[^\s}]")
_IN_BRACKETS = re.compile(r"\\.|[{}\]]|\n[ \t]*\n")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")


class Source:
    """Text to scan, and the place in the file that each of its characters came from."""

    def __init__(self, text: str, offsets: Sequence[int]) -> None:
        self.text = text
        self.offsets = offsets

    @cached_property
    def _closers(self) -> dict[int, int]:
        closers, opened = {}, []
        for brace in _BRACE.finditer(self.text):
            if brace[0] == "{":
                opened.append(brace.start())
            elif brace[0] == "}" and opened:
                closers[opened.pop()] = brace.start()
        return closers

    def group_end(self, opening: int, limit: int) -> int:
        """Where the group that opens here closes; for one that never does, where its paragraph ends."""
        if opening in self._closers:
            return min(self._closers[opening], limit)
        limit = min(limit, opening + _LONGEST_UNCLOSED)
        blank = _BLANK_LINE.search(self.text, opening, limit)
        return blank.start() if blank else limit


class Cursor:
    """A place in a stretch of source, from which a command takes its arguments."""

    __slots__ = ("end", "position", "source", "text")

    def __init__(self, source: Source, start: int = 0, end: int | None = None) -> None:
        self.source = source
        self.text = source.text
        self.position = start
        self.end = len(source.text) if end is None else end

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.position, self.end)
        if found:
            self.position = found.end()
        return found

    def next_is(self, character: str) -> bool:
        return self.text.startswith(character, self._after_gap(), self.end)

    def skip(self, character: str) -> bool:
        found = self.next_is(character)
        if found:
            self.position = self._after_gap() + len(character)
        return found

    def argument(self) -> Span:
        """The inside of a group, or a single token, or nothing."""
        start = self._after_gap()
        if self.text.startswith("{", start, self.end):
            end = self.source.group_end(start, self.end)
            self.position = end + self.text.startswith("}", end, self.end)
            return start + 1, end
        if token := _TOKEN.match(self.text, start, self.end):
            self.position = token.end()
            return token.span()
        return self.position, self.position

    def word(self) -> str:
        """An argument that is a name rather than text."""
        return self.slice(self.argument()).strip()

    def optional(self) -> Span | None:
        start = position = self._after_gap() + 1
        if not self.text.startswith("[", start - 1, self.end):
            return None
        limit = min(self.end, start + _LONGEST_UNCLOSED)
        while (found := _IN_BRACKETS.search(self.text, position, limit)) and found[0][0] not in "}\n":
            if found[0] == "]":
                self.position = found.end()
                return start, found.start()
            position = self.source.group_end(found.start(), limit) + 1 if found[0] == "{" else found.end()
        return None

    def optionals(self) -> list[Span]:
        return list(iter(self.optional, None))

    def slice(self, span: Span) -> str:
        return self.text[span[0] : span[1]]

    def within(self, span: Span) -> "Cursor":
        return Cursor(self.source, *span)

    def _after_gap(self) -> int:
        gap = _GAP.match(self.text, self.position, self.end)
        return gap.end() if gap else self.position


def without_comments(text: str) -> Source:
    """Take out comments, verbatim blocks and `\\iffalse`, and escape inline code so that it scans as plain text."""
    pieces: list[str] = []
    offsets, numbers = array("I"), _numbers_below(1 << len(text).bit_length())
    copied = position = 0
    conditions = _known_conditions(text)
    untaken: set[int] = set()
    while found := _NOT_TEX.search(text, position):
        start, position = found.span()
        code = found["code"] or found["braced"]
        if conditions.get(found["branch"]) and len(text) not in untaken:
            untaken.add(_end_of_branch(text, position))
            continue
        if conditions.get(found["branch"]) is False or (found["branch"] == "else" and position in untaken):
            position = _end_of_branch(text, position)
        elif text[start] != "%" and not code and not found["block"] and not found["program"]:
            continue
        if code:
            replacement = (
                "{" + re.sub(r"[\\~^{}$&#%_-]", lambda sign: _ESCAPES.get(sign[0], "\\" + sign[0]), code) + "}"
            )
        elif found["block"]:
            replacement = r"\[\]"
        else:
            replacement = " " if _ENDS_IN_COMMAND.search(text, max(0, start - 40), start) else ""
        pieces += text[copied:start], replacement
        offsets.extend(numbers[copied:start])
        offsets.extend([start] * len(replacement))
        copied = position
    offsets.extend(numbers[copied : len(text)])
    return Source("".join(pieces) + text[copied:], offsets)


@lru_cache(4)
def _numbers_below(limit: int) -> "array[int]":
    """Copying a slice of these is far quicker than counting."""
    return array("I", range(limit))


def _known_conditions(text: str) -> dict[str, bool]:
    """The switches of `\\newif` count where the file sets them one way only."""
    conditions = {"iffalse": False, "if0": False, "if 0": False, "iftrue": True}
    if "\\newif" in text:
        text = re.sub(r"(?<!\\)%.*", "", text)
        settings = set(re.findall(r"\\([a-zA-Z]+)(true|false)\b", text))
        for name in re.findall(r"\\newif\s*\\if([a-zA-Z]+)", text):
            if ((name, "true") in settings) != ((name, "false") in settings):
                conditions[f"if{name}"] = (name, "true") in settings
    return conditions


def _end_of_branch(text: str, start: int) -> int:
    if re.search(r"\\let\s*\\[a-zA-Z@]+\s*=?\s*\\if[a-z]+$", text[max(0, start - 60) : start]):
        return start
    depth = 1
    for found in _CONDITIONAL.finditer(text, start):
        word = found[1] or ""
        depth += word.startswith("if") - (word == "fi")
        if depth == 0 or (depth == 1 and word == "else"):
            return found.end()
    return len(text)
