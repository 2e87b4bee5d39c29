"""Telling a sentence that can be quoted from a caption, a table row, a formula or a fragment."""

import re

from citegist.text.markers import strip_markers
from citegist.text.stopwords import STOPWORDS

_LABELLED = re.compile(
    r"(?:Fig(?:ure|URE)?|FIG|Table|TABLE|Algorithm|Scheme|Box|Video)\.? ?[\dIVXS]+(?:\.\d+)?(?: ?[:.|]| [A-Z])"
)
_CAPTION_INSIDE = re.compile(r"\b(?:Figure|Table) \d+:")
_START = re.compile(r"[•\"“‘'(]? ?(?:\w\) )?(?:[A-Zα-ωΑ-ΩÀ-Þ]|[a-z]+[-A-Z\d]|\d+[A-Za-z%-]|[^\W\x00-\u024f])")
_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bcf)(?<!\bvs)(?<!\bFig)[.!?。][\"”’')\]]?(?: ?\[?[\d,–-]+\]?)?$")
_BOILERPLATE = re.compile(
    r"©|https?:|www\.|\w@\w|\ufffd|\bAll rights reserved|\bCreative Commons|\bProceedings of", re.I
)
_WORD = re.compile(r"[(\"“‘']*[^\W\d_]{2,}(?:[-/'’–][^\W_]+)*[)\"”’'.,;:!?]*|[aAI]")
_SHORTEST, _LONGEST = 6, 70


def is_prose(text: str) -> bool:
    if not (_START.match(text) and _END.search(text[-40:])) or _LABELLED.match(text):
        return False
    if _BOILERPLATE.search(text) or _CAPTION_INSIDE.search(text) or text.count("(") > text.count(")"):
        return False
    tokens = strip_markers(text).split()
    if not _SHORTEST <= len(tokens) <= _LONGEST:
        return False
    wordlike = sum(bool(_WORD.fullmatch(token)) for token in tokens)
    return wordlike >= 0.7 * len(tokens) and any(token.lower() in STOPWORDS for token in tokens)
