"""Finding the reference lists and splitting them into entries."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from citegist.readers.pdf.blocks import Block
from citegist.readers.pdf.headings import Heading
from citegist.readers.pdf.layout import Line
from citegist.readers.pdf.norms import Norms
from citegist.readers.pdf.section_names import BACK_MATTER, REFERENCES, bare_name
from citegist.readers.pdf.signs import CAPTION, is_row
from citegist.text.bylines import read_byline

_NUMBER = re.compile(r"\[ ?(\d{1,4}) ?\]|\((\d{1,4})\)|(\d{1,4})(?:\.(?!\d)|\)| (?=\D)|(?=[A-Z])|$)")
_KEY = re.compile(r"\[((?![^\]]*\d{4})[A-Za-z][^\]]{1,11})\] ?")
# Some styles repeat the marker before each entry: "[Lee et al., 2019] Ana Lee, ...".
_ECHO = re.compile(r"\[[^\]]{2,150}\d{4}[a-z]?\] ?")
_DATED = re.compile(r"(?<!\d)(?:1[6-9]|20)\d\d(?!\d)|https?:|[Ii]n press|n\.d\.")
_PROSE = re.compile(r"\b(?:we|is|are|was|were|this|that|which|has|have)\b")
_DITTO = re.compile(r"[—–_-]{2,}|—[.,]")


@dataclass(eq=False)
class Item:
    """One entry, with its label if the list has them."""

    lines: list[Line]
    label: str | None = None


@dataclass(eq=False)
class ReferenceList:
    entries: list[Item]

    @property
    def place(self) -> tuple[int, float]:
        """Orders as the pages do, top to bottom."""
        first = self.entries[0].lines[0]
        return first.page, -first.baseline


def take_reference_lists(
    items: list[Block | Heading], norms: Norms
) -> tuple[list[Block | Heading], list[ReferenceList]]:
    """The items that are not references, and each list: a thesis or a supplement may have several."""
    lists: list[ReferenceList] = []
    taken: set[Line] = set()
    starts = [index + 1 for index, item in enumerate(items) if REFERENCES.fullmatch(bare_name(item.text[:60]))]
    for start in starts:
        if start < len(items) and items[start].lines[0] not in taken:
            found = _read_list(items, start, norms, taken, fewest=1)
            lists.extend(found)
            if not found and items[start - 1].lines[0].size < 1.08 * norms.font.size and start != starts[-1]:
                taken.update(items[start - 1].lines)  # It heads a column of a table.
    if sum(len(found.entries) for found in lists) < 3:
        lists.extend(_unheaded_list(items, norms, taken))
    return [item for item in items if not any(line in taken for line in item.lines)], lists


def _unheaded_list(items: list[Block | Heading], norms: Norms, taken: set[Line]) -> list[ReferenceList]:
    for start in range(len(items) - 1, len(items) // 4, -1):
        first = items[start].lines[0]
        if _number(first) == 1 and first not in taken and isinstance(items[start], Block):
            trial: set[Line] = set()
            for found in _read_list(items, start, norms, trial, fewest=3):
                texts = [" ".join(line.text for line in entry.lines) for entry in found.entries]
                named = sum(bool(read_byline(_NUMBER.sub("", text, 1).strip()).authors) for text in texts[:20])
                if found.entries[0].label and named >= 0.5 * len(texts[:20]):
                    taken.update(trial)
                    return [found]
    return []


def _read_list(
    items: list[Block | Heading], start: int, norms: Norms, taken: set[Line], fewest: int
) -> list[ReferenceList]:
    lines = _list_lines(items, start, norms)
    entries = _by_number(lines) or _by_key(lines) or _by_shape(lines)
    while entries and not entries[-1].label and not _is_reference(entries[-1]):
        entries.pop()
    if len(entries) < fewest or sum(map(_is_reference, entries)) < 0.5 * len(entries):
        return []
    if sum(len(line.text) for entry in entries for line in entry.lines) < 30 * len(entries):
        return []
    taken.update(line for entry in entries for line in entry.lines)
    return [ReferenceList([entry for entry in entries if entry.label or _is_reference(entry, dated=False)])]


def _is_reference(entry: Item, dated: bool = True) -> bool:
    text = " ".join(line.text for line in entry.lines)
    is_prose = len(_PROSE.findall(text)) > 3 or (len(entry.lines) > 12 and text.count(",") < len(entry.lines))
    return not is_prose and (bool(_DATED.search(text)) or (not dated and bool(read_byline(text).authors)))


def _list_lines(items: list[Block | Heading], start: int, norms: Norms) -> list[Line]:
    """The lines in the list's own size, up to the next heading. Floats between them are passed over."""
    opening = [line for item in items[start : start + 6] for line in item.lines][:12]
    sizes = Counter(line.size for line in opening if _DATED.search(line.text)) or Counter([opening[0].size])
    size = max(sizes, key=lambda size: sizes[size] + 3 * (size == opening[0].size))
    lines: list[Line] = []
    for index in range(start, len(items)):
        item = items[index]
        is_in_size = abs(Block(item.lines).size - size) <= 0.06 * size
        if isinstance(item, Heading) and lines and _ends_list(item, is_in_size):
            break
        if lines and item.lines[0].page > lines[-1].page + 3:
            break
        if (
            is_in_size and not CAPTION.match(item.text) and not (len(item.lines) > 2 and all(map(is_row, item.lines)))
        ) or (len(item.lines) == 1 and len(item.text) < 7 and _number(item.lines[0])):
            lines.extend(item.lines)
    return lines


