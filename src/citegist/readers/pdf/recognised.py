"""Undoing the habits of text that OCR has laid over a scan: unsteady sizes, and rows that run across columns."""

from collections import Counter
from statistics import median

from citegist.readers.pdf.layout import Line, Page
from citegist.readers.pdf.norms import is_running_text


def steady_sizes(pages: list[Page]) -> None:
    """Where no two lines of prose agree on a size, give those near the middle one size."""
    sizes = [line.size for page in pages[:30] for line in page.lines[::2] if is_running_text(line)]
    if len(sizes) < 10 or sum(count for _, count in Counter(sizes).most_common(2)) > 0.45 * len(sizes):
        return
    middle = round(median(sizes), 1)
    for page in pages:
        for index, line in enumerate(page.lines):
            if abs(line.size - middle) <= 0.13 * middle:
                words = [word._replace(font=word.font._replace(size=middle)) for word in line.words]
                page.lines[index] = Line(line.page, words)


def part_columns(page: Page) -> None:
    """Where each row holds a line of both columns, put the whole left column first."""
    halves = {line: cut for line in page.lines if (cut := _cut_at_gutter(line, page.width))}
    if sum(all(map(is_running_text, cut)) for cut in halves.values()) < 5:
        return
    gutter = median(right.left for _, right in halves.values())
    first = next(index for index, line in enumerate(page.lines) if line in halves)
    lines = [half for line in page.lines[first:] for half in halves.get(line, (line,))]
    page.lines[first:] = sorted(lines, key=lambda line: line.left > gutter - line.size)


def _cut_at_gutter(line: Line, width: float) -> tuple[Line, Line] | None:
    if line.left < 0.4 * width and line.right > 0.55 * width:
        for index, gap in enumerate(line.gaps(), 1):
            if gap > 1 and 0.47 * width < line.words[index].left < 0.58 * width:
                return Line(line.page, line.words[:index]), Line(line.page, line.words[index:])
    return None
