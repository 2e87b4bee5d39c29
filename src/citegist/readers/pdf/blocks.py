"""Lines into blocks, each a paragraph, heading, caption or scrap of a float, in reading order."""

import re
from dataclasses import dataclass
from functools import cached_property

from citegist.readers.pdf.layout import Font, Line, Page, main_font
from citegist.readers.pdf.norms import Norms
from citegist.readers.pdf.signs import CAPTION, LIST_ITEM, NUMBERED, ends_sentence, is_formula, is_row

_MOST_REORDERED = 120
_SUBSECTION = re.compile(r"\d+(?:\.\d+)+\.? [A-Z]")
_LABEL = re.compile(r"(?:abstract|key ?words?|index terms|references)\b\s*(?:[:.—–]|$)", re.I)


@dataclass(eq=False)
class Block:
    """`follows` says that the block was cut from the one before it, with no white space between them."""

    lines: list[Line]
    follows: bool = False

    @cached_property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @cached_property
    def font(self) -> Font:
        return self.lines[0].font if len(self.lines) == 1 else main_font([w for x in self.lines[:6] for w in x.words])

    @cached_property
    def size(self) -> float:
        return max(line.size for line in self.lines) if self.text.isupper() else self.font.size

    @cached_property
    def left(self) -> float:
        return min(line.left for line in self.lines)

    @cached_property
    def right(self) -> float:
        return max(line.right for line in self.lines)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def page(self) -> int:
        return self.lines[0].page

    @property
    def top(self) -> float:
        """The first baseline."""
        return self.lines[0].baseline

    @property
    def bottom(self) -> float:
        """The last baseline."""
        return self.lines[-1].baseline

    def is_above(self, other: "Block", within: float = float("inf")) -> bool:
        overlaps = self.left < other.right and other.left < self.right
        return self.page == other.page and overlaps and 0 < self.bottom - other.top <= within


def page_blocks(page: Page, norms: Norms) -> list[Block]:
    stacks: list[list[Line]] = []
    for line in page.lines:
        if stacks and _is_next_line(stacks[-1], line, norms):
            stacks[-1].append(line)
        else:
            stacks.append([line])
    return [part for stack in _in_reading_order([Block(lines) for lines in stacks]) for part in _cut(stack, norms)]


def _is_next_line(stack: list[Line], line: Line, norms: Norms) -> bool:
    above = stack[-1]
    step, size = above.baseline - line.baseline, max(above.size, line.size)
    if not above.overlaps(line) or step < 0.5 * size:
        return False
    is_unfinished = not ends_sentence(above.text) and line.text[0].islower()
    is_small_capitals = above.text.isupper() and line.text.isupper() and above.font == line.font
    is_run_in = above.words[-1].font == line.font and len(above.words[-1].text) > 1 and not ends_sentence(above.text)
    if abs(above.size - line.size) > (0.12 if is_unfinished else 0.035) * size and not (is_small_capitals or is_run_in):
        return False
    spacing = norms.leading / norms.font.size
    if norms.is_body_size(size):
        return step <= size * spacing * (1.45 if is_unfinished else 1.2)
    if len(stack) > 1 and not is_unfinished:
        return step <= 1.2 * (stack[-2].baseline - above.baseline)
    return step <= size * max(1.2 * spacing, 1.75 if size > norms.font.size or is_unfinished else 1.5)


def _in_reading_order(blocks: list[Block]) -> list[Block]:
    """The file's order is mostly right, so a block moves only ahead of one that it plainly precedes."""
    if len(blocks) > _MOST_REORDERED:
        return blocks
    ordered: list[Block] = []
    for block in blocks:
        place = next((index for index, other in enumerate(ordered) if _precedes(block, other)), len(ordered))
        place = next((i + 1 for i in range(len(ordered) - 1, place - 1, -1) if _precedes(ordered[i], block)), place)
        ordered.insert(place, block)
    return ordered


def _precedes(one: Block, other: Block) -> bool:
    if one.right <= other.left:
        are_columns = min(len(one.lines), len(other.lines)) > 2 and 0.8 * one.width < other.width < 1.25 * one.width
        return are_columns and one.bottom < other.top and other.bottom < one.top
    return other.right > one.left and one.bottom > other.top and min(len(one.text), len(other.text)) > 5


