"""Telling running text from captions, tables, formulas, footnotes and the words inside figures."""

import re

from citegist.readers.pdf.blocks import Block
from citegist.readers.pdf.norms import Norms, is_running_text, same_family
from citegist.readers.pdf.signs import CAPTION, LIST_ITEM, ends_sentence, is_formula, is_row, wordiness

NOTICE = re.compile(
    r"©|ª ?\d{4}|\bCopyright\b(?::| \d| ©| \()|Creative Commons|All rights reserved|open[- ]access article|"
    r"Permission to make digital|"
    r"^\W*(?:Correspond(?:ence|ing author)|E-?mail|Received:? \w+ \w+,? \d{4}|Manuscript received|"
    r"Citation:|Cite this|How to cite|To cite this|Downloaded from|This content downloaded|ACM Reference [Ff]ormat|"
    r"(?:Academic|Handling|Associate) [Ee]ditor|Publisher[’']s [Nn]ote|Electronic supplementary material|(?:https?://)?doi)"
)
KEYWORDS = re.compile(
    r"(?:(?:additional|author) )?(?:k ?e ?y[ -]?w ?o ?r ?d ?s?|index terms|ccs concepts|pacs(?: numbers?)?|"
    r"jel (?:classification|codes?)|(?:\d{4} )?mathematics subject classification)\b(?: and phrases)?\s*[:.—–-]?\s*",
    re.I,
)
_ALGORITHM_STEP = re.compile(r"\d{1,2}: ")
_NOTE = re.compile(r"(?:Notes?|Sources?|Abbreviations?)[:.] |[*∗†‡§¶]")


def reads_as_text(block: Block, norms: Norms) -> bool:
    """Whether the block is sentences, wherever it stands and whatever its font."""
    lines = block.lines
    if is_caption(block, norms) or _ALGORITHM_STEP.match(block.text):
        return False
    if 2 * sum(map(is_row, lines[:8])) > len(lines[:8]) - (len(lines) > 1):
        return False
    if len(lines) == 1:
        return wordiness(block.text) > 0.3 and not is_formula(lines[0], block.left, norms)
    full = sum(line.right - block.left > 0.7 * block.width for line in lines[:-1])
    return wordiness(block.text[:300]) > 0.2 and full >= 0.6 * (len(lines) - 1)


def is_caption(block: Block, norms: Norms) -> bool:
    """Within the text, "Figure 2 (left) shows" opens a sentence and not a caption."""
    label = CAPTION.match(block.text)
    if not label:
        return False
    is_bare = label[0].endswith(" ") and norms.is_body_font(block.lines[0].words[0].font)
    return not (is_bare and (block.follows or block.text[label.end()] == "("))


def is_paragraph(block: Block, norms: Norms) -> bool:
    """Whether the block is plainly text: wide enough for a column, or a whole sentence."""
    is_wide = block.width > 0.75 * norms.width
    if len(block.lines) == 1:
        is_whole = block.text.endswith(":") or ends_sentence(block.text)
        is_wide = block.width > (0.45 if is_whole else 0.85) * norms.width and any(map(str.islower, block.text.split()))
    elif len(block.lines) > 4 and norms.is_body_font(block.font):
        is_wide = block.width > 0.4 * norms.width and len(block.text) > 25 * len(block.lines)
    if block.width > 1.3 * norms.width and not any(map(is_running_text, block.lines)):
        return False
    return is_wide and reads_as_text(block, norms)


def is_body_text(block: Block, norms: Norms) -> bool:
    if not norms.is_body_size(block.size):
        return False
    # Font names can be arbitrary, so a block that fills the column exactly needs no familiar one.
    fills_column = len(block.lines) > 2 and abs(block.width - norms.width) < 3 and not block.font.is_bold
    return (same_family(block.font, norms.font) or block.font.is_maths or fills_column) and is_paragraph(block, norms)


def is_aside(block: Block) -> bool:
    """A notice, a list of keywords or a note: text that is no part of the argument."""
    if block.page <= 2 and len(block.text) < 900 and NOTICE.search(block.text):
        return True
    first = block.lines[0].words[0]
    is_keywords = KEYWORDS.match(block.text) and block.text[0].isupper() and (block.page <= 3 or ":" in block.text[:12])
    is_note = _NOTE.match(block.text) and not LIST_ITEM.match(block.text) and not block.follows
    return bool(is_keywords or is_note or (block.lines[0].is_raised(first) and _is_note_mark(block)))


def _is_note_mark(block: Block) -> bool:
    words = block.lines[0].words
    return not block.follows and len(words) > 1 and bool(re.match(r"[A-Z][a-z]|https?:|A$", words[1].text))
