"""The one shape of a paper that readers, the store, summaries and suggestions share."""

from dataclasses import dataclass, fields
from typing import Any, NamedTuple


class Box(NamedTuple):
    """Part of a sentence on one line, in PDF points from the page's bottom left corner."""

    page: int
    left: float
    bottom: float
    right: float
    top: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Section:
    """A heading and its sentences. `pages` and `boxes` are empty, or hold one item per sentence."""

    heading: str = ""
    sentences: tuple[str, ...] = ()
    level: int | None = None
    paragraph_starts: tuple[int, ...] = ()
    pages: tuple[int | None, ...] = ()
    boxes: tuple[tuple[Box, ...], ...] = ()

    def page_of(self, sentence: int) -> int | None:
        return self.pages[sentence] if self.pages else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Work:
    """What a bibliography says of a work. Authors read "Family, Given"; `type` is a CSL item type."""

    title: str | None = None
    authors: tuple[str, ...] = ()
    year: int | None = None
    doi: str | None = None
    arxiv: str | None = None
    type: str | None = None
    venue: str | None = None
    volume: str | None = None
    issue: str | None = None
    pages: str | None = None
    url: str | None = None
    keywords: tuple[str, ...] = ()

    def work_fields(self) -> dict[str, Any]:
        """The fields that every kind of work has, to make one kind from another."""
        return {field.name: getattr(self, field.name) for field in fields(Work)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Reference(Work):
    """An entry of a reference list.

    `key` is a citation key or record id that the source gives for the cited work, never a mere label such as "12".
    `paper` is the library paper that it resolves to; readers leave it empty.
    """

    text: str | None = None
    key: str | None = None
    paper: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Citation:
    """A marker in the body: characters `start` to `end` of a sentence point at `references[reference]`."""

    section: int
    sentence: int
    start: int
    end: int
    reference: int | None = None
    paper: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Original:
    """A reference manager's entry with every field as the user wrote it, under the format's own names."""

    format: str
    type: str
    fields: dict[str, str]


@dataclass(frozen=True, slots=True, kw_only=True)
class Paper(Work):
    """A paper, with as much of its text as is known. A reader leaves `id` empty unless the user gave a key."""

    id: str = ""
    aliases: tuple[str, ...] = ()
    abstract: tuple[str, ...] = ()
    sections: tuple[Section, ...] = ()
    references: tuple[Reference, ...] = ()
    citations: tuple[Citation, ...] = ()
    original: Original | None = None

    @property
    def has_body(self) -> bool:
        return any(section.sentences for section in self.sections)


@dataclass(frozen=True, slots=True)
class Quote:
    """A sentence of the library paper `source`."""

    text: str
    source: str
    page: int | None = None
