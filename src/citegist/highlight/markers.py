"""Finding citation markers on a page. The library knows only where their sentences are."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from citegist.highlight.pages import Frame, opened
from citegist.paper import Box, Paper


@dataclass(frozen=True, slots=True)
class Marker:
    """Characters `start` to `end` of a sentence, which lies in `boxes`."""

    sentence: str
    boxes: tuple[Box, ...]
    start: int
    end: int
    references: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class PlacedMarker:
    text: str
    references: tuple[int, ...]
    boxes: tuple[Box, ...]


def markers_near(paper: Paper, page: int) -> list[Marker]:
    """Those of the sentences that touch a page. "[3-5]" is one marker with three references."""
    references = defaultdict(list)
    for citation in paper.citations:
        if citation.reference is not None:
            references[citation.section, citation.sentence, citation.start, citation.end].append(citation.reference)
    return [
        Marker(section.sentences[sentence], section.boxes[sentence], start, end, tuple(cited))
        for (number, sentence, start, end), cited in references.items()
        if (section := paper.sections[number]).boxes and any(box.page == page for box in section.boxes[sentence])
    ]


def place_markers(path: Path, markers: Sequence[Marker], page: int) -> list[PlacedMarker]:
    with opened(path) as document:
        letters = cache(lambda number: _letters(document[number - 1]))
        placed = []
        for marker in markers:
            printed = [(line, *letter) for line in marker.boxes for letter in _within(line, *letters(line.page))]
            # The sentence was tidied after reading: hyphens, ligatures and spaces differ from what is printed.
            edits = Levenshtein.opcodes(marker.sentence, "".join(letter for _, letter, _, _ in printed))
            edges: dict[Box, list[float]] = defaultdict(list)
            for same in edits.as_matching_blocks():
                for at in range(max(same.a, marker.start), min(same.a + same.size, marker.end)):
                    line, _, left, right = printed[same.b + at - same.a]
                    edges[line] += [left, right]
            boxes = [line._replace(left=min(xs), right=max(xs)) for line, xs in edges.items() if line.page == page]
            if boxes:
                placed.append(PlacedMarker(marker.sentence[marker.start : marker.end], marker.references, tuple(boxes)))
        return placed


def _letters(page: Any) -> tuple[list[str], NDArray[np.float64]]:
    """A page's visible characters, and for each its left, its right and the height of its middle."""
    text, frame = page.get_textpage(), Frame(page)
    letters, places = [], []
    for index in range(text.count_chars()):
        if (letter := text.get_text_range(index, 1)).strip():
            left, bottom, right, top = text.get_charbox(index)
            (x1, y1), (x2, y2) = frame.to_shown(left, bottom), frame.to_shown(right, top)
            letters.append(letter[0])
            places.append((min(x1, x2), max(x1, x2), (y1 + y2) / 2))
    return letters, np.array(places).reshape(-1, 3)


def _within(line: Box, letters: list[str], places: NDArray[np.float64]) -> list[tuple[str, float, float]]:
    left, right, middle = places.T
    inside = (right > line.left) & (left < line.right) & (middle >= line.bottom) & (middle <= line.top)
    return [(letters[at], float(left[at]), float(right[at])) for at in np.flatnonzero(inside)]
