"""Splitting scientific prose into sentences."""

import re
from collections.abc import Iterable

import nupunkt

Span = tuple[int, int]

_STOP = ".!?"
# The splitter learned from legal text, where these end no sentence ("art.", "min.", "vitamin D.").
_MISSED_BREAK = re.compile(
    r"(?<=[\w)%]\.)\s+(?=(?:The|This|These|Those|That|We|Our|It|Its|They|There|In|On|For|To|As|At|By|If|An|When|While|"
    r"Here|However|Thus|Then|Therefore|Hence|Also|After|Although|Since|Each|All|Both|Finally|Moreover|Furthermore)"
    r",? [a-z\d])"
    r"|(?:(?<=[a-z]{3}\.)|(?<=\d [hs]\.))\s+(?=(?:[A-Z][a-z]*,? [a-z]|Fig(?:ure|\.) \d|Table \d))"
)
_ABBREVIATION = re.compile(
    r"(?<!\w)(?:e\. ?g|i\. ?e|cf|vs|viz|resp|approx|w\.r\.t|figs?|eqs?|eqns?|secs?|sect|refs?|suppl|"
    r"prof|mrs|spp|var)\.$",
    re.I,
)
_CONTINUES = re.compile(r"[,;:)\]]|[a-z]+[ ,]")


def split_sentences(text: str) -> tuple[str, ...]:
    text = " ".join(text.split())
    return tuple(text[start:end] for start, end in sentence_spans(text))


def sentence_spans(text: str, markers: Iterable[Span] = ()) -> list[Span]:
    """The sentences of one paragraph, without the space around them. None ends inside a citation marker."""
    masked = _mask(text, markers)
    ends = {end for _, end in nupunkt.sent_spans(masked)}
    ends.update(found.start() for found in _MISSED_BREAK.finditer(masked))
    spans: list[Span] = []
    start = 0
    for end in sorted(ends | {len(text)}):
        piece = masked[start:end]
        if not piece.strip() or (end < len(text) and not _is_break(masked, start, end)):
            continue
        if spans and not any(map(str.isalnum, piece)):
            # A stray quote or stop belongs to the sentence before.
            spans[-1], start = (spans[-1][0], start + len(piece.rstrip())), end
            continue
        spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
        start = end
    return spans


def _is_break(text: str, start: int, end: int) -> bool:
    before, after = text[start:end].rstrip(), text[end : end + 200].lstrip()
    if _ABBREVIATION.search(before[-12:]) or (before.endswith(" al.") and after[:1] in "([0123456789"):
        return False
    if before.count("(") > before.count(")") and ")" in after.partition("(")[0]:
        return False
    return not _CONTINUES.match(after)


def _mask(text: str, markers: Iterable[Span]) -> str:
    """Hide each marker as a word of its length. One that trails a full stop ("rose.12,13 Later") takes the stop."""
    characters = list(text)
    for start, end in sorted(set(markers)):
        if start >= end:
            continue
        characters[start:end] = "X" + "x" * (end - start - 1)
        stop = start - 1
        if stop > 0 and characters[stop] == " " and text[start] == "[" and text[end : end + 2].strip().isupper():
            stop -= 1
        if stop > 0 and characters[stop] in _STOP and not text[:stop].endswith(" al"):
            characters[stop:end] = "x" * (end - stop - 1) + characters[stop]
        elif stop > 1 and characters[stop] in ",–-" and characters[stop - 1] in _STOP and not text[stop - 1].isalpha():
            characters[stop - 1 : end] = "x" * (end - stop) + characters[stop - 1]
    return "".join(characters)
