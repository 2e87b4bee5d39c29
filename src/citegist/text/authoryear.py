"""Matching "Lee et al. (2019a,b)" and "(Lee & Kim, 2020)" to the entries of a reference list."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from citegist.paper import Reference
from citegist.text.markers import Marker
from citegist.text.names import PARTICLE, family_name, plain_words, surname_key

_YEAR = r"(?:1[5-9]|20)\d\d"
_DATE = re.compile(
    rf"(?=[12Iin])(?<![\d/–-])(?:(?P<year>{_YEAR})(?P<letters>[a-z](?:(?:, ?|; ?| and )[a-z]\b(?![.’' ]\w))*)?"
    r"|[Ii]n press|n\.d\.)(?!\w)"
)
_PRINTED_YEAR = re.compile(rf"(?<![\d/])({_YEAR})([a-z])?(?!\w)")
_SAME_AUTHORS = re.compile(r"(?:[,:] ?(?:pp?\. ?)?[\d–-]{1,9})?(?:[,;] ?| and |, and )")
_TOKEN = re.compile(r"[^\s,;:()\[\]]+|[;:()\[\]]")
_OTHERS = re.compile(r"(?:et\.?)?al\.?,?(?:['’]s)?|colleagues|co-?workers|others")
_JOINT = re.compile(rf"{PARTICLE}|et\.?|and|&|of|for|on|the|und")
_LOOK_BACK = 110


class _Entry(NamedTuple):
    reference: int
    surnames: tuple[str, ...]
    # Every word of the first author's name, and its acronym: an organisation is cited by either.
    first_name: frozenset[str]
    letter: str
    is_main_year: bool


class _Names(NamedTuple):
    """The capitalised words before a year, each with its place in the text."""

    words: list[tuple[str, int]]
    has_others: bool


class AuthorYearIndex:
    def __init__(self, references: Sequence[Reference]) -> None:
        self._by_year: dict[int | None, list[_Entry]] = defaultdict(list)
        for index, reference in enumerate(references):
            text = reference.text or ""
            authors = reference.authors or (" ".join(text.split()[:1]),)
            words = plain_words(family_name(authors[0]).replace("'", "").replace("’", ""))
            acronym = "".join(word[0] for word in plain_words(re.split(r"[.,(\d]", text)[0]) if len(word) > 3)
            first_name = frozenset([*words, acronym] if len(acronym) > 2 else words)
            surnames = tuple(surname_key(author.replace("’", "")) for author in authors)
            letters: dict[int | None, str] = {reference.year: ""}
            for year, letter in _PRINTED_YEAR.findall(text):
                letters[int(year)] = letters.get(int(year)) or letter
            for year, letter in letters.items():
                self._by_year[year].append(_Entry(index, surnames, first_name, letter, year == reference.year))

    def markers(self, text: str) -> Iterator[Marker]:
        names, last_end = _Names([], False), 0
        group: list[tuple[int, int]] = []
        for date in _DATE.finditer(text):
            if not (last_end and _SAME_AUTHORS.fullmatch(text, last_end, date.start())):
                yield from _spanning(text, group, last_end)
                names, group = _names_before(text, max(last_end, date.start() - _LOOK_BACK), date.start()), []
            last_end = date.end()
            year = int(date["year"]) if date["year"] else None
            for letter in re.findall(r"\b[a-z]\b", date["letters"] or "") or [""]:
                if found := self._best(names, year, letter):
                    group.append(found)
        yield from _spanning(text, group, last_end)

    def _best(self, names: _Names, year: int | None, letter: str) -> tuple[int, int] | None:
        """The reference, and where its first author's name starts in the text."""
        fits = [
            (_fit(entry, names, position, letter), entry.reference, start)
            for position, (word, start) in enumerate(names.words)
            for entry in self._by_year.get(year, ())
            if word in entry.first_name or (len(word) > 4 and fuzz.ratio(word, entry.surnames[0]) >= 85)
        ]
        best = max((fit for fit, _, _ in fits), default=0)
        tied = [(reference, start) for fit, reference, start in fits if fit == best]
        if not tied:
            return None
        # A list that prints no letters is in their order.
        references = sorted({reference for reference, _ in tied})
        chosen = references[min(ord(letter or "a") - ord("a"), len(references) - 1)]
        return chosen, min(start for reference, start in tied if reference == chosen)


def _fit(entry: _Entry, names: _Names, position: int, letter: str) -> float:
    later = [word for word, _ in names.words[position + 1 :] if word not in entry.first_name]
    known = sum(word in entry.surnames[1:] for word in later)
    count_fits = len(entry.surnames) > 2 if names.has_others else len(entry.surnames) == 1 + known
    is_surname = names.words[position][0] in entry.first_name
    return (
        3 * known
        - (len(later) - known)
        + count_fits
        + 2 * (letter == entry.letter)
        + 2 * entry.is_main_year
        + is_surname
    )


def _names_before(text: str, floor: int, year_start: int) -> _Names:
    tokens = list(_TOKEN.finditer(text, floor, year_start))
    if tokens and tokens[-1][0] in ("(", "[", ":"):
        tokens.pop()
    words: list[tuple[str, int]] = []
    has_others = False
    for token in reversed(tokens):
        word = token[0]
        if _OTHERS.fullmatch(word):
            has_others = True
        elif _JOINT.fullmatch(word):
            if not words and not has_others:
                break
            if words and re.fullmatch(PARTICLE, word):
                words[-1] = words[-1][0], token.start()
        elif not word.islower() and (parts := plain_words(re.sub(r"['’]s$|['’]", "", word))):
            words.append((parts[-1], token.start()))
        else:
            break
    return _Names(words[::-1], has_others)


def _spanning(text: str, group: list[tuple[int, int]], end: int) -> Iterator[Marker]:
    """One author's years share a span. A narrative marker takes its closing bracket."""
    for reference, start in group:
        is_open = "(" in text[start:end] or "[" in text[start:end]
        yield Marker(start, end + (is_open and text[end : end + 1] in (")", "]")), reference)
