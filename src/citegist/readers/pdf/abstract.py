"""The abstract, under its label or without one."""

import re
from typing import NamedTuple

from citegist.readers.pdf.blocks import Block
from citegist.readers.pdf.layout import Line
from citegist.readers.pdf.norms import Norms, is_running_text
from citegist.readers.pdf.prose import KEYWORDS, NOTICE, reads_as_text
from citegist.readers.pdf.section_names import INTRODUCTION, bare_name
from citegist.readers.pdf.signs import NUMBERED, ends_sentence
from citegist.readers.pdf.title import AFFILIATION

_LABEL = re.compile(r"(?:(?i:article ?info ?abstract|abstract$)|Abstract|ABSTRACT)(?![a-z])[\s.:—–|-]*")
_OTHER_LABEL = re.compile(r"(?:SUMMARY|Summary|summary$)(?:\s*[.:—–]\s*|$)")
_PART = re.compile(
    r"(?:Background|Introduction|Context|Objectives?|Aims?|Purpose|Importance|Motivation|Design|Setting|Participants|"
    r"Materials?|Methods?|Methodology|Main|Results?|Findings|Principal|Discussion|Conclusions?|Interpretation|"
    r"Significance|Trial registration|Interventions?|Outcomes?|Measure\w+|"
    r"Patients|Case|Rationale|Limitations|Implications)\b",
    re.I,
)
_MOST_WORDS = 700
# A thesis has its abstract after the title page, declarations and thanks.
_PAGES_SEARCHED = 3
_PAGES_SEARCHED_IN_BOOK = 12


class Abstract(NamedTuple):
    """Its lines, which lie in `blocks[start:end]`."""

    lines: list[Line]
    start: int
    end: int


def find_abstract(blocks: list[Block], after_title: int, norms: Norms) -> Abstract | None:
    last_page = blocks[0].page - 1 + (_PAGES_SEARCHED if blocks[-1].page < 40 else _PAGES_SEARCHED_IN_BOOK)
    front = [block for block in blocks[:800] if block.page <= last_page]
    for label, pages in ((_LABEL, last_page), (_OTHER_LABEL, blocks[0].page + 1)):
        for index, block in enumerate(front):
            if block.page <= pages and (found := label.match(block.lines[0].text)):
                rest = _after_label(block, found.end())
                if abstract := _labelled(front, index, rest, norms):
                    return abstract
    return _unlabelled(front, after_title, norms)


def _after_label(block: Block, length: int) -> list[Line]:
    first = block.lines[0]
    words = list(first.words)
    remaining = len(first.text[:length].replace(" ", ""))
    while words and remaining > 0:
        word = words.pop(0)
        if len(word.text) > remaining:
            words.insert(0, word._replace(text=word.text[remaining:]))
        remaining -= len(word.text)
    return [*([Line(first.page, words)] if words else []), *block.lines[1:]]


def _labelled(blocks: list[Block], label: int, rest: list[Line], norms: Norms) -> Abstract | None:
    if rest:
        lines, end = _extend([Block(rest)], blocks, label + 1, norms)
        return Abstract(lines, label, end) if any(map(is_running_text, lines)) else None
    for index in range(label + 1, min(label + 25, len(blocks))):
        block = blocks[index]
        is_under = block.page > blocks[label].page or block.right > blocks[label].left
        if is_under and _is_sentences(block, norms) and not KEYWORDS.match(block.text):
            lines, end = _extend([block], blocks, index + 1, norms)
            above = blocks[index - 1]
            return Abstract([*(above.lines if _is_part_name(above) else []), *lines], label, end)
    return None


