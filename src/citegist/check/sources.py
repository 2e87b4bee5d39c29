"""The outline of a LaTeX, Markdown or Typst project, with a file and a line for each sentence."""

import logging
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from rapidfuzz import fuzz, process

from citegist.check.bare import citing
from citegist.check.cited import reference_for
from citegist.check.outline import Outline, Place, Sentence, UnknownKey, before_final_stop
from citegist.drafts.bibliography import Bibliography, gather_bibliography
from citegist.drafts.model import PLACEHOLDER, Cite, Heading, Key, Paragraph
from citegist.drafts.passages import cited_keys, front_of, passage_at, passage_in, prose_of, unknown_keys
from citegist.drafts.project import File, Project
from citegist.drafts.wording import number_labels, short_names, word_paragraph
from citegist.paper import Reference, Section
from citegist.summarize.outline import heading_words
from citegist.text.markers import Span, find_markers
from citegist.text.sentences import sentence_spans

# A footnote or a link is how many authors give a source, and neither is part of a paragraph's prose.
_NOTE_OR_LINK = re.compile(r"\\(?:footnote|url|href)|\[\^|\^\[|#footnote|https?://")
_LINE_END = re.compile(r"\r\n?|\n")
_SPACE_AFTER_WORD = re.compile(r"[^.!?]\s")
_LIKELY_SLIP = 80

log = logging.getLogger(__name__)


def outline_of_project(project: Project, name_of: Callable[[Path], str]) -> Outline:
    bibliography = gather_bibliography(project)
    _warn_of_gaps(project, bibliography)
    works = {key: reference_for(bibliography, key) for key in cited_keys(project)}
    reader = _Reader(project, works, name_of)
    front = front_of(project)
    return Outline(
        title=front.title,
        abstract=front.abstract or " ".join(reader.abstract) or None,
        sections=[replace(section, sentences=tuple(texts)) for section, texts in reader.sections],
        sentences=reader.sentences,
        references=list(works.values()),
        unknown_keys=[reader.unknown(file, key, bibliography) for file, key in unknown_keys(project, bibliography)],
    )


def _warn_of_gaps(project: Project, bibliography: Bibliography) -> None:
    for path, include, cause in project.skipped:
        if include.role != "aside" and cause != "is included already":
            log.warning("%s includes %s, which %s, so that was not checked.", path.name, include.target, cause)
    if bibliography.unread:
        causes = ", and ".join(f"{name} {cause}" for name, cause in bibliography.unread.items())
        log.warning("Keys were not checked, because %s.", causes)
    elif not (bibliography.paths or bibliography.entries) and any(project.cites()):
        log.warning("Keys were not checked, because the draft names no bibliography.")


class _Reader:
    def __init__(self, project: Project, works: dict[str, Reference], name_of: Callable[[Path], str]) -> None:
        self._name_of = name_of
        self._names = short_names(works)
        self._labels = number_labels((block for _, block, _ in project.blocks()), project.context.macros)
        self._line_ends = {
            path: [found.end() for found in _LINE_END.finditer(file.text)] for path, file in project.files.items()
        }
        # For each file, where a heading comes into force. A file's first text may be under another file's heading.
        self._headings: dict[Path, list[tuple[int, str]]] = {}
        self.sections: list[tuple[Section, list[str]]] = [(Section(), [])]
        self.sentences: list[Sentence] = []
        self.abstract: list[str] = []
        top = min((block.level for _, block, _ in project.blocks() if isinstance(block, Heading)), default=1)
        for file, block, role in project.blocks():
            if isinstance(block, Heading) and role == "body":
                self.sections.append((Section(heading=block.text, level=block.level - top + 1), []))
            section, texts = self.sections[-1]
            if isinstance(block, Heading | Paragraph):
                self._headings.setdefault(file.path, []).append((block.start, section.heading))
            if isinstance(block, Paragraph) and role == block.role == "body":
                if heading_words(section.heading) == "abstract":
                    self.abstract.append(prose_of(block))
                    continue
                for sentence in self._sentences(file, block, section.heading):
                    self.sentences.append(sentence)
                    texts.append(sentence.text)

    def unknown(self, file: File, key: Key, bibliography: Bibliography) -> UnknownKey:
        earlier = [each for each in self._headings.get(file.path, ()) if each[0] <= key.start]
        likely = process.extractOne(
            key.name, list(bibliography.entries), scorer=fuzz.ratio, processor=str.lower, score_cutoff=_LIKELY_SLIP
        )
        place = self._place(file, key.start, max(earlier, default=(0, ""))[1])
        return UnknownKey(key.name, place, passage_at(file.draft, key.end), likely[0] if likely else None)

    def _sentences(self, file: File, paragraph: Paragraph, heading: str) -> Iterator[Sentence]:
        places = [found.start() for found in re.finditer(PLACEHOLDER, paragraph.text)]
        cites = [(at, at + 1) for at, mark in zip(places, paragraph.marks, strict=True) if isinstance(mark, Cite)]
        empty = [
            at for at, mark in zip(places, paragraph.marks, strict=True) if isinstance(mark, Cite) and not mark.keys
        ]
        # A marker of one character would be masked as "X", and "X." is taken for an initial.
        masked = [
            (at - bool(_SPACE_AFTER_WORD.fullmatch(paragraph.text, max(at - 2, 0), at)), end) for at, end in cites
        ]
        spans = sentence_spans(paragraph.text, [*masked, *find_markers(paragraph.text)])
        # A note after the last full stop lies beyond the paragraph's own end.
        ends = [*(paragraph.offsets[start] for start, _ in spans[1:]), self._end_of_line(file, paragraph.end)]
        for (start, end), source_end in zip(spans, ends, strict=False):
            text, source_start = self._worded(paragraph, (start, end)), paragraph.offsets[start]
            has_note = bool(_NOTE_OR_LINK.search(file.text, source_start, source_end))
            has_source = has_note or any(start <= at < end for at, _ in cites)
            place = self._place(file, source_start, heading)
            index = start + before_final_stop(paragraph.text[start:end])
            passage = partial(passage_in, file.draft, paragraph, index)
            yield Sentence(text, place, citing(text, has_source), passage, any(start <= at < end for at in empty))

    def _worded(self, paragraph: Paragraph, span: Span) -> str:
        first, last = (paragraph.text.count(PLACEHOLDER, 0, edge) for edge in span)
        marks = tuple(
            replace(mark, keys=tuple(key for key in mark.keys if key.name in self._names))
            if isinstance(mark, Cite)
            else mark
            for mark in paragraph.marks[first:last]
        )
        text, _ = word_paragraph(Paragraph(paragraph.text[slice(*span)], (), marks), self._names, self._labels)
        return re.sub(r" (?=[.,]$)", "", " ".join(text.split()))

    def _place(self, file: File, offset: int, heading: str) -> Place:
        return Place(self._name_of(file.path), bisect_right(self._line_ends[file.path], offset) + 1, heading or None)

    def _end_of_line(self, file: File, offset: int) -> int:
        found = _LINE_END.search(file.text, offset)
        return found.start() if found else len(file.text)
