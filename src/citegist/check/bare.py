"""A sentence as it would read had its author cited nothing, and whether it does cite."""

import re
from enum import Enum

from citegist.text.markers import YEAR, find_markers

_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_LEAD_IN = re.compile(r"\b(?:e\. ?g|i\. ?e|cf|[Rr]efs?|et\.? al)\b\.?,?")
_LOOSE_COMMAS = re.compile(r"\s*[,;](?:\s*[,;])*\s*")
_LOOSE_END = re.compile(r"[\s,;:]*([.!?])[\s.,;]*$")
# What is left of a marker that was mistyped or cut in two, and sources given in other ways.
_SOURCE = re.compile(
    r"\b(?:et\.? al\b|ibid\b|https?:|www\.|doi\b|personal communication|unpublished|in press\b|[Rr]efs?\.? \d"
    rf"|(?<=[(\[]){YEAR}\b|(?<=[a-z.], ){YEAR}\b|(?<=[a-z.,] ){YEAR}[a-z]? ?[;)\]])"
)
# After these a marker is a noun ("described in [3]"), so taking it out leaves a hole.
_GOVERNS = re.compile(
    r"(?:^|[.:;]|\b(?:in|by|of|to|from|see|with|as|like|unlike|than|and|or|on|for|following|follows?|using|after|also"
    r"|per|between|into|including|is|are|was|were|that|while|whereas|both|the|example|instance|however|recently|similarly))[\s,:]*$",
    re.I,
)


class Citing(Enum):
    NOTHING = "nothing"
    # The sentence is whole without its markers: "Priors help (Lee, 2019)."
    PARENTHETICALLY = "parenthetically"
    # It names its source in a way that cannot be taken out: "Lee (2019) shows", "as in [3]".
    OTHERWISE = "otherwise"


def citing(sentence: str, has_source: bool = False) -> Citing:
    """With `has_source`, it is known to cite even if its text shows no marker."""
    markers = find_markers(sentence)
    if _SOURCE.search(_without(sentence, markers)):
        return Citing.OTHERWISE
    for start, _ in markers:
        opened = opening_bracket(sentence, start)
        is_narrative = opened < 0 or not {")", "]"}.isdisjoint(sentence[opened:start])
        if is_narrative or _GOVERNS.search(sentence, max(0, opened - 20), opened):
            return Citing.OTHERWISE
    return Citing.PARENTHETICALLY if markers else Citing.OTHERWISE if has_source else Citing.NOTHING


def opening_bracket(sentence: str, marker_start: int) -> int:
    return max(sentence.rfind("(", 0, marker_start + 1), sentence.rfind("[", 0, marker_start + 1))


def bare(sentence: str) -> str:
    """Whatever a marker could leave behind goes from every sentence, cited or not, so that its absence tells nothing.

    That is all brackets with their content, lead-ins such as "e.g.", and the spacing and doubling of punctuation.
    """
    text = _without(sentence, find_markers(sentence))
    text = _LEAD_IN.sub(" ", _BRACKETS.sub(" ", _BRACKETS.sub(" ", text)))
    return _LOOSE_END.sub(r"\1", _LOOSE_COMMAS.sub(", ", " ".join(text.split())).lstrip(", "))


def _without(sentence: str, markers: list[tuple[int, int]]) -> str:
    for start, end in reversed(markers):
        sentence = f"{sentence[:start]} {sentence[end:]}"
    return sentence
