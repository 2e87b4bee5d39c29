"""What a parser finds in one source file. Offsets count code points of the source, end exclusive."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from citegist.paper import Reference

# Stands in a paragraph's text for each citation and cross-reference, whose wording depends on other files.
PLACEHOLDER = "\ufffc"

Language = Literal["latex", "markdown", "typst"]
# "aside" is text outside the running prose: captions, footnotes, tables, the preamble.
Role = Literal["body", "abstract", "aside"]
# (Lee, 2019) · Lee (2019) · Lee, 2019 · Lee · (2019) · 2019 · nothing, as with \nocite
Form = Literal["parenthetical", "narrative", "bare", "author", "year", "bare year", "silent"]


class Key(NamedTuple):
    name: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Cite:
    """One citation command. While it is being typed it may have no keys, and `is_closed` is false."""

    keys: tuple[Key, ...]
    start: int
    end: int
    form: Form = "parenthetical"
    prefix: str = ""
    suffix: str = ""
    is_closed: bool = True

    @property
    def is_narrative(self) -> bool:
        return self.form in ("narrative", "author")


class CrossReference(NamedTuple):
    """A pointer to labels, printed as "2", as "(2)" or as "Figure 2"."""

    labels: tuple[str, ...]
    form: Literal["number", "bracketed", "named"]


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Prose without markup. `offsets[i]` is where `text[i]` came from; `marks` has one item per placeholder."""

    text: str
    offsets: Sequence[int]
    marks: tuple[Cite | CrossReference, ...] = ()
    role: Role = "body"

    @property
    def start(self) -> int:
        return self.offsets[0]

    @property
    def end(self) -> int:
        last = self.marks[-1] if self.text.endswith(PLACEHOLDER) else None
        return last.end if isinstance(last, Cite) else self.offsets[-1] + 1

    def index_at(self, offset: int) -> int:
        """The place in `text` that matches a source offset, such as an editor's cursor."""
        return bisect_left(self.offsets, offset)


class Heading(NamedTuple):
    """Only the order of levels has meaning: a LaTeX chapter is 0 and a section 1."""

    text: str
    level: int
    start: int
    is_numbered: bool = True


class Include(NamedTuple):
    """A file named as the source writes it. Of a `definitions_only` file just the macros count."""

    target: str
    start: int
    role: Role = "body"
    definitions_only: bool = False


class Step(NamedTuple):
    """One more numbered thing of a kind, such as "figure". The kind "appendix" starts lettered sections."""

    kind: str
    # Where it is not the kind's own, as when lemmas and theorems are numbered together.
    counter: str | None = None


class Label(NamedTuple):
    """Names the latest thing of its kind."""

    name: str
    start: int
    kind: str = "section"


class Macro(NamedTuple):
    body: str
    parameters: int = 0
    # What the first parameter is when it is optional and left out.
    default: str | None = None


class DefinedKey(NamedTuple):
    """A bibliography entry that the source itself holds, and where it starts."""

    key: str
    start: int
    reference: Reference


Block = Heading | Paragraph | Include | Step | Label


@dataclass(frozen=True, slots=True)
class Context:
    """What a file takes from the rest of its project."""

    macros: Mapping[str, Macro] = field(default_factory=dict)
    labels: frozenset[str] = frozenset()


@dataclass(slots=True)
class Draft:
    """One parsed file. `cites` also has those outside the prose; `unresolved` names what another file might define."""

    title: str | None = None
    authors: list[str] = field(default_factory=list)
    year: int | None = None
    doi: str | None = None
    keywords: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    cites: list[Cite] = field(default_factory=list)
    bibliographies: list[str] = field(default_factory=list)
    images: list[str] = field(default_factory=list)
    defined: list[DefinedKey] = field(default_factory=list)
    macros: dict[str, Macro] = field(default_factory=dict)
    unresolved: set[str] = field(default_factory=set)

    @property
    def paragraphs(self) -> list[Paragraph]:
        return [block for block in self.blocks if isinstance(block, Paragraph)]

    @property
    def abstract(self) -> list[Paragraph]:
        return [paragraph for paragraph in self.paragraphs if paragraph.role == "abstract"]

    @property
    def headings(self) -> list[Heading]:
        return [block for block in self.blocks if isinstance(block, Heading)]

    @property
    def includes(self) -> list[Include]:
        return [block for block in self.blocks if isinstance(block, Include)]

    @property
    def labels(self) -> list[Label]:
        return [block for block in self.blocks if isinstance(block, Label)]

    def cite_at(self, offset: int) -> Cite | None:
        return next((cite for cite in reversed(self.cites) if cite.start < offset <= cite.end), None)

    def paragraph_at(self, offset: int) -> Paragraph | None:
        """The innermost paragraph around an offset: a footnote rather than the text that holds it."""
        around = (paragraph for paragraph in self.paragraphs if paragraph.start <= offset <= paragraph.end)
        return max(around, key=lambda paragraph: paragraph.start, default=None)
