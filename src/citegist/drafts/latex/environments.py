"""What is open at each point of a LaTeX file: the abstract, a float, a formula, a theorem."""

import re
from typing import NamedTuple

from citegist.drafts.latex import vocabulary
from citegist.drafts.latex.scanner import Scanner
from citegist.drafts.latex.source import Cursor
from citegist.drafts.model import Context, Step
from citegist.drafts.writer import MAX_NESTING, Mode

# Parts the lines of a byline while it is captured.
NEXT_LINE = "\ue001"


class _Environment(NamedTuple):
    name: str
    # What a label inside it names, and the writer's depth to go back to at its end.
    kind: str
    depth: int
    is_display: bool = False


class EnvironmentScanner(Scanner):
    """Keeps a stack rather than looking for each `\\end`, because macros may open and close environments."""

    def __init__(self, context: Context, size: int) -> None:
        super().__init__(context, size)
        self._environments: list[_Environment] = []
        self._is_unnumbered_row = False

    def display(self, sign: str, offset: int) -> None:
        if self._environments and self._environments[-1].name == "$$":
            self._close(len(self._environments) - 1, offset)
        elif sign != "\\]":
            self._open("$$", "equation", "hidden", is_display=True)

    def blank_line(self) -> None:
        # TeX allows no blank line in a formula, so this one was left unclosed.
        if self._environments and self._environments[-1].kind == "equation":
            self.writer.unwind(self._environments.pop().depth)
        self.writer.end_paragraph()

    def line_break(self, offset: int) -> None:
        self.writer.write(NEXT_LINE if self.in_byline else " ", offset)
        if self._environments and self._environments[-1].name in vocabulary.NUMBERED_ROWS:
            if not self._is_unnumbered_row:
                self.draft.blocks.append(Step("equation"))
            self._is_unnumbered_row = False

    def _keywords(self, text: str) -> None:
        self.draft.keywords.extend(filter(None, (word.strip(" .") for word in re.split("[,;·]", text))))

    def _leave_preamble(self) -> bool:
        """Some classes want the abstract before the document begins."""
        in_preamble = self.writer.mode == "hidden" and self.writer.depth == 2 and not self._environments
        if in_preamble:
            self.writer.unwind(1)
        return in_preamble

    def _begin(self, name: str, cursor: Cursor, offset: int) -> None:
        base = name.rstrip("*")
        self.draft.unresolved.update((f"begin:{name}", f"theorem:{name}"))
        if name == "document":
            self._environments.clear()
            self.writer.unwind(1)
        elif base == "abstract":
            self._open("preamble abstract" if self._leave_preamble() else name, "", "abstract")
        elif base in vocabulary.DISPLAYS:
            is_maths = "pic" not in base
            self._open(name, "equation" if is_maths else "", "hidden", is_display=True)
            if is_maths and name == base and "math" not in base:
                self.draft.blocks.append(Step("equation"))
            return
        elif base in vocabulary.FLOATS or base.endswith("thebibliography"):
            self._open(name, vocabulary.FLOATS.get(base, ""), "aside")
            if vocabulary.FLOATS.get(base):
                self.draft.blocks.append(Step(vocabulary.FLOATS[base]))
        elif base in vocabulary.KEYWORD_LISTS:
            end = cursor.text.find("\\end", cursor.position, cursor.end)
            self._keywords(self.plain(cursor, (cursor.position, max(end, cursor.position))))
            cursor.position = max(end, cursor.position)
        elif macro := self.expander.macros.get(f"begin:{name}"):
            self._open(name, "", None)
            self.expand(f"begin:{name}", macro, cursor, offset)
            return
        elif self.writer.mode == "hidden":
            self._open(name, "", None)
        elif base not in vocabulary.INLINE_ENVIRONMENTS:
            self.writer.end_paragraph()
            theorem = self.expander.macros.get(f"theorem:{name}")
            kind = theorem.body.lower() if theorem else name if name in vocabulary.THEOREMS else ""
            self._open(name, kind, None)
            if kind:
                self.draft.blocks.append(Step(kind, theorem.default if theorem else None))
        while cursor.text.startswith(("{", "["), cursor.position, cursor.end) and base not in ("abstract", "document"):
            if option := cursor.optional():
                with self.writer.inside("hidden"):
                    self.scan(cursor.within(option))  # "[{\cite{a}}]" after a theorem cites its source.
            elif cursor.next_is("{") and base not in ("center", "quote", "proof"):
                cursor.argument()
            else:
                break

    def _step_counter(self, counter: str) -> None:
        """An environment that numbers itself."""
        if self._environments and not self._environments[-1].kind:
            self._environments[-1] = self._environments[-1]._replace(kind=counter)
        self.draft.blocks.append(Step(counter))

    def _open(self, name: str, kind: str, mode: Mode | None, is_display: bool = False) -> None:
        if len(self._environments) < MAX_NESTING:
            self._environments.append(_Environment(name, kind, self.writer.depth, is_display))
            if mode:
                self.writer.push(mode)

    def _end(self, name: str, cursor: Cursor, offset: int) -> None:
        if name == "document":
            cursor.position = cursor.end
        elif macro := self.expander.macros.get(f"end:{name}"):
            self.expand(f"end:{name}", macro, cursor, offset)
        names = [environment.name for environment in self._environments]
        if name in names:
            self._close(len(names) - 1 - names[::-1].index(name), offset)
        elif name == "abstract" and "preamble abstract" in names:
            self._close(0, offset)
            self.writer.push("hidden")

    def _close(self, index: int, offset: int) -> None:
        environment = self._environments[index]
        del self._environments[index:]
        if environment.depth == self.writer.depth and f"begin:{environment.name}" not in self.expander.macros:
            self.writer.end_paragraph()
        self.writer.unwind(environment.depth)
        if environment.is_display:
            self.writer.display(offset)
