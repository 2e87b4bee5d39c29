"""One pass over LaTeX source: text, maths, macros, and the commands that only change how text looks."""

import re
from abc import ABC, abstractmethod
from functools import lru_cache

from citegist.drafts.latex import vocabulary
from citegist.drafts.latex.macros import Expander
from citegist.drafts.latex.source import Cursor, Span
from citegist.drafts.model import Context, Macro
from citegist.drafts.writer import MAX_NESTING, Writer
from citegist.text.tex import tex_to_text

_TOKEN = re.compile(
    r"""(?=[\\{}$~&`'\n-])(?:
      (?P<accent>\\(?:[`'^~=."]|[uvHcdkrb](?![a-zA-Z]))\s*(?:\{\\?[a-zA-Z]{0,2}\}|\\[ij]\b\ ?|[^\W_]))
    | \\(?P<command>[a-zA-Z]++(?:@[a-zA-Z]++)*+)
    | (?P<blank>\n[ \t]*+\n)
    | (?P<display>\$\$|\\[\[\]])
    | (?P<maths>\$(?:[^$\\\n]|\\.|\n(?![ \t]*\n)){1,2000}+\$|\\\((?:[^\\\n]|\\[^()]|\n(?![ \t]*\n)){0,2000}+\\\))
    | (?P<sign>\\.|---?|``?|''|[{}$~&]))""",
    re.X | re.S,
)
_SIGNS = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "~": " ", "&": " "}
_SIGNS |= {f"\\{sign}": sign for sign in "%&_#${}"} | {f"\\{space}": " " for space in " \n\t,;:"}
_LINE_BREAK_OPTIONS = re.compile(r"\*?(?:\[[^\]\n]{0,30}\])?")
_ALIAS = re.compile(r"\s*\\([a-zA-Z]+)\s*")
_SPACES = re.compile(r"[ \t]*+")
_UNIT = re.compile(r"\\([a-zA-Z]+)\s*")

as_text = lru_cache(maxsize=1 << 14)(tex_to_text)


