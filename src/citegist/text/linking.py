"""Linking the markers in a paragraph to the entries of the paper's reference list, whatever the file's format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum

from citegist.paper import Reference
from citegist.text.authoryear import AuthorYearIndex
from citegist.text.markers import BRACKETED, NUMBERS, Marker, Span, is_maths

_LABEL = re.compile(r"\[((?![^\]]*[^\d\]]\d{4})[^\]]{1,12})\]|\(?(\d{1,4})[.)]? ")
_ITEM = re.compile(r"(\d+)[a-z]?(?:[\])]? ?[-–—−‐]{1,2} ?[\[(]?(\d+))?")
_PART = r"[1-9]\d{0,3}(?: ?[a-z](?:[,–-][a-z])*\b)?"
_WITH_PARTS = rf"{_PART}(?: ?[-–—−‐,;] ?{_PART}){{0,60}}+"
_IN_BRACKETS = re.compile(
    rf"(?P<range>\[\d{{1,4}}\] ?[-–—−‐]{{1,2}} ?\[\d{{1,4}}\])|{BRACKETED.pattern}|\[(?P<parts>{_WITH_PARTS})\]"
)
_IN_PARENTHESES = re.compile(rf"(?<![^\s.,])\((?:(?:e\.g\.|see|[Rr]efs?\.),? )?(?P<numbers>{NUMBERS})\)")
_RAISED = re.compile(rf"[ ,]?(?P<marker>[\[(]?(?P<numbers>{_WITH_PARTS})[\])]?)[ ,.]?")
_RAISED_CHARACTERS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺]+")
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789−+")
_NAMED = re.compile(rf"\b[Rr]ef(?:s?\.|erences?) ?(?P<numbers>{NUMBERS})\b")
_KEYS = re.compile(r"\[([^\[\]]{2,200})\]")
_NUMBERED_THING = re.compile(
    r"\b(?:eqs?|eqns?|equations?|formulae?|expressions?|steps?|conditions?|models?|examples?)\.? $|[:;] $", re.I
)
_TAKES_ANY_POWER = re.compile(r"(?:(?<![\w.-])(?:10|[a-zα-ω])|[−=×/^])$")
_TAKES_SMALL_POWER = re.compile(
    r"(?:(?<![^\W\d])(?:[^\W\d]|[kcmnµμd]m|ft|mol|[mµμd][LlgM]|kg|ha|min|Hz|sp|sin|cos|tan|log)|(?<![\w-])\d{1,3})$"
)
_LONGEST_RANGE = 60


class Style(Enum):
    BRACKETS = "brackets"
    SUPERSCRIPTS = "superscripts"
    PARENTHESES = "parentheses"
    AUTHOR_YEAR = "author-year"


class Linker:
    """Finds the markers that point at `references`.

    `labels` are the entries' printed labels, such as "12" or "Lee19". Without them each is read from the start of
    the entry's text, or else is its position. Call `learn` with the whole text first where you can: a paper keeps
    to one style, and knowing which keeps footnote marks and equation numbers from passing for citations.
    """

    def __init__(self, references: Sequence[Reference], labels: Sequence[str | None] | None = None) -> None:
        if labels and any(labels):
            self._is_labelled = True
        else:
            labels = [_printed_label(reference) for reference in references]
            self._is_labelled = 2 * sum(map(bool, labels)) > len(labels)
        if not self._is_labelled:
            labels = [str(position + 1) for position in range(len(references))]
        self._by_label = {_compact(label): index for index, label in reversed(list(enumerate(labels))) if label}
        self._highest = max((int(label) for label in self._by_label if label.isdecimal()), default=0)
        self._by_name = AuthorYearIndex(references)
        self.styles = {Style.BRACKETS, Style.SUPERSCRIPTS, Style.AUTHOR_YEAR}

    def learn(self, paragraphs: Iterable[tuple[str, Sequence[Span]]]) -> None:
        """Keep to the style that cites the most entries in these paragraphs, each given with its superscripts."""
        cited: dict[Style, set[int | None]] = {style: set() for style in Style}
        for text, superscripts in paragraphs:
            for style, references in cited.items():
                references.update(marker.reference for marker in self._find(style, text, superscripts))
        # Footnotes and equations are numbered too, so those styles must win clearly.
        doubtful = 0.6 if self._is_labelled else 0.25
        weights = {Style.SUPERSCRIPTS: doubtful, Style.PARENTHESES: doubtful / 2}
        self.styles = {max(Style, key=lambda style: len(cited[style]) * weights.get(style, 1))}

    def markers(self, text: str, superscripts: Sequence[Span] = ()) -> list[Marker]:
        """A marker per cited entry, in order: "[3-5]" gives three. `superscripts` are the raised spans of `text`."""
        found = {marker for style in self.styles for marker in self._find(style, text, superscripts)}
        return sorted(found, key=lambda marker: (marker.start, marker.end, marker.reference or 0))

    def _find(self, style: Style, text: str, superscripts: Sequence[Span]) -> Iterator[Marker]:
        match style:
            case Style.AUTHOR_YEAR:
                yield from self._by_name.markers(text)
                return
            case Style.BRACKETS:
                yield from self._bracketed(text)
            case Style.SUPERSCRIPTS:
                yield from self._raised(text, superscripts)
            case Style.PARENTHESES:
                for found in _IN_PARENTHESES.finditer(text):
                    if not _NUMBERED_THING.search(text, max(0, found.start() - 14), found.start()):
                        yield from self._numbered(found["numbers"], *found.span())
        if style is not Style.BRACKETS:
            for found in _NAMED.finditer(text):
                yield from self._numbered(found["numbers"], *found.span("numbers"))

    def _bracketed(self, text: str) -> Iterator[Marker]:
        for found in _IN_BRACKETS.finditer(text):
            if not is_maths(text, found.start()):
                yield from self._numbered(found["range"] or found["numbers"] or found["parts"], *found.span())
        for found in _KEYS.finditer(text):
            keys = [_compact(key) for key in re.split("[,;]", found[1])]
            yield from (
                Marker(*found.span(), self._by_label[key])
                for key in keys
                if key in self._by_label and not key.isdigit()
            )

    def _raised(self, text: str, superscripts: Sequence[Span]) -> Iterator[Marker]:
        superscripts = [*superscripts, *(found.span() for found in _RAISED_CHARACTERS.finditer(text))]
        text = text.translate(_LOWERED) if superscripts else text
        for start, end in _joined(text, superscripts):
            found = _RAISED.fullmatch(text, start, end)
            if not found:
                continue
            start, end = found.span("marker")
            is_isotope = text[end : end + 1].isalpha() and not text[start - 1 : start].rstrip(" ([{/–-")
            is_exponent = _is_exponent(found["marker"], text[max(0, start - 8) : start])
            if start and not is_isotope and not is_exponent:
                yield from self._numbered(found["numbers"], start, end)

    def _numbered(self, numbers: str, start: int, end: int) -> list[Marker]:
        """Nothing if a number is past the end of the list, as in the interval "[1, 500]"."""
        cited: list[int] = []
        for item in _ITEM.finditer(numbers):
            first, last = item[1], item[2] or item[1]
            if len(last) < len(first):
                last = first[: -len(last)] + last  # "123-5"
            if not 0 <= int(last) - int(first) <= _LONGEST_RANGE:
                return []
            cited.extend(range(int(first), int(last) + 1))
        if max(cited, default=0) > self._highest + 5:
            return []
        return [Marker(start, end, self._by_label[str(number)]) for number in cited if str(number) in self._by_label]


def _is_exponent(raised: str, before: str) -> bool:
    is_small = raised in ("1", "2", "3") and _TAKES_SMALL_POWER.search(before)
    return bool(is_small or (raised.isdigit() and _TAKES_ANY_POWER.search(before)))


def _printed_label(reference: Reference) -> str | None:
    found = _LABEL.match(reference.text or "")
    return (found[1] or found[2]) if found else None


def _compact(label: str) -> str:
    return "".join(label.split())


def _joined(text: str, spans: Sequence[Span]) -> list[Span]:
    """Some typesetters raise the numbers of "3,4" or "3–5" one by one."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and text[joined[-1][1] : start] in ("", " ", ",", "–", "-") and not text[end : end + 1].isalpha():
            start = joined.pop()[0]
        joined.append((start, end))
    return joined
