"""Signs in a line's wording and shape of what it belongs to: a caption, a list, a formula, a table."""

import re
from functools import lru_cache

from citegist.readers.pdf.layout import Line
from citegist.readers.pdf.norms import Norms

CAPTION = re.compile(
    r"(?i:(?:(?:supplementary|supplemental|extended data|appendix) )?"
    r"(?:f ?i ?g(?: ?u ?r ?e|\.)?|t ?a ?b(?: ?l ?e|\.)|scheme|algorithm|listing|box|chart|plate|exhibit))"
    r" ?(?:[A-Z]?\.?\d{1,3}(?:[.-]\d{1,2})?[a-z]?|[IVX]{1,5})(?:\s*[:|—–]|\.(?!\d)|\s+(?=[A-Z(])(?!\([a-z]\) [a-z])|$)"
)
LIST_ITEM = re.compile(r"[•◦▪●■‣∙·–*-] |[•◦▪●]|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})\) |\d{1,2}\. ")
NUMBERED = re.compile(
    r"(?P<number>[1-9]\d?(?:\.\d{1,2}){0,4}\.?|[IVX]{1,5}\.[A-Z]\.|[A-Z](?:\.\d{1,2}){1,3}\.?|[IVX]{1,5}\.|[A-Z]\.|\([a-z]\)|\d\))"
    r"(?: ?\|)? (?=[^\W_]|[“\"‘(\[])"
)
_SENTENCE_END = re.compile(r"[.?!][)\]”’\"']*(?: ?\[?\d[\d,–\[\] -]*|[*†‡])?$")
_ABBREVIATION = re.compile(r"(?:\bet al|\be\.g|\bi\.e|\b[Ff]igs?|\bvs|\bEqs?|\bcf|\b[Rr]efs?)\.$|\d\.\d+$")
_PLAIN_WORD = re.compile(r"(?<![^\s(“‘\"-])[^\W\d_]{2,}(?![^\s.,;:?!)”’\"-])")
_RELATION = re.compile(r"[=≈≤≥<>∑∫∏∈←→∝≡+−×⊙⊗∂√¼]")
_EQUATION_NUMBER = re.compile(r"[(ð][A-Z]?\.?\d{1,3}(?:\.\d{1,2})?[a-z]?[)Þ]$")
_LEADERS = re.compile(r"(?:\. ?){6}")


def ends_sentence(text: str) -> bool:
    tail = text[-30:]
    return bool(_SENTENCE_END.search(tail)) and not _ABBREVIATION.search(tail)


@lru_cache(maxsize=2048)
def wordiness(text: str) -> float:
    """The share of the characters that are in plain words."""
    return sum(map(len, _PLAIN_WORD.findall(text))) / max(1, len(text) - text.count(" "))


def is_formula(line: Line, margin: float, norms: Norms) -> bool:
    """Whether the line is displayed mathematics. `margin` is the left edge of the text around it."""
    if _EQUATION_NUMBER.search(line.text[-10:]) and max(line.gaps()[-3:], default=2) > 0.95:
        return True
    if line.left - margin < 1.6 * line.size and line.width > 0.9 * norms.width:
        return False
    if not _RELATION.search(line.text) and not any(word.font.is_maths for word in line.words):
        return False
    prose = _PLAIN_WORD.findall(" ".join(word.text for word in line.words if word.font.size > 0.9 * line.size))
    spaced = [word for word in prose if f" {word} " in f" {line.text} " and len(word) > 1]
    return len(spaced) < 2 or (line.left - margin > 3 * line.size and wordiness(line.text) < 0.5)


def is_row(line: Line) -> bool:
    """Whether the line has cells, as a row of a table or of a list of contents does."""
    if _LEADERS.search(line.text):
        return True
    if max(line.gaps(), default=0) < 0.85:
        return False
    # The first gap may follow a label, and TeX widens the one after a sentence.
    inner = zip(line.words[1:], line.gaps()[1:], strict=False)
    gaps = sorted(gap for word, gap in inner if gap > 0.1 and (gap > 2 or word.text[-1] not in ".:?"))
    if not gaps:
        return len(line.words) > 1 and line.gaps()[0] > (
            3 if line.text[0].isdigit() or len(line.words[0].text) < 5 else 0.9
        )
    # A justified line can have wide spaces too, but then all of them are wide.
    widest = max(gaps)
    if widest < 0.85:
        return False
    return (widest > 1.1 and widest > 2.5 * gaps[len(gaps) // 5]) or widest > 2.2 or wordiness(line.text) < 0.5
