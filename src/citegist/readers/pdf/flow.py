"""The body as headings and paragraphs, rejoined across columns, pages, floats and formulas."""

from dataclasses import dataclass

from citegist.readers.pdf.blocks import Block
from citegist.readers.pdf.headings import Heading
from citegist.readers.pdf.layout import Font, Line
from citegist.readers.pdf.norms import Norms, same_family
from citegist.readers.pdf.prose import is_aside, is_body_text, is_paragraph, reads_as_text
from citegist.readers.pdf.section_names import BACK_MATTER, REFERENCES, bare_name
from citegist.readers.pdf.signs import CAPTION, LIST_ITEM, ends_sentence, is_formula, is_row

_MOST_WORDS_IN_FLOAT = 250


@dataclass(eq=False)
class Paragraph:
    blocks: list[Block]

    @property
    def lines(self) -> list[Line]:
        return [line for block in self.blocks for line in block.lines]


def read_flow(items: list[Block | Heading], norms: Norms) -> list[Heading | Paragraph]:
    flow: list[Heading | Paragraph] = []
    # Some journals set whole sections, such as the methods, in small print.
    section_fonts: set[Font] = set()
    # The last block of text, while nothing but formulas has come since.
    above: Block | None = None
    items = _without_front_notes(items, norms)
    for index, item in enumerate(items):
        if isinstance(item, Heading):
            if not item.is_run_in:
                inherited = section_fonts if item.level > 1 else set()
                section_fonts = inherited | _font_under(item, items[index + 1 : index + 3], norms)
            elif not _opens_text(items[index + 1 : index + 2], section_fonts, norms):
                continue
            flow.append(item)
            above = Block(item.lines)
        elif not is_aside(item) and _is_text(item, above, items[index + 1 : index + 2], section_fonts, norms):
            _drop_interruption(flow, item)
            if flow and isinstance(flow[-1], Paragraph) and _goes_on(flow[-1].blocks[-1], item):
                flow[-1].blocks.append(item)
            else:
                flow.append(Paragraph([item]))
            above = item
        elif CAPTION.match(item.text) or not (len(item.text) < 20 or is_formula(item.lines[0], 0, norms)):
            above = None
    return _without_empty_sections(_without_back_matter(flow))


def _without_front_notes(items: list[Block | Heading], norms: Norms) -> list[Block | Heading]:
    """On the first pages "Funding" or "Keywords" heads a note beside the text, and not a section of it."""
    last_front_page = min(2, items[-1].lines[0].page - 2) if items else 0
    kept: list[Block | Heading] = []
    note: Block | None = None
    for item in items:
        block = Block(item.lines) if isinstance(item, Heading) else item
        if isinstance(item, Heading) and block.page <= last_front_page and BACK_MATTER.fullmatch(bare_name(item.text)):
            note = block
            continue
        is_in_note = note and (note.bottom == block.top or note.is_above(block, 2.2 * norms.leading))
        if isinstance(item, Heading) or not is_in_note:
            kept.append(item)
        note = None
    return kept


def _opens_text(rest: list[Block | Heading], section_fonts: set[Font], norms: Norms) -> bool:
    """Notes and sidebars open with bold words too."""
    return any(
        isinstance(item, Block) and (norms.is_body_size(item.size) or item.font in section_fonts) for item in rest
    )


def _font_under(heading: Heading, after: list[Block | Heading], norms: Norms) -> set[Font]:
    block = next((item for item in after if isinstance(item, Block)), None)
    if block and 0.78 * norms.font.size < block.size <= heading.lines[0].size + 0.6 and is_paragraph(block, norms):
        return {block.font} if Block(heading.lines).is_above(block, 3 * norms.leading) else set()
    return set()


