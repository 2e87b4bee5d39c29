"""What is at the cursor. Only the paragraphs around it are parsed, so a long file costs no more than a short one."""

import re
from dataclasses import dataclass

from citegist.drafts.model import PLACEHOLDER, Cite, Context, Language
from citegist.drafts.parsing import parse
from citegist.drafts.passages import passage_at, passage_in
from citegist.text.sentences import sentence_spans

_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_FENCE = re.compile(r"\n[ \t]*```(?![^\n]*`)")
# The window reaches at least this far each way, and on to a blank line, but never past the limit.
_REACH = 1000
_LIMIT = 6000
# Put at the cursor, to ask the parser whether a letter typed there would be part of a key.
_PROBE = "z"


@dataclass(frozen=True, slots=True)
class KeyPlace:
    """A key, perhaps still empty, from `start` to `end`. `typed` is its part before the cursor."""

    start: int
    end: int
    name: str
    typed: str
    others: tuple[str, ...]
    passage: str


@dataclass(frozen=True, slots=True)
class SentenceEnd:
    """Where a citation for a sentence goes. With `joins`, that is after the last key of one that is there already."""

    offset: int
    joins: bool
    cited: tuple[str, ...]
    passage: str


def key_at(text: str, offset: int, language: Language, context: Context) -> KeyPlace | None:
    start, end = _window(text, offset, language)
    cursor = offset - start
    draft = parse(text[start:offset] + _PROBE + text[offset:end], language, context)
    for cite in draft.cites:
        for key in cite.keys:
            if key.start <= cursor < key.end:
                # In a citation that is not closed yet, what follows the cursor is the sentence.
                first, last = start + key.start, start + key.end - len(_PROBE) if cite.is_closed else offset
                others = tuple(other.name for other in cite.keys if other != key)
                return KeyPlace(first, last, text[first:last], text[first:offset], others, passage_at(draft, key.end))
    return None


def sentence_end_at(text: str, offset: int, language: Language, context: Context) -> SentenceEnd | None:
    start, end = _window(text, offset, language)
    draft = parse(text[start:end], language, context)
    paragraph = draft.paragraph_at(offset - start)
    spans = sentence_spans(paragraph.text) if paragraph else []
    if paragraph is None or not spans:
        return None
    index = paragraph.index_at(offset - start)
    first, stop = next((span for span in spans if index <= span[1]), spans[-1])
    last = first + len(paragraph.text[first:stop].rstrip(".!?:; "))
    marks = paragraph.marks[paragraph.text.count(PLACEHOLDER, 0, first) : paragraph.text.count(PLACEHOLDER, 0, last)]
    cited = tuple(key.name for mark in marks if isinstance(mark, Cite) for key in mark.keys)
    closing = marks[-1] if paragraph.text.endswith(PLACEHOLDER, first, last) else None
    if isinstance(closing, Cite) and _takes_another_key(closing, text[start + closing.start], language):
        return SentenceEnd(start + closing.keys[-1].end, True, cited, passage_in(draft, paragraph, last - 1, 1))
    if last < stop:
        place = start + paragraph.offsets[last]
    else:
        # With no full stop yet the sentence may end in markup, and the end of its line is surely past that.
        line_end = re.compile(r"[ \t]*(?:[\r\n]|(?<!\\)%|\Z)").search(text, start + paragraph.offsets[last - 1] + 1)
        place = line_end.start() if line_end and stop == spans[-1][1] else start + paragraph.offsets[last - 1] + 1
    return SentenceEnd(place, False, cited, passage_in(draft, paragraph, last))


def _takes_another_key(cite: Cite, opener: str, language: Language) -> bool:
    is_plain = bool(cite.keys) and cite.form == "parenthetical" and not cite.suffix
    return is_plain and opener == {"latex": "\\", "markdown": "[", "typst": "@"}[language]


def _window(text: str, offset: int, language: Language) -> tuple[int, int]:
    earliest = max(0, offset - _LIMIT)
    blanks = [found.end() for found in _BLANK_LINE.finditer(text, earliest, max(0, offset - _REACH))]
    start = blanks[-1] if blanks else earliest
    if language != "latex":
        # Begun inside a block of code, the parser would take code for prose and the prose after it for code.
        fences = [found.start() for found in _FENCE.finditer("\n" + text[:start])]
        start = fences[-1] if len(fences) % 2 else start
    blank = _BLANK_LINE.search(text, offset + _REACH, offset + _LIMIT)
    return start, blank.start() if blank else offset + _LIMIT
