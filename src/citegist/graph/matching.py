"""How surely a reference names a given work."""

from collections.abc import Iterable
from typing import TypeVar

from rapidfuzz.distance import Indel

from citegist.graph.duplicates import is_generic
from citegist.graph.signature import (
    KEY_LETTERS,
    Signature,
    authors_agree,
    differ,
    identifiers_differ,
    title_extends,
    title_similarity,
    year_gap,
)
from citegist.text.names import plain_words, squash

T = TypeVar("T")

_TELLING_LETTERS = 32


def best_match(reference: Signature, works: Iterable[tuple[Signature, str, T]]) -> T | None:
    """The likeliest of (work, tie-breaker, result), if any matches."""
    scored = [(score, order, result) for work, order, result in works if (score := match(reference, work))]
    return max(scored, key=lambda found: found[:2])[2] if scored else None


def match(reference: Signature, work: Signature) -> float:
    """Zero for no match. An identifier outranks a title, which outranks a place in a journal."""
    similarity = title_similarity(reference, work)
    authors = _authors_agree(reference, work)
    if _same_identifier(reference, work) and (similarity > 0.6 or authors or not (reference.title and work.title)):
        return 3 + similarity
    if set(reference.names) & set(work.names) and _key_is_plausible(reference, work, similarity):
        return 3 + similarity
    if authors is False:
        return 0
    gap = year_gap(reference, work)
    same_place = _same_place(reference, work)
    closeness = same_place / 10 - gap / 100
    if _same_title(reference, work, similarity, bool(authors), gap) and not identifiers_differ(reference, work):
        return 1 + similarity + closeness
    if authors and same_place and not gap and (similarity > 0.6 or not (reference.title and work.title)):
        return 1
    return 0


def _same_identifier(a: Signature, b: Signature) -> bool:
    return bool((a.doi and a.doi == b.doi) or (a.arxiv and a.arxiv == b.arxiv))


def _key_is_plausible(reference: Signature, work: Signature, similarity: float) -> bool:
    """Two authors may each call a different paper `smith2020`."""
    if not (reference.title and work.title):
        return (
            not (reference.text and work.title)
            or work.title in squash(reference.text)
            or bool(_authors_agree(reference, work))
        )
    return similarity > 0.8 or title_extends(reference, work)


def _same_title(reference: Signature, work: Signature, similarity: float, authors: bool, gap: int) -> bool:
    if not work.title or is_generic(work):
        return False
    telling = len(work.title) >= _TELLING_LETTERS
    allowed_gap = 4 if reference.preprint or work.preprint else 2 if telling and authors else 1
    if gap > allowed_gap or (gap and _printed_elsewhere(reference, work)):
        return False
    if similarity == 1:
        return authors or telling or (not gap and len(work.words) > 2)
    if similarity >= 0.9 and _only_slips_apart(reference, work):
        return authors or telling
    if not authors or _printed_elsewhere(reference, work):
        return False
    if reference.title and title_extends(reference, work):
        return not gap and min(len(reference.title), len(work.title)) >= KEY_LETTERS and _ends_a_clause(reference, work)
    return len(work.title) >= KEY_LETTERS and _ends_a_clause(reference, work) and work.title in squash(reference.text)


def _ends_a_clause(reference: Signature, work: Signature) -> bool:
    """The shorter title stops where the printed reference has punctuation, so the rest is a subtitle or a venue."""
    shorter = min(work.title, reference.title or work.title, key=len) if title_extends(reference, work) else work.title
    ending = ""
    for character in reference.text + ".":
        if character.isalnum():
            ending += squash(character)
        elif character in '.,:;?!(["”’—–' and ending.endswith(shorter):
            return True
    return False


def _only_slips_apart(a: Signature, b: Signature) -> bool:
    """Misspellings and small words may differ; "in mice" and "in rats" may not."""
    only_a, only_b = ("".join(w for w in x.words if w not in y.words and len(w) > 3) for x, y in ((a, b), (b, a)))
    if only_a and only_b:
        return Indel.normalized_similarity(only_a, only_b) >= 0.75 and not (
            only_a.endswith(only_b) or only_b.endswith(only_a)
        )
    return Indel.distance(a.title, b.title) <= 4


def _authors_agree(reference: Signature, work: Signature) -> bool | None:
    agree = authors_agree(reference, work)
    if not agree and work.surnames and reference.text:
        return work.surnames[0] in plain_words(reference.text[:200].replace("'", "")) or agree
    return agree


def _same_place(a: Signature, b: Signature) -> bool:
    if not a.first_page or a.first_page != b.first_page:
        return False
    return not differ(a.volume, b.volume) and (bool(a.volume and b.volume) or int(a.first_page) > 1)


def _printed_elsewhere(a: Signature, b: Signature) -> bool:
    return differ(a.first_page, b.first_page) and not (a.preprint or b.preprint)
