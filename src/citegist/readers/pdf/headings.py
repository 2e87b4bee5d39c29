"""Finding the headings, on their own lines or run into a paragraph, and their levels."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from citegist.readers.pdf.blocks import Block
from citegist.readers.pdf.layout import Bookmark, Font, Line
from citegist.readers.pdf.norms import Norms, is_running_text
from citegist.readers.pdf.prose import is_aside, is_body_text, is_paragraph, reads_as_text
from citegist.readers.pdf.section_names import BACK_MATTER, MAIN_SECTION, REFERENCES, bare_name
from citegist.readers.pdf.signs import CAPTION, NUMBERED, ends_sentence, is_row, wordiness

_CHAPTER = re.compile(r"(?:chapter|appendix|part) (?:\d{1,2}|[A-Z]|[IVX]+|one|two|three|four|five|six)\b", re.I)
_STATEMENT = re.compile(
    r"(?:Theorem|Lemma|Proof|Proposition|Corollary|Definition|Remark|Example|Claim|Assumption|Step|Case|Input|Output)\b"
    r"(?: [A-Z]?[\d.]+| \(|[.:]|$| of [TLP])"
)
_LETTERED = re.compile(r"(?P<number>[A-H]|[IVX]{1,4}) (?=[A-Z])")
ORNAMENTS = "■□▪◆▶► "
_DANGLING = re.compile(r"(?:[,;=]|\b(?:the|of|and|a|to|is|are|that|by|with|as))$")

Style = tuple[str, float, bool]


@dataclass(eq=False)
class Heading:
    lines: list[Line]
    style: Style
    is_run_in: bool = False
    level: int = 1

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def find_headings(blocks: list[Block], norms: Norms, outline: list[Bookmark]) -> list[Block | Heading]:
    """The blocks, with each heading in place of the lines that print it."""
    listed = {bare_name(mark.title): mark.level for mark in reversed(outline)}
    candidates = {index for index, block in enumerate(blocks) if _may_be_heading(block, norms, listed)}
    opening: set[int] = set()
    for index in sorted(candidates, reverse=True):
        if index + 1 < len(blocks) and _opens(blocks[index], blocks[index + 1], index + 1 in opening, norms):
            opening.add(index)
    seen = Counter(_style(blocks[index]) for index in candidates)
    proven = Counter(_style(blocks[index]) for index in opening)
    # "Pros." or "Answer:" a dozen times over are labels within sections.
    openers = Counter(block.lines[0].words[0].text for block in blocks)
    items: list[Block | Heading] = []
    for index, block in enumerate(blocks):
        style = _style(block)
        if index in candidates and _is_heading(block, index in opening, proven[style], seen[style], norms, listed):
            _add(items, Heading(block.lines, style))
        elif (word := block.lines[0].words[0].text).endswith((".", ":")) and word[:-1].isalpha() and openers[word] > 6:
            items.append(block)
        else:
            items.extend(_with_run_in(block, norms, listed))
    _set_levels([item for item in items if isinstance(item, Heading)], listed)
    return items


def _style(block: Block) -> Style:
    return block.font.name, round(block.size * 2) / 2, block.text.isupper()


def _is_named(text: str) -> bool:
    name = bare_name(text)
    return bool(MAIN_SECTION.fullmatch(name) or REFERENCES.fullmatch(name) or BACK_MATTER.fullmatch(name))


def _may_be_heading(block: Block, norms: Norms, listed: dict[str, int]) -> bool:
    text = block.text
    if len(block.lines) > 3 or len(text) > 220 or block.size < 0.72 * norms.font.size or block.font.is_maths:
        return False
    if CAPTION.match(text) or _STATEMENT.match(text) or "@" in text or any(map(is_row, block.lines)):
        return False
    numbered = NUMBERED.match(text)
    if not numbered and len(block.lines) == 1 and max(block.lines[0].gaps()[1:], default=0) > 0.9:
        return False  # The head of a table.
    name = text[numbered.end() :] if numbered else text.lstrip(ORNAMENTS)
    if not re.search(r"[^\W\d_]{3}", name) or _DANGLING.search(name) or (wordiness(name) < 0.4 and not numbered):
        return False
    if bare_name(text) in listed or _is_named(text):
        return not name.islower() or block.font.name != norms.font.name
    if not re.match(r"[^\W_]|[“\"‘(\[]", name) or (name.split()[0].islower() and not numbered):
        return False
    is_plain = norms.is_body_font(block.font) and norms.is_body_size(block.size)
    if is_plain and not name.isupper():
        return bool(numbered) and not ends_sentence(name) and name[0].isupper() and len(name) < 100
    return not name.endswith(".") or (len(name) < 80 and (block.font.is_bold or bool(numbered)))


def _opens(block: Block, after: Block, is_heading: bool, norms: Norms) -> bool:
    """Whether a section's text, or a heading that has some, starts right below the block."""
    reach = max(3.3 * norms.leading, 4.5 * block.size)
    if after.page != block.page or not 0 < block.bottom - after.top < reach:
        return False
    if after.left > block.right + 2 * block.size or block.left > after.right + norms.width / 2:
        return False
    if is_heading:
        return after.size <= block.size + 0.6 or bool(_CHAPTER.match(block.text))
    if after.text.split()[0].islower() and after.text[0].isalpha() and not NUMBERED.match(block.text):
        return False
    is_small_print = after.size > 0.8 * norms.font.size and len(after.lines) > 1 and block.size >= after.size
    return is_body_text(after, norms) or (is_small_print and is_paragraph(after, norms) and after.font != block.font)


