"""What an exported entry says: the user's own entry where there is one, else the best that the library knows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from citegist.graph.consensus import consensus, fill_gaps
from citegist.graph.outside import references_to
from citegist.graph.signature import Signature
from citegist.paper import Paper
from citegist.store.database import Database
from citegist.store.records import load_records, records_of

T = TypeVar("T")

_ADDED_TO_AN_ENTRY = ("title", "authors", "year", "doi", "venue", "volume", "issue", "pages", "abstract")
_PAGINATED = ("article-journal", "paper-conference", "chapter")
_MEETING = re.compile(r"proceedings(?! of the (?:national|royal|ieee$))|conference|workshop|symposium|meeting", re.I)


@dataclass(frozen=True, slots=True)
class Citable:
    """`newer` names the paper's fields that overrule `paper.original`; `lacks`, those that a citation still needs."""

    paper: Paper
    newer: frozenset[str] = frozenset()
    lacks: tuple[str, ...] = ()

    @classmethod
    def of(cls, paper: Paper) -> "Citable":
        """For a paper that no reference manager described."""
        paper = replace(paper, type=_likely_type(paper))
        needed = ["title", "authors", "year"]
        if not paper.arxiv and paper.type not in ("book", "webpage", "software", "dataset"):
            needed.append("venue")
        if paper.type in _PAGINATED and not Signature.of(paper).preprint:
            needed.append("pages")
        return cls(paper, lacks=tuple(name for name in needed if not getattr(paper, name)))

    @property
    def flag(self) -> str | None:
        return f"Incomplete: no {', '.join(self.lacks)}." if self.lacks else None

    def updated(
        self, original: dict[str, T], ours: Mapping[str, dict[str, T]], overruled: Mapping[str, tuple[str, ...]]
    ) -> dict[str, T]:
        """An original's fields with `ours` for each that is newer, less those that would contradict it."""
        fields = original
        for name in sorted(self.newer & ours.keys()):
            fields = {own: value for own, value in fields.items() if own not in overruled.get(name, ())} | ours[name]
        return fields


def citable(database: Database, node: int, paper: Paper, format: str) -> Citable:
    """Of several entries for one paper, one in the format that is being written loses least."""
    records = load_records(database, records_of(database, [node])).values()
    corrected = frozenset(name for record in records for name in record.corrected)
    entries = [record.head for record in records if record.head.original]
    if not entries:
        return Citable.of(_as_cited(paper, consensus(references_to(database, node)), "year" in corrected))
    entry = max(
        entries, key=lambda head: (head.original and head.original.format == format, head.original == paper.original)
    )
    gaps = {name for name in _ADDED_TO_AN_ENTRY if getattr(paper, name) and not getattr(entry, name)}
    if Signature.of(entry).preprint != Signature.of(paper).preprint:
        gaps -= {"venue", "volume", "issue", "pages"}
    return Citable(replace(paper, original=entry.original), corrected | gaps)


def _as_cited(paper: Paper, cited: Paper, year_is_corrected: bool) -> Paper:
    if paper.venue and Signature.of(paper).preprint != Signature.of(cited).preprint:
        cited = Paper(title=cited.title, authors=cited.authors, year=cited.year, arxiv=cited.arxiv)
    elif cited.venue and not paper.venue and not year_is_corrected:
        # A PDF's own year is that of its version, and the venue's year goes with the venue.
        paper = replace(paper, year=cited.year or paper.year)
    return fill_gaps(paper, cited)


def _likely_type(paper: Paper) -> str:
    if paper.type == "paper-conference" and paper.venue and Signature.of(paper).preprint:
        return "article-journal"
    if paper.type not in (None, "document") or not paper.venue:
        return paper.type or "document"
    return "paper-conference" if _MEETING.search(paper.venue) else "article-journal"
