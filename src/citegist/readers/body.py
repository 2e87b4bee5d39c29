"""Building a paper's sections and citations from headings and paragraphs, for every reader of full text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from citegist.paper import Box, Citation, Section
from citegist.text.markers import Marker
from citegist.text.sentences import sentence_spans

__all__ = ["Body", "Marker"]

_BULLET = re.compile(r"(?:^|(?<=[.:;] ))\s*[•◦▪■‣●]")


@dataclass
class _OpenSection:
    heading: str
    level: int | None
    sentences: list[str] = field(default_factory=list)
    paragraph_starts: list[int] = field(default_factory=list)
    boxes: list[tuple[Box, ...]] = field(default_factory=list)


class Body:
    """Takes headings and paragraphs in reading order."""

    def __init__(self) -> None:
        self._sections: list[_OpenSection] = []
        self._citations: list[Citation] = []

    def heading(self, text: str, level: int | None = None) -> None:
        self._sections.append(_OpenSection(" ".join(text.split()), level))

    def paragraph(
        self, text: str, markers: Sequence[Marker] = (), locate: Callable[[int, int], tuple[Box, ...]] | None = None
    ) -> None:
        """Add a paragraph. Runs of white space become one space; `locate` gives the boxes of a stretch of `text`."""
        # A list's bullets are no part of its sentences.
        text = _BULLET.sub(lambda bullet: " " * len(bullet[0]), text)
        spans = sentence_spans(text, [(marker.start, marker.end) for marker in markers])
        if not spans:
            return
        if not self._sections:
            self.heading("")
        section = self._sections[-1]
        section.paragraph_starts.append(len(section.sentences))
        for start, end in spans:
            self._citations.extend(
                Citation(
                    section=len(self._sections) - 1,
                    sentence=len(section.sentences),
                    start=len(_tidy(text[start : marker.start] + "x")) - 1,
                    end=len(_tidy(text[start : min(marker.end, end)])),
                    reference=marker.reference,
                )
                for marker in markers
                if start <= marker.start < end
            )
            section.sentences.append(_tidy(text[start:end]))
            if locate:
                section.boxes.append(locate(start, end))

    @property
    def sections(self) -> tuple[Section, ...]:
        return tuple(
            Section(
                heading=section.heading,
                level=section.level,
                sentences=tuple(section.sentences),
                paragraph_starts=tuple(section.paragraph_starts),
                pages=tuple(boxes[0].page if boxes else None for boxes in section.boxes),
                boxes=tuple(section.boxes),
            )
            for section in self._sections
        )

    @property
    def citations(self) -> tuple[Citation, ...]:
        return tuple(self._citations)


def _tidy(text: str) -> str:
    return " ".join(text.split())