class Scanner(ABC):
    """Walks the source and writes its prose. A subclass knows the commands that give a document its structure."""

    def __init__(self, context: Context, size: int) -> None:
        self.writer = Writer()
        self.draft = self.writer.draft
        self.expander = Expander(context.macros, budget=200_000 + 5 * size)
        self.in_byline = False
        self._nesting = 0
        self._expanding: list[str] = []

    @abstractmethod
    def structure(self, name: str, cursor: Cursor, offset: int) -> bool:
        """Act on a command if it is one of the subclass's."""

    @abstractmethod
    def display(self, sign: str, offset: int) -> None: ...

    @abstractmethod
    def blank_line(self) -> None: ...

    @abstractmethod
    def line_break(self, offset: int) -> None: ...

    def scan(self, cursor: Cursor) -> None:
        if self._nesting >= MAX_NESTING:
            return
        self._nesting += 1
        text, offsets, writer = cursor.text, cursor.source.offsets, self.writer
        while token := _TOKEN.search(text, cursor.position, cursor.end):
            start = token.start()
            if start > cursor.position:
                writer.copy(text[cursor.position : start], offsets[cursor.position : start])
            cursor.position = token.end()
            kind = token.lastgroup
            if kind == "command":
                self._command(token["command"], cursor, offsets[start])
            elif kind == "maths":
                self._maths(cursor.within(token.span()))
            elif kind == "blank":
                self.blank_line()
            elif kind == "display":
                self.display(token[0], offsets[start])
            elif kind == "accent":
                writer.write(as_text(token[0]), offsets[start])
            elif token[0] == "\\\\":
                cursor.take(_LINE_BREAK_OPTIONS)
                self.line_break(offsets[start])
            elif token[0] in _SIGNS:
                writer.write(_SIGNS[token[0]], offsets[start])
        writer.copy(text[cursor.position : cursor.end], offsets[cursor.position : cursor.end])
        self._nesting -= 1

    def plain(self, cursor: Cursor, span: Span) -> str:
        return self.writer.capture(lambda: self.scan(cursor.within(span)))

    def expand(self, name: str, macro: Macro, cursor: Cursor, offset: int) -> None:
        # A macro with arguments may well appear inside its own argument.
        if self._expanding.count(name) > (3 if macro.parameters else 0):
            return
        self._expanding.append(name)
        if not macro.parameters and (alias := _ALIAS.fullmatch(macro.body)):
            if len(self._expanding) < MAX_NESTING:
                self._command(alias[1], cursor, offset)
        else:
            self.scan(Cursor(self.expander.expand(macro, cursor, offset)))
        self._expanding.pop()

    def _command(self, name: str, cursor: Cursor, offset: int) -> None:
        if self.structure(name, cursor, offset):
            return
        if name in vocabulary.ARGUMENTS:
            self._arguments(vocabulary.ARGUMENTS[name], cursor)
        elif name in vocabulary.TAKES_LENGTH:
            cursor.take(vocabulary.LENGTH)
        elif name in vocabulary.SILENT or (name.startswith("if") and name != "iff"):
            cursor.optional()
        elif name in self.expander.macros and (self.expander.macros[name].body or name not in vocabulary.WORDS):
            self.expand(name, self.expander.macros[name], cursor, offset)
        else:
            self.draft.unresolved.add(name)
            if self.writer.mode != "hidden":
                self.writer.write(self._wording(name, cursor), offset)

    def _arguments(self, uses: str, cursor: Cursor) -> None:
        cursor.skip("*")
        for use in uses:
            options = cursor.optionals()
            if use == "t" and options and not cursor.next_is("{"):
                self.scan(cursor.within(options[0]))  # \twocolumn[title block]
                return
            if use == "t" and not cursor.next_is("{"):
                return
            argument = cursor.within(cursor.argument())
            if use == "t":
                self.scan(argument)
            elif use == "a":
                with self.writer.inside("aside"):
                    self.scan(argument)

    def _wording(self, name: str, cursor: Cursor) -> str:
        """What a command with no definition here prints."""
        match name:
            case "ensuremath":
                return self._formula(f"${cursor.word()}$")
            case "textsuperscript" | "quad" | "qquad" | "hfill" | "enspace" if self.in_byline:
                if name == "textsuperscript":
                    cursor.argument()
                return ","
            case "url" | "path" | "nolinkurl" | "textsuperscript":
                return as_text(f"\\{name}{{{cursor.word()}}}")
            case "doi":
                return "doi:" + cursor.word().replace("\\_", "_")
            case "SI" | "qty" | "si" | "unit" | "num" | "SIrange" | "qtyrange" | "numrange":
                return self._quantity(name, cursor)
            case (
                "gls" | "Gls" | "glspl" | "Glspl" | "ac" | "Ac" | "acs" | "acp" | "acl" | "acf" | "acrshort" | "acrlong"
            ):
                key = cursor.word()
                self.draft.unresolved.add(f"acronym:{key}")
                return as_text(self.expander.macros.get(f"acronym:{key}", Macro(key)).body) + "s" * ("p" in name)
        if name in vocabulary.WORDS:
            return vocabulary.WORDS[name]
        before, after = cursor.text[cursor.position - len(name) - 2 : cursor.position][:1], cursor.position
        symbol = as_text(f"x\\{name}{{}}x")[1:-1]
        if symbol != name:
            if (symbol.isalpha() and len(name) <= 2) or name == "textdegree":
                cursor.take(_SPACES)  # The space in "Stra\ss e" only ends the command.
            return symbol
        if cursor.text.startswith(("{}", "\\ "), after):
            return name
        if cursor.text.startswith(("{", "[", "*"), after):
            cursor.skip("*")
            cursor.optionals()
            return ""
        # Inside a sentence it is most often a key term that a missing package defines; elsewhere, layout.
        return name if before in (" ", "~", "(") and self.writer.last_character.islower() else ""

    def _quantity(self, name: str, cursor: Cursor) -> str:
        cursor.optional()
        count = 2 if name.endswith("range") else 0 if name in ("si", "unit") else 1
        numbers = "–".join(as_text(cursor.word()) for _ in range(count))
        unit = "" if name.startswith("num") else _UNIT.sub(lambda u: vocabulary.UNITS.get(u[1], u[0]), cursor.word())
        return f"{numbers} {self._formula(f'${unit}$') if unit else ''}".strip()

    def _maths(self, formula: Cursor) -> None:
        text, offset = formula.text[formula.position : formula.end], formula.source.offsets[formula.position]
        if "cite" in text or "\\ref" in text:
            # "$^{\cite{a}}$" is how some authors raise a citation.
            fence = 1 if text[0] == "$" else 2
            self.scan(formula.within((formula.position + fence + (text[fence] == "^"), formula.end - fence)))
        elif self.in_byline:
            self.writer.write(",", offset)
        elif self.writer.mode != "hidden":
            self.writer.write(self._formula(text), offset)

    def _formula(self, text: str) -> str:
        inner = text[1:-1] if text[0] == "$" else text[2:-2]
        expanded = self.expander.in_maths(inner, self.draft.unresolved).replace("\\ensuremath", "")
        printed = as_text(f"\\({expanded} \\)")
        return "" if printed in ("□", "▪", "■", "∎") else printed  # The end of a proof.
