"""Every way to choose a context, by name. Section 4 of the context paper has all but `selected`."""

import re
from collections.abc import Callable, Sequence

from citegist.contexts.passage import Passage
from citegist.contexts.selected import Piece, select
from citegist.errors import InvalidArgument
from citegist.text.markers import strip_markers
from citegist.text.terms import words

DEFAULT_CONTEXT = "selected"
NAMES = "selected, sentence, paragraph, window-N, NupMdown (such as 2up1down), annotated or annotated-pno"

Annotated = Sequence[tuple[str, str]] | None
"""Sentences that a person marked as relevant, each with its sentiment: p, n or o."""

Chooser = Callable[[Passage, Annotated], list[Piece]]


def chooser(name: str) -> Chooser:
    if name == "selected":
        return lambda passage, _: select([passage])[0]
    if name == "paragraph":
        return lambda passage, _: _sentences(passage, passage.paragraph)
    if found := re.fullmatch(r"window-(\d{1,4})", name):
        size = int(found[1])
        return lambda passage, _: _window(passage, size)
    if found := re.fullmatch(r"sentence|1only|(?=.)(?:(\d{1,3})up)?(?:(\d{1,3})down)?", name):
        up, down = int(found[1] or 0), int(found[2] or 0)
        return lambda passage, _: _sentences(passage, range(passage.citing - up, passage.citing + down + 1))
    if found := re.fullmatch(r"annotated(?:-([pno]{1,3}))?", name):
        sentiments = set(found[1] or "pno")
        return lambda passage, annotated: _annotated(passage, annotated, sentiments)
    raise InvalidArgument(f"There is no context {name!r}. Choose {NAMES}.")


def _sentences(passage: Passage, numbers: range) -> list[Piece]:
    return [Piece(sentence.plain, 1.0, at) for at, sentence in enumerate(passage.sentences) if at in numbers]


def _window(passage: Passage, size: int) -> list[Piece]:
    plain = [sentence.plain for sentence in passage.sentences]
    before = " ".join([*plain[: passage.citing], passage.before]).split()
    after = " ".join([passage.after, *plain[passage.citing + 1 :]]).split()
    return [Piece(" ".join(before[max(0, len(before) - size) :] + after[:size]), 1.0, passage.citing)]


def _annotated(passage: Passage, annotated: Annotated, sentiments: set[str]) -> list[Piece]:
    """The citing sentence is always in, as it is in every window."""
    if annotated is None:
        raise InvalidArgument('An annotated context needs queries with "annotated": [["A sentence.", "p"], ...].')
    own = passage.sentence.plain
    chosen = [strip_markers(text) for text, sentiment in annotated if sentiment in sentiments]
    return [Piece(text, 1.0, passage.citing) for text in (own, *(text for text in chosen if words(text) != words(own)))]
