"""Taking running heads, footers, page numbers, line numbers and unseen text off the pages."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from citegist.readers.pdf.layout import Line, Page, Word
from citegist.readers.pdf.norms import Norms, same_family

_NOT_LETTERS = re.compile(r"[\W\d_]+")
_PAGE_NUMBER = re.compile(r"[-–\s]*(?:page )?(?:\d{1,5}|[ivxl]{1,6})(?: ?(?:of|/) ?\d+)?[-–\s]*", re.I)
_SUBSECTION = re.compile(r"\d+\.\d")
_OUTERMOST = 4


def remove_running_heads(pages: list[Page], norms: Norms) -> list[Line]:
    """Remove what repeats at one height near the top or bottom of the pages, and return it."""
    edges = [(line, page) for page in pages for line in _near_edges(page, norms)]
    heights: dict[str, list[Line]] = defaultdict(list)
    for line, _ in edges:
        heights[_NOT_LETTERS.sub("", line.text)].append(line)
    needed = 2 if len(pages) < 8 else 3
    repeated: set[Line] = set()
    for lines in heights.values():
        pages_at: dict[int, set[int]] = defaultdict(set)
        for line in lines:
            for height in range(round(line.baseline) - 1, round(line.baseline) + 2):
                pages_at[height].add(line.page)
        repeated.update(line for line in lines if len(pages_at[round(line.baseline)]) >= needed)
    # A head that names the current section may not repeat, but it stands where others do.
    usual = Counter(round(line.baseline) for line in repeated)
    everything = Counter(round(line.baseline) for line, _ in edges)
    for line, page in edges:
        height = round(line.baseline)
        is_in_band = usual[height] >= max(needed, 0.4 * everything[height], 0.25 * len(pages))
        is_outside = not 0.09 * page.height < line.baseline < 0.92 * page.height
        if is_in_band or (is_outside and _PAGE_NUMBER.fullmatch(line.text)):
            repeated.add(line)
    for page in pages:
        page.lines = [line for line in page.lines if line not in repeated]
    return [line for line, _ in edges if line in repeated]


def _near_edges(page: Page, norms: Norms) -> list[Line]:
    """The outermost lines that white space parts from the text. Chapter headings repeat too, but are large."""
    found: list[Line] = []
    for sign in (1, -1):
        lines = sorted(page.lines, key=lambda line: sign * line.baseline)
        outer = 0
        for count, line in enumerate(lines[: 2 * _OUTERMOST], 1):
            depth = line.baseline if sign == 1 else page.height - line.baseline
            if depth > 0.2 * page.height:
                break
            gap = abs(lines[count].baseline - line.baseline) if count < len(lines) else page.height
            if gap > min(1.3 * norms.leading, 1.7 * norms.font.size) or depth < 0.06 * page.height:
                outer = count
        found.extend(line for line in lines[:outer] if not _is_heading(line, norms))
    return found


def _is_heading(line: Line, norms: Norms) -> bool:
    least = 1.05 if _SUBSECTION.match(line.text) else 1.3
    return line.size >= least * norms.font.size and len(line.text) >= 5


def remove_covered_text(pages: list[Page], norms: Norms) -> None:
    """A figure may be a clipped page of another document, whose unseen prose lies across this page's own."""
    for page in pages:
        foreign = [line for line in page.lines if len(line.text) > 40 and not same_family(line.font, norms.font)]
        if len(foreign) < 5:
            continue
        own = [line for line in page.lines if norms.is_body_font(line.font)]
        clashes = Counter(
            line.font
            for line in foreign
            if any(abs(line.baseline - other.baseline) < 0.5 * other.size and line.overlaps(other) for other in own)
        )
        for font, count in clashes.most_common(1):
            if count >= 3:
                page.lines = [line for line in page.lines if line in own or not same_family(line.font, font)]


def remove_line_numbers(pages: list[Page]) -> None:
    """Only where most pages have them: the labels of a reference list count upwards too."""
    numbers = [_line_numbers(page) for page in pages]
    if 2 * sum(map(bool, numbers)) <= min(len(pages), 30):
        return
    for page, unwanted in zip(pages, numbers, strict=True):
        rows = ([word for word in line.words if word not in unwanted] for line in page.lines)
        page.lines = [Line(page.number, words) for words in rows if words]


def _line_numbers(page: Page) -> set[Word]:
    ends = {word for line in page.lines for word in (line.words[0], line.words[-1]) if _is_count(word)}
    columns: list[list[Word]] = []
    for word in sorted(ends, key=lambda word: word.right):
        if not columns or word.left > columns[-1][0].right:
            columns.append([])
        columns[-1].append(word)
    return {word for column in columns if len(column) >= 4 and _counts_lines(column, page) for word in column}


def _is_count(word: Word) -> bool:
    return len(word.text) <= 5 and word.text.isdecimal()


def _counts_lines(column: list[Word], page: Page) -> bool:
    values = [int(word.text) for word in sorted(column, key=lambda word: -word.baseline)]
    step, count = Counter(after - before for before, after in pairwise(values)).most_common(1)[0]
    if step not in (1, 5, 10) or count < 0.7 * (len(values) - 1):
        return False
    middle = (column[0].left + column[0].right) / 2
    crossing = sum(word.left < middle < word.right for line in page.lines for word in line.words if not _is_count(word))
    return crossing <= 2 and step * len(values) >= 0.3 * sum(len(line.text) > 30 for line in page.lines)