def _unlabelled(blocks: list[Block], start: int, norms: Norms) -> Abstract | None:
    """The first real paragraph, if its font, its width or the heading after it sets it apart from the body."""
    for index in range(start, len(blocks)):
        block = blocks[index]
        if block.page > blocks[0].page + 1 or (_is_introduction(block) and not _has_parts(blocks[index:])):
            return None
        if not _is_sentences(block, norms) or len(block.lines) < 2 or _is_about_authors(block):
            continue
        if NOTICE.search(block.text[:200]) or block.size < 0.75 * norms.font.size or block.width < 0.5 * norms.width:
            continue
        lines, end = _extend([block], blocks, index + 1, norms)
        if sum(len(line.text.split()) for line in lines) < 35:
            continue
        is_apart = not norms.is_body_font(block.font) or abs(block.width - norms.width) > 0.06 * norms.width
        has_body = any(_is_sentences(later, norms) for later in blocks[end:])
        if (is_apart and has_body) or any(
            _is_introduction(x) or KEYWORDS.match(x.text) for x in blocks[end : end + 12]
        ):
            return Abstract(lines, index, end)
        return None
    return None


def _extend(taken: list[Block], blocks: list[Block], start: int, norms: Norms) -> tuple[list[Line], int]:
    """Add the blocks that go on from the first, and say where they end."""
    first, end = taken[0], start
    font = first.lines[-1].font if len(first.lines) < 3 else first.font
    for index in range(start, len(blocks)):
        block, last = blocks[index], taken[-1]
        is_open = not ends_sentence(last.text)
        is_below = last.is_above(block, 2.8 * max(norms.leading, block.size * 1.2))
        is_part = _is_part_name(block) and (is_below or _has_parts(taken))
        if is_part and not (_is_introduction(block) and len(block.text) < 15):
            taken.append(block)
            continue
        if KEYWORDS.match(block.text) or _is_introduction(block) or block.page > last.page + 1:
            break
        is_alike = abs(block.size - font.size) < 0.3 and (block.font.name == font.name or _PART.match(block.text))
        if not is_alike or NOTICE.search(block.text[:60]) or not reads_as_text(block, norms):
            if is_below and not is_open:
                break
            continue
        is_heading = len(block.lines) == 1 and not ends_sentence(block.text) and block.width < 0.7 * first.width
        is_in_line = abs(block.left - first.left) < 2.5 * block.size and block.width < first.width + 3 * block.size
        is_structured = _has_parts(taken) and _PART.match(block.text)
        is_next_column = block.page == last.page and block.top >= last.top and abs(block.top - first.top) < 3
        if is_heading or not (is_open or is_structured or is_next_column or (is_below and is_in_line)):
            break
        if sum(len(part.text.split()) for part in taken) > _MOST_WORDS:
            break
        taken.append(block)
        end = index + 1
    while len(taken) > 1 and _is_part_name(taken[-1]):
        taken.pop()
    return _before_notice([line for block in taken for line in block.lines]), end


def _before_notice(lines: list[Line]) -> list[Line]:
    stops = (index for index, line in enumerate(lines) if index and (NOTICE.match(line.text) or _lists_keywords(line)))
    return lines[: next(stops, len(lines))]


def _lists_keywords(line: Line) -> bool:
    return line.text[0].isupper() and bool(KEYWORDS.match(line.text))


def _is_sentences(block: Block, norms: Norms) -> bool:
    return reads_as_text(block, norms) and any(map(is_running_text, block.lines))


def _is_about_authors(block: Block) -> bool:
    words = block.text.split()
    lower_case = sum(word.islower() for word in words) / len(words)
    return lower_case < 0.4 or (lower_case < 0.6 and len(AFFILIATION.findall(block.text)) > 1) or "@" in block.text


def _is_part_name(block: Block) -> bool:
    return len(block.text) < 35 and bool(_PART.match(block.text)) and not ends_sentence(block.text)


def _has_parts(blocks: list[Block]) -> bool:
    return sum(bool(_PART.match(block.text)) for block in blocks[:5]) >= min(2, len(blocks))


def _is_introduction(block: Block) -> bool:
    text = block.lines[0].text
    is_first = bool(NUMBERED.match(text)) and text.startswith(("1", "I.")) and len(block.text) < 60
    return is_first or text.lower() in ("chapter 1", "chapter one") or bool(INTRODUCTION.fullmatch(bare_name(text)))
