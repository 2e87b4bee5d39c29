"""A paper as plain text: paragraphs between blank lines or one to a line, with typed markers and reference list."""

import re
from collections.abc import Iterator
from pathlib import Path

from citegist.drafts.discovery import is_housekeeping
from citegist.drafts.parsing import printable
from citegist.drafts.project import source_text
from citegist.errors import NotAPaper, UnreadableFile
from citegist.paper import Paper
from citegist.readers.entry import Entry, Problem
from citegist.readers.manuscript import CAPTION, REFERENCES_HEADING, Passage, assemble, title_page, typed_heading_level

VERSION = 1

_FEWEST_WORDS = 20
_RULE = re.compile(r"\s*([=~_*-])\1{2,}\s*")
_HASHES = re.compile(r"(#{1,6}) +(.*)")
_LABEL = re.compile(r"\s*(?:\[[^\]]{1,12}\]|\(?\d{1,3}[.)]\s)")
_ENDS_SENTENCE = re.compile(r"[.?!:][\"”’)\]]?(?: ?\[[\d,– -]+\])?$")
_STARTS_WITH_AUTHOR = re.compile(r"(?:[a-z]{2,3} ){0,2}[^\W\d_a-z][\w'’-]+,? [^\W\d_a-z]")


def read(path: Path) -> Iterator[Entry | Problem]:
    title, authors, passages = title_page(list(_passages(printable(source_text(path)))))
    paper = assemble(Paper(title=title, authors=authors), passages)
    sentences = [*paper.abstract, *(sentence for section in paper.sections for sentence in section.sentences)]
    words = [word for sentence in sentences if _ENDS_SENTENCE.search(sentence) for word in sentence.split()]
    if sum(map(str.isalpha, words)) < max(_FEWEST_WORDS, len(words) / 3):
        raise NotAPaper("holds no prose")
    yield Entry(paper)


def is_main(path: Path) -> bool:
    """For a file met in a folder, where most text files are notes, logs or data: it needs a paper's headings."""
    try:
        lines = [] if is_housekeeping(path) else source_text(path).splitlines()
    except UnreadableFile:
        return False
    names = (line.strip().lstrip("#0123456789. ") for line in lines if len(line) < 60)
    return len({name.lower() for name in names if typed_heading_level(name)}) >= 2


def _passages(text: str) -> Iterator[Passage]:
    lines = [line.rstrip() for line in text.splitlines()]
    lengths = sorted(len(line) for line in lines if line)
    # Lines that are longer than any screen were not wrapped, so each is a paragraph.
    width = lengths[len(lengths) * 9 // 10] if lengths and lengths[len(lengths) * 19 // 20] <= 140 else None
    paragraph: list[str] = []
    in_references = False
    for index, line in enumerate(lines):
        before, after = lines[index - 1] if index else "", lines[index + 1] if index + 1 < len(lines) else ""
        heading = _heading(line.strip(), before, after, in_references)
        is_text = bool(line) and not heading and not _RULE.fullmatch(line)
        if paragraph and (not is_text or _starts_paragraph(line, paragraph, width, in_references)):
            yield from _paragraph(paragraph)
            paragraph = []
        if heading:
            in_references = bool(REFERENCES_HEADING.fullmatch(heading.text))
            yield heading
        elif is_text:
            paragraph.append(line)
    yield from _paragraph(paragraph)


def _heading(line: str, before: str, after: str, in_references: bool) -> Passage | None:
    if marked := _HASHES.fullmatch(line):
        return Passage(marked[2], len(marked[1]))
    if not line or len(line) > 120 or _RULE.fullmatch(line) or (in_references and _LABEL.match(line)):
        return None
    if not before and _RULE.fullmatch(after):
        return Passage(line, typed_heading_level(line) or (1 if "=" in after else 2))
    level = typed_heading_level(line)
    if level and not line[0].islower() and (not before or _ENDS_SENTENCE.search(before) or not line[0].isdigit()):
        is_list_item = line[0].isdigit() and (_LABEL.match(after) or _LABEL.match(before) or after[:1].islower())
        return None if is_list_item else Passage(line, level)
    is_alone = not before and not after and not in_references
    is_name = line[0].isupper() and len(line.split()) <= 8 and not re.search(r"[.,;:]$|[,@=]", line)
    return Passage(line, 1 if line.isupper() else 2, is_guessed=True) if is_alone and is_name else None


def _starts_paragraph(line: str, paragraph: list[str], width: int | None, in_references: bool) -> bool:
    last = paragraph[-1]
    if in_references:
        if _LABEL.match(paragraph[0]):
            return bool(_LABEL.match(line))
        if width is None or (last[0].isspace() and not line[0].isspace()):
            return True
        is_complete = re.search(r"\d{4}", " ".join(paragraph[:20])) and re.search(r"(?:\w\w\.|\d\.?|\)\.|/\S+)$", last)
        return bool(is_complete and _STARTS_WITH_AUTHOR.match(line))
    if line.lstrip()[0].islower():
        return False
    is_short = width is None or len(last) + len(line.split()[0]) < 0.8 * width
    return is_short or (line[0].isspace() and not last[0].isspace())


def _paragraph(lines: list[str]) -> Iterator[Passage]:
    text = re.sub(r"(?<=\w-)\n(?=[a-z])", "", "\n".join(line.strip() for line in lines))
    if text and not CAPTION.match(text):
        yield Passage(" ".join(text.split()))