def _is_heading(block: Block, opens: bool, proven: int, seen: int, norms: Norms, listed: dict[str, int]) -> bool:
    """`proven` of the `seen` candidates in this block's style open a section."""
    text = block.text
    is_plain = norms.is_body_font(block.font) and not text.isupper()
    is_usual = proven >= 2 and proven >= 0.4 * seen
    is_large = block.size > 1.08 * norms.font.size
    if _is_named(text) or bare_name(text) in listed:
        is_closing = bool(REFERENCES.fullmatch(bare_name(text)) or BACK_MATTER.fullmatch(bare_name(text)))
        is_sure = is_closing or is_large or bool(NUMBERED.match(text)) or (is_usual and not is_plain)
        return (opens or is_sure) and not (is_plain and text.endswith("."))
    if is_plain:
        return opens and (bool(re.match(r"\d+\.\d", text)) or (is_usual and not block.follows))
    if NUMBERED.match(text) and block.size > 0.85 * norms.font.size:
        return opens or is_usual
    if opens:
        return is_usual or is_large or (block.font.is_bold and block.size > 0.95 * norms.font.size)
    is_surely_usual = proven >= max(3, 0.7 * seen) and block.size > 0.95 * norms.font.size
    return is_surely_usual or (is_large and (is_usual or bool(_CHAPTER.match(text))))


def _add(items: list[Block | Heading], heading: Heading) -> None:
    """Add a heading. "Chapter 2" and the name under it are one."""
    last = items[-1] if items else None
    if (isinstance(last, Heading) and _CHAPTER.fullmatch(last.text) and not NUMBERED.match(heading.text)) or (
        isinstance(last, Block) and _CHAPTER.fullmatch(last.text) and last.page == heading.lines[0].page
    ):
        items[-1] = Heading([*last.lines, *heading.lines], heading.style)
    else:
        items.append(heading)