def _ends_list(heading: Heading, is_in_size: bool) -> bool:
    if BACK_MATTER.fullmatch(bare_name(heading.text)) or not is_in_size:
        return True
    is_apart = heading.lines[0].font.is_bold or heading.text.isupper()
    return is_apart and not heading.is_run_in and not _DATED.search(heading.text) and "," not in heading.text


def _number(line: Line) -> int | None:
    found = _NUMBER.match(line.text)
    return int(found[found.lastindex or 0]) if found else None


def _by_number(lines: list[Line]) -> list[Item]:
    """Entries whose labels count upwards in one form. A line that starts with some other number stays a line."""
    first = next((index for index, line in enumerate(lines[:8]) if _number(line)), None)
    if first is None or (first and _number(lines[first]) != 1) or (_number(lines[first]) or 0) > 1500:
        return []
    form = _form(lines[first])
    numbers = [_number(line) if _form(line) == form else None for line in lines]
    entries: list[Item] = []
    last, is_closed = (numbers[first] or 0) - 1, False
    for index in range(first, len(lines)):
        line, number = lines[index], numbers[index]
        is_next = number == last + 1 and not _has_better(lines, numbers, index)
        if number and (is_next or (last < number <= last + 3 and last + 1 not in numbers[index : index + 40])):
            entries.append(Item([line], str(number)))
            last, is_closed = number, False
        elif entries and not is_closed:
            is_closed = _is_past_entry(entries[-1].lines, line, last + 1 in numbers[index : index + 15])
            entries[-1].lines.extend([] if is_closed else [line])
    return entries if len(entries) > 1 or len(lines) < 6 else []


def _form(line: Line) -> str:
    found = _NUMBER.match(line.text)
    return re.sub(r"[\d ]", "", found[0]) if found else "none"


def _has_better(lines: list[Line], numbers: list[int | None], index: int) -> bool:
    """Whether the same number starts a line soon after, further left: then this one is a volume or a page."""
    return any(
        numbers[later] == numbers[index] and lines[later].left < lines[index].left - 2
        for later in range(index + 1, min(index + 5, len(lines)))
    )


def _is_past_entry(entry: list[Line], line: Line, has_next: bool) -> bool:
    above = entry[-1]
    step = above.baseline - line.baseline
    if above.page == line.page and above.overlaps(line) and step > 0:
        usual = entry[-2].baseline - above.baseline if len(entry) > 1 else 0
        return step > (1.4 * usual if usual > 0 else 2.6 * line.size) and not has_next
    return not has_next and above.text.endswith(".") and bool(_DATED.search(" ".join(x.text for x in entry)))


def _by_key(lines: list[Line]) -> list[Item]:
    if not lines or not lines[0].text.startswith("["):
        return []
    entries: list[Item] = []
    for line, after in zip(lines, [*lines[1:], lines[-1]], strict=True):
        key = _KEY.match(line.text)
        if key and key[1] not in ("Online", "Internet", "CrossRef", "PubMed"):
            entries.append(Item([line], key[1]))
        elif _ECHO.match(f"{line.text} {after.text}"):
            entries.append(Item([line]))
        elif entries:
            entries[-1].lines.append(line)
    return entries


def _by_shape(lines: list[Line]) -> list[Item]:
    """An unnumbered list is parted by its indents, else by its spacing, else by what the lines say."""
    if not lines:
        return []
    lefts: dict[int, Counter[int]] = defaultdict(Counter)
    for line in lines:
        lefts[line.page][round(line.left)] += 1
    stacked = [(above, line) for above, line in pairwise(lines) if above.page == line.page and above.overlaps(line)]
    shifts = Counter(round(abs(line.left - above.left)) for above, line in stacked)
    indent, count = max(((s, n) for s, n in shifts.items() if 3 <= s <= 50), key=lambda x: x[1], default=(0, 0))
    has_indents = count >= max(1, 0.12 * len(stacked))
    steps = sorted(step for above, line in stacked if (step := above.baseline - line.baseline) > 0.5 * line.size)
    leading = steps[len(steps) // 8] if steps else 0
    has_spacing = sum(step > 1.2 * leading for step in steps) >= 0.12 * len(steps)
    opener = _is_indented(lines[0], indent, lefts) or False
    entries = [Item([lines[0]])]
    for above, line in pairwise(lines):
        is_indented = _is_indented(line, indent, lefts) if has_indents else None
        is_below = above.page == line.page and above.overlaps(line) and above.baseline > line.baseline
        if is_indented is not None:
            starts = is_indented == opener
        elif has_spacing and is_below:
            starts = above.baseline - line.baseline > 1.2 * leading
        else:
            starts = _reads_as_start(entries[-1].lines, line)
        if starts or (is_below and above.baseline - line.baseline > 2.5 * leading):
            entries.append(Item([]))
        entries[-1].lines.append(line)
    return entries


def _is_indented(line: Line, indent: int, lefts: dict[int, Counter[int]]) -> bool | None:
    """Judged by the lines of its page, else by those of the pages that share its margins."""
    for pages in ([line.page], [line.page - 2, line.page + 2], [line.page - 1, line.page + 1]):
        outer, inner = (
            sum(lefts[page][round(line.left) + shift + slack] for page in pages for slack in (-1, 0, 1))
            for shift in (-indent, indent)
        )
        if outer != inner:
            return outer > inner
    return None


def _reads_as_start(entry: list[Line], line: Line) -> bool:
    text = " ".join(part.text for part in entry)
    is_complete = bool(_DATED.search(text)) and not text.endswith((",", " and", "&", "-", ":", " In"))
    return is_complete and bool(_DITTO.match(line.text) or read_byline(line.text).authors)