def _cut(stack: Block, norms: Norms) -> list[Block]:
    """Part a stack of evenly spaced lines at its headings, formulas and paragraph starts."""
    parts = [Block([stack.lines[0]])]
    is_formula_above = is_formula(stack.lines[0], stack.left, norms)
    for line in stack.lines[1:]:
        lines = parts[-1].lines
        is_formula_here = is_formula(line, stack.left, norms) and not _is_full(lines[-1], line, stack)
        if CAPTION.match(lines[0].text) and len(parts) == 1 and not _ends_caption(lines[-1], line, stack, norms):
            lines.append(line)
        elif (
            is_formula_here
            or is_formula_above
            or _meets_table(lines, line, norms)
            or _starts_block(lines, line, stack, norms)
        ):
            parts.append(Block([line], follows=True))
        else:
            lines.append(line)
        is_formula_above = is_formula_here
    return parts


def _ends_caption(above: Line, line: Line, stack: Block, norms: Norms) -> bool:
    """In a manuscript the text may go on under a caption, in the same font and with no more space."""
    is_new = ends_sentence(above.text) and stack.right - above.right > 4 * line.size and _is_plain(line, norms)
    return is_row(line) or (
        is_new and line.left - stack.left > 0.6 * line.size and stack.right - line.right < 4 * line.size
    )


def _meets_table(lines: list[Line], line: Line, norms: Norms) -> bool:
    """Whether a paragraph ends and a table starts between the lines, or the reverse."""
    above = lines[-1]
    if len(lines) < 2 or abs(above.baseline - line.baseline - norms.leading) < 0.05 * norms.leading:
        return False
    return is_row(above) == is_row(lines[-2]) != is_row(line)


def _is_full(above: Line, line: Line, stack: Block) -> bool:
    """Whether the line above ran out of room, so that this one merely goes on from it."""
    return stack.right - above.right < above.size and line.left - stack.left < above.size


def _starts_block(lines: list[Line], line: Line, stack: Block, norms: Norms) -> bool:
    above = lines[-1]
    if line.text[0].islower() and not LIST_ITEM.match(line.text):
        return False
    next_word = line.text.partition(" ")[0]
    is_short = stack.right - above.right > (len(next_word) * 0.55 + 1) * line.size
    is_indented = line.left - above.left > 0.6 * line.size
    if _LABEL.fullmatch(above.text) or (_LABEL.match(line.text) and line.text[0].isupper()):
        return True
    if len(lines) <= 3 and _is_set_apart(lines, line, norms) and (is_short or is_indented or _is_plain(line, norms)):
        return is_short or above.font.is_bold or not above.font.is_italic or bool(NUMBERED.match(lines[0].text))
    is_numbered = NUMBERED.match(lines[0].text) and len(lines) <= 2 and above.size <= 1.3 * norms.font.size
    if is_numbered and (_SUBSECTION.match(line.text) or (len(lines) == 1 and is_short and _is_plain(line, norms))):
        return True
    if ends_sentence(above.text) or above.text.endswith((":", ";")):
        is_run_in = line.words[0].font.is_bold and not above.words[-1].font.is_bold and len(line.words[0].text) > 3
        return is_short or is_indented or is_run_in or bool(LIST_ITEM.match(line.text))
    return line.text[0] in "•◦▪●" or (is_short and bool(NUMBERED.match(line.text)) and not _is_plain(line, norms))


def _is_plain(line: Line, norms: Norms) -> bool:
    return norms.is_body_font(line.font)


def _is_set_apart(lines: list[Line], below: Line, norms: Norms) -> bool:
    """Whether the lines are wholly in a style that the one below is not in."""
    if all(line.text.isupper() and len(line.text) > 5 for line in lines) and not below.text.isupper():
        return True
    fonts = {word.font for line in lines for word in line.words if len(word.text) > 2 and word.text.isalpha()}
    return bool(fonts) and below.font not in fonts and not any(map(norms.is_body_font, fonts))