def _with_run_in(block: Block, norms: Norms, listed: dict[str, int]) -> list[Block | Heading]:
    """Split off the words in another font that open a paragraph, if they are a heading."""
    first = block.lines[0]
    font = next((word.font for word in first.words[:3] if len(word.text) > 2 and word.text[0].isalpha()), None)
    text_font = block.lines[-1].words[-1].font if len(block.lines) < 3 else block.font
    if font is None or font.name in (text_font.name, norms.font.name) or font.is_maths:
        return [block]
    head, rest = _split_at_font(block.lines, font, text_font)
    if not head or not rest or not reads_as_text(Block(rest), norms) or is_row(rest[0]):
        return [block]
    heading = Heading(head, (font.name, round(font.size * 2) / 2, False), is_run_in=True)
    text = heading.text
    if is_aside(block) or CAPTION.match(text) or _STATEMENT.match(text) or len(text) > 150 or wordiness(text) < 0.4:
        return [block]
    is_closed = text.endswith((".", ":", "—", "?"))
    is_spaced = rest[0].baseline != head[-1].baseline or rest[0].left - head[-1].right > 0.7 * first.size
    is_known = bare_name(text) in listed or _is_named(text)
    is_numbered = bool(re.match(r"\d+\.\d|\d\) |[A-Z]\. [A-Z]", text))
    is_marked = font.is_bold or is_numbered or is_known or (text.endswith((".", "—")) and len(text) > 6)
    starts_sentence = not rest[0].text[0].islower() and rest[0].text[0] not in ",;)"
    has_text = any(map(is_running_text, rest[:6])) or (is_closed and (len(rest) > 1 or ends_sentence(rest[0].text)))
    if (
        starts_sentence
        and has_text
        and is_marked
        and (is_closed or is_spaced or is_known)
        and (text[0].isupper() or is_numbered)
    ):
        return [heading, Block(rest)]
    return [block]


def _split_at_font(lines: list[Line], font: Font, text_font: Font) -> tuple[list[Line], list[Line]]:
    head: list[Line] = []
    has_begun = False
    for number, line in enumerate(lines[:3]):
        for index, word in enumerate(line.words):
            has_begun = has_begun or word.font == font
            if has_begun and word.font.name == text_font.name and re.search(r"[^\W_]", word.text):
                head.extend([Line(line.page, line.words[:index])] if index else [])
                return head, [Line(line.page, line.words[index:]), *lines[number + 1 :]]
        head.append(line)
    return [], lines


def _set_levels(headings: list[Heading], listed: dict[str, int]) -> None:
    """From the numbering, else from the outline, else from how prominent the style is."""
    known: dict[Heading, int] = {}
    has_romans = any(heading.text.startswith("II. ") for heading in headings)
    has_arabics = any(re.match(r"2\.? ", heading.text) for heading in headings)
    in_outline = [level for heading in headings if (level := listed.get(bare_name(heading.text)))]
    for heading in headings:
        level = _numbered_level(heading.text, has_romans, has_arabics)
        if not level and len(set(in_outline)) > 1 and bare_name(heading.text) in listed:
            level = listed[bare_name(heading.text)] - _top_level(in_outline) + 1
        if level:
            known[heading] = max(1, level)
    by_style: dict[tuple[Style, bool], Counter[int]] = defaultdict(Counter)
    for heading in headings:
        is_main = not heading.is_run_in and bare_name(heading.text) in ("introduction", "discussion", "references")
        votes = by_style[heading.style, heading.is_run_in]
        votes.update([known[heading]] if heading in known else [1] if is_main else [])
    levels: dict[tuple[Style, bool], int] = {}
    level = 0
    for style, is_run_in in sorted(by_style, key=lambda key: (key[1], -key[0][1], not key[0][2])):
        votes = by_style[style, is_run_in]
        is_above_top = not levels or (
            level == 1 and not any(by_style[key] for key in levels) and any(by_style.values())
        )
        level = votes.most_common(1)[0][0] if votes else 1 if is_above_top else min(level + 1, 4)
        levels[style, is_run_in] = level
    parent = 0
    for heading in headings:
        heading.level = known.get(heading) or min(levels[heading.style, heading.is_run_in], parent + 1)
        # Among numbered sections, a heading with no number in a subsection's style only names a paragraph.
        is_minor = heading.is_run_in or (has_arabics and levels[heading.style, False] > 1)
        if is_minor and heading not in known:
            heading.level = parent + 1
        else:
            parent = heading.level


def _top_level(levels: list[int]) -> int:
    """An outline often has the title alone at its top."""
    return sorted(levels)[1]


def _numbered_level(text: str, has_romans: bool, has_arabics: bool) -> int | None:
    if _CHAPTER.match(text):
        return 1
    found = NUMBERED.match(text) or _LETTERED.match(text)
    if not found:
        return None
    number = found["number"].rstrip(".")
    if has_romans and "." not in number:
        return 1 if set(number) <= set("IVX") else 2 if number.isupper() else 3
    if number.endswith(")") or (number.isalpha() and not has_arabics):
        return None
    return number.count(".") + 1
