"""How a document sets its ordinary text. Everything else is recognised by how it differs from that."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from citegist.readers.pdf.layout import Font, Line, Page

_RUNNING_TEXT = re.compile(r" (?:[^\W\dA-Z]{1,20}+,? ){3}[^\W\dA-Z]{2}")
_STYLE_IN_NAME = re.compile(r"[-,.+ ].*|(?:PS)?MT$|(?:Bold|Ital|Regu|Roma).*|\d+$")


@dataclass(frozen=True, slots=True)
class Norms:
    """The body's font, the distance between its baselines, and the width of its columns."""

    font: Font
    leading: float
    width: float

    def is_body_size(self, size: float) -> bool:
        return abs(size - self.font.size) <= 0.035 * self.font.size

    def is_body_font(self, font: Font) -> bool:
        return font.name == self.font.name and self.is_body_size(font.size)


def measure(pages: list[Page]) -> Norms:
    lines = [line for page in pages[:200] for line in page.lines]
    prose = [line for line in lines if is_running_text(line)] or lines
    # Small print gathers at the end: references, methods, declarations.
    weights: Counter[Font] = Counter()
    for index, line in enumerate(prose):
        weights[line.font] += len(line.text) * (3 if index < 0.6 * len(prose) else 1)
    font = weights.most_common(1)[0][0]
    steps = [
        above.baseline - below.baseline
        for above, below in pairwise(lines)
        if above.font == below.font == font and 0.8 * font.size < above.baseline - below.baseline < 3 * font.size
    ]
    leading = sorted(steps)[len(steps) // 3] if steps else 1.2 * font.size
    return Norms(font, leading, median(line.width for line in prose if line.font == font))


def same_family(one: Font, other: Font) -> bool:
    first, second = _STYLE_IN_NAME.sub("", one.name), _STYLE_IN_NAME.sub("", other.name)
    return first.startswith(second) or second.startswith(first) or first[:2] == second[:2] in ("CM", "SF")


def is_running_text(line: Line) -> bool:
    return bool(_RUNNING_TEXT.search(line.text))