def _is_text(
    block: Block, above: Block | None, after: list[Block | Heading], section_fonts: set[Font], norms: Norms
) -> bool:
    if is_body_text(block, norms) or (block.font in section_fonts and is_paragraph(block, norms)):
        return True
    is_in_font = block.font in section_fonts or norms.is_body_size(block.size)
    if is_in_font and block.text[0].islower() and ends_sentence(block.text) and norms.is_body_font(block.font):
        return reads_as_text(block, norms) or (block.follows and above is not None)
    if above is None or block.size < 0.78 * norms.font.size or block.page != above.page:
        return False
    is_adjacent = above.is_above(block, 2.2 * norms.leading) or above.bottom == block.top
    if not is_in_font:
        return is_adjacent and _is_quotation(block, above, after, norms)
    if not reads_as_text(block, norms) or is_row(block.lines[0]):
        return False
    # A short line belongs if it stands at the text's margin: a list item, or "where x is the input" after a formula.
    is_at_margin = -2 * block.size < block.left - above.left < 1.6 * block.size and block.top <= above.bottom
    is_whole = ends_sentence(block.text) or block.text.endswith(":") or bool(LIST_ITEM.match(block.text))
    return (is_adjacent and (is_whole or len(block.lines) > 1)) or (
        is_at_margin and (is_whole or block.text[0].islower())
    )


def _is_quotation(block: Block, above: Block, after: list[Block | Heading], norms: Norms) -> bool:
    """Small print that is indented within the text, unlike a footnote or the note under a table."""
    is_inset = block.left > above.left + 0.5 * block.size and block.size < norms.font.size
    has_text_below = any(
        block.is_above(Block(item.lines), 3 * norms.leading) for item in after if _is_main(item, norms)
    )
    return is_inset and has_text_below and same_family(block.font, norms.font) and is_paragraph(block, norms)


def _is_main(item: Block | Heading, norms: Norms) -> bool:
    return isinstance(item, Heading) or is_body_text(item, norms)


def _drop_interruption(flow: list[Heading | Paragraph], block: Block) -> None:
    """Text that stands in the middle of a sentence which this block ends is part of a float: take it out."""
    if not block.text[0].islower() or block.follows or block.text.startswith("where") or len(block.lines) < 2:
        return
    words, later = 0, block
    for index in range(len(flow) - 1, -1, -1):
        item = flow[index]
        if isinstance(item, Heading):
            if item.is_run_in:
                continue
            return
        for last in reversed(item.blocks):
            if words > _MOST_WORDS_IN_FLOAT or last.page < block.page - 2 or last.is_above(block, 2.2 * block.size):
                return
            # The text of a float is inset, so the last block that fills the column decides.
            if abs(last.width - block.width) < 3:
                if _is_cut_short(last) and not last.is_above(later):
                    del flow[index + 1 :], item.blocks[item.blocks.index(last) + 1 :]
                return
            words, later = words + len(last.text.split()), last


def _is_cut_short(block: Block) -> bool:
    is_full = len(block.lines) > 1 and block.right - block.lines[-1].right < 1
    return is_full and not block.text.endswith(":") and not ends_sentence(block.text)


def _goes_on(before: Block, block: Block) -> bool:
    """Whether the block continues the paragraph that `before` is the last part of."""
    last, first = before.lines[-1], block.lines[0]
    if LIST_ITEM.match(block.text) and (before.is_above(block) or not first.text[0].isalnum()):
        return False
    if first.text[0].islower():
        return not ends_sentence(last.text) or not before.is_above(block)
    is_full = before.right - last.right < last.size and before.width > 0.75 * block.width
    is_indented = first.left - block.left > 0.6 * first.size
    if ends_sentence(last.text) or last.text.endswith(":"):
        return is_full and len(before.lines) > 1 and not is_indented and not before.is_above(block)
    is_ragged = last.width > 0.75 * max(before.width, block.width) and not is_indented
    return is_full or is_ragged


def _without_back_matter(flow: list[Heading | Paragraph]) -> list[Heading | Paragraph]:
    kept: list[Heading | Paragraph] = []
    skipped: Heading | None = None
    for item in flow:
        if isinstance(item, Heading):
            name = bare_name(item.text)
            is_inside = skipped is not None and item.level > skipped.level and item.style[1] <= skipped.style[1]
            if not is_inside or item.text[0].isdigit():
                skipped = item if BACK_MATTER.fullmatch(name) or REFERENCES.fullmatch(name) else None
        if skipped is None:
            kept.append(item)
    return kept


def _without_empty_sections(flow: list[Heading | Paragraph]) -> list[Heading | Paragraph]:
    """Headings after the last paragraph belong to floats or to the publisher."""
    while flow and isinstance(flow[-1], Heading):
        flow.pop()
    return flow
