"""The works that a draft could cite, each under the key that the draft should use, in order of fit.

What needs NumPy is imported late, so that the editor can send the draft while the library loads.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from citegist.drafts.model import Language
from citegist.lsp.outline import Outline
from citegist.lsp.shelf import Shelf, findable, matching
from citegist.paper import Paper, Quote, Work

# What cannot be in a key, or not at its end.
_UNFIT: dict[Language, re.Pattern[str]] = {
    "latex": re.compile(r"[\s,{}\\%#~\"'()=]+"),
    "markdown": re.compile(r"[^\w:./-]+|\W{2,}|^\W|\W$"),
    "typst": re.compile(r"[^\w:.-]+|^\W|\W$"),
}


@dataclass(frozen=True, slots=True)
class Choice:
    """`paper` is the library's id, if it has the work. With `is_new`, the draft's bibliography has no entry for it."""

    key: str
    work: Work
    paper: str | None
    is_new: bool = False
    evidence: tuple[Quote, ...] = ()


class Catalogue:
    """One revision of a library beside one edition of a draft's bibliography."""

    def __init__(self, shelf: Shelf, outline: Outline) -> None:
        self.library = shelf.library
        self.shelf, self.edition = shelf, outline.edition
        self._bibliography = outline.bibliography
        self._language = outline.language
        self._ids: dict[str, str | None] = {}
        self._keys: dict[str, str] = {}
        # Of two entries for one work, the one that the draft cites already.
        entries = self._bibliography.entries
        listed = list(dict.fromkeys([*(key for key in outline.cited if key in entries), *entries]))
        for key, id in self._identified(listed).items():
            if id:
                self._keys.setdefault(id, key)
        self._unknown_to_library = [key for key in entries if not self._ids[key]]

    def find(self, key: str) -> Choice | None:
        """What a key in the draft stands for."""
        id, listed = self._identified([key])[key], self._bibliography.find(key)
        work = next(self.library.papers(id)) if id else listed
        return Choice(key, work, id, is_new=listed is None) if work else None

    def ranked(self, outline: Outline, passage: str, typed: str, without: Collection[str], top: int) -> list[Choice]:
        """The best `top` that match what is typed, then as many entries that only the bibliography has."""
        from citegist.suggest.query import Query

        excluded = set(filter(None, self._identified(without).values()))
        if typed:
            excluded |= self._paper_words.keys() - matching(self._paper_words, typed)
        cited = tuple(filter(None, self._identified(outline.cited).values()))
        query = Query(passage, outline.front.title, outline.front.abstract, cited, tuple(excluded))
        evidence = {each.id: each.evidence for each in self.library.suggest(query, top=top).suggestions}
        if typed and (exact := self._identified([typed])[typed]) and exact not in excluded:
            evidence.setdefault(exact, ())
        papers = self.library.papers(*evidence) if evidence else ()
        choices = [self._choice(paper, evidence[paper.id]) for paper in papers]
        others = matching(self._entry_words, typed) if typed else self._unknown_to_library
        for key in [key for key in others if key not in without][:top]:
            choices.append(Choice(key, self._bibliography.entries[key].reference, None))
        # Someone who types the start of a key wants that key before a paper with such a word in its title.
        return sorted(choices, key=lambda each: (each.key != typed, not each.key.lower().startswith(typed.lower())))

    def _choice(self, paper: Paper, evidence: tuple[Quote, ...]) -> Choice:
        listed = self._keys.get(paper.id)
        key = listed or self._bibliography.free_key(_UNFIT[self._language].sub("_", paper.id), self.library)
        return Choice(key, paper, paper.id, not listed, evidence)

    def _identified(self, keys: Collection[str]) -> dict[str, str | None]:
        from citegist.check.cited import reference_for

        if new := [key for key in keys if key not in self._ids]:
            ids = self.shelf.identify([reference_for(self._bibliography, key) for key in new])
            self._ids.update(zip(new, ids, strict=True))
        return {key: self._ids[key] for key in keys}

    @cached_property
    def _paper_words(self) -> dict[str, str]:
        words = self.shelf.words
        return words | {id: words[id] + findable(Work(), key) for id, key in self._keys.items() if id in words}

    @cached_property
    def _entry_words(self) -> dict[str, str]:
        return {key: findable(self._bibliography.entries[key].reference, key) for key in self._unknown_to_library}
