"""A work's fields in the form that is compared, and the keys under which its possible matches are looked up."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rapidfuzz.distance import Indel

from citegist.paper import Paper, Reference, Work
from citegist.text.identifiers import find_arxiv
from citegist.text.names import plain_words, squash, surname_key

_PLACEHOLDER_DOI = re.compile(r"nnnn|xxxx|0000000|^10\.475/|/1122445\.1122456$|/1234567|/(?:123_4|1235)$|doi\.?number")
_PREPRINT_DOI = re.compile(r"10\.(?:48550|2139|21203|20944|26434|3121\d|3123\d|36227|22541)/|10\.1101/[\d.]+(?:v\d+)?$")
_PREPRINT_VENUE = re.compile(r"rxiv|preprint|\bcorr\b|\bssrn\b", re.I)
_NUMBERING = re.compile(r"\d+|[ivx]{1,4}|one|two|three|four|first|second|third")
_CLAUSE_START = re.compile(r"[.,:;)\"“”‘?]\s*(?=\w)")
_NUMBER = re.compile(r"\d+")
KEY_LETTERS = 24


@dataclass(frozen=True, slots=True)
class Signature:
    title: str
    words: tuple[str, ...]
    surnames: tuple[str, ...]
    year: int | None
    doi: str | None
    arxiv: str | None
    preprint: bool
    venue: str
    volume: str
    issue: str
    first_page: str
    names: tuple[str, ...]
    text: str

    @classmethod
    def of(cls, work: Work) -> "Signature":
        doi = work.doi.lower() if work.doi and not _PLACEHOLDER_DOI.search(work.doi.lower()) else None
        published_doi = doi and not _PREPRINT_DOI.match(doi)
        arxiv = work.arxiv or find_arxiv(doi)
        preprint_venue = _PREPRINT_VENUE.search(work.venue) if work.venue else arxiv or doi
        words = tuple(plain_words((work.title or "").replace("&", " and ").replace("++", " plus plus ")))
        names = (work.id, *work.aliases) if isinstance(work, Paper) else ()
        key, text = (work.key, work.text) if isinstance(work, Reference) else (None, None)
        return cls(
            title="".join(words),
            words=words,
            surnames=tuple(filter(None, map(surname_key, work.authors))),
            year=work.year,
            doi=doi,
            arxiv=arxiv,
            preprint=bool(preprint_venue and not published_doi),
            venue=squash(work.venue or ""),
            volume=_first_number(work.volume),
            issue=_first_number(work.issue),
            first_page=_first_number(work.pages),
            names=tuple(filter(None, (*names, key))),
            text=text or "",
        )

    def identity_keys(self) -> Iterator[str]:
        """Two records of one work share at least one of these."""
        yield from (f"name:{name}" for name in self.names)
        if self.doi:
            yield f"doi:{self.doi}"
        if self.arxiv:
            yield f"arxiv:{self.arxiv}"
        if self.title:
            yield f"title:{self.title}"

    def citation_keys(self) -> Iterator[str]:
        """A reference and its work share at least one of these, even with a slip at either end of the title."""
        yield from (key for key in self.identity_keys() if not key.startswith("title:"))
        if self.title:
            yield f"start:{self.title[:KEY_LETTERS]}"
        if self.title and self.surnames:
            yield f"end:{self.surnames[0]}:{self.title[-12:]}"
            yield f"opening:{self.surnames[0]}:{self.title[:10]}"
        if self.surnames and (self.first_page or self.volume):
            yield f"place:{self.surnames[0]}:{self.year}:{self.volume or self.first_page}"

    def text_keys(self) -> Iterator[str]:
        """Where a title could start in a printed reference whose parts were not told apart."""
        for found in _CLAUSE_START.finditer(self.text[:600]):
            clause = self.text[found.end() : found.end() + 2 * KEY_LETTERS]
            if not re.search(r"[.,;]", clause[:12]) and len(letters := squash(clause)) >= KEY_LETTERS:
                yield f"start:{letters[:KEY_LETTERS]}"


def hashed(keys: Iterable[str]) -> set[int]:
    return {int.from_bytes(hashlib.blake2b(key.encode(), digest_size=6).digest(), "big") for key in keys}


def title_similarity(a: Signature, b: Signature) -> float:
    """From 0 to 1, and 0 for titles that are numbered differently, as parts I and II are."""
    if a.title == b.title:
        return float(bool(a.title))
    if _numbering(a) != _numbering(b):
        return 0.0
    return Indel.normalized_similarity(a.title, b.title)


def title_extends(a: Signature, b: Signature) -> bool:
    """One title is the other with more after it, such as a subtitle."""
    short, long = sorted((a, b), key=lambda signature: len(signature.title))
    return bool(short.title) and long.title.startswith(short.title) and long.words[len(short.words) :][:1] != ("i",)


def authors_agree(a: Signature, b: Signature) -> bool | None:
    """None when either has no authors."""
    if not (a.surnames and b.surnames):
        return None
    return _among(a.surnames[0], b.surnames) or _among(b.surnames[0], a.surnames)


def year_gap(a: Signature, b: Signature) -> int:
    return abs(a.year - b.year) if a.year and b.year else 0


def differ(a: str | None, b: str | None) -> bool:
    return bool(a and b and a != b)


def identifiers_differ(a: Signature, b: Signature) -> bool:
    """A preprint's DOI is no sign against the journal's."""
    return differ(a.arxiv, b.arxiv) or (differ(a.doi, b.doi) and not (a.preprint or b.preprint))


def _among(surname: str, surnames: tuple[str, ...]) -> bool:
    # Accents are spelled out or lost (Müller, Mueller, Muller).
    return any(surname == other or Indel.normalized_similarity(surname, other) > 0.85 for other in surnames)


def _numbering(signature: Signature) -> list[str]:
    return _NUMBER.findall(signature.title) + [
        word for word in signature.words if word.isalpha() and _NUMBERING.fullmatch(word)
    ]


def _first_number(text: str | None) -> str:
    found = _NUMBER.search(text or "")
    return found[0].lstrip("0") if found else ""
