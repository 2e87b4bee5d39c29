"""RIS."""

import re
from collections.abc import Iterable, Iterator

from citegist.export.citable import Citable
from citegist.export.details import details
from citegist.export.lines import one_line
from citegist.paper import Paper
from citegist.readers.ris import RIS_TYPES

Tags = dict[str, list[str]]

_OVERRULED = {
    "title": ("T1", "CT"),
    "authors": ("A1",),
    "year": ("Y1", "DA"),
    "venue": ("JF", "JO", "JA", "J1", "J2"),
    "doi": ("DI",),
}
_TAG = re.compile("(?!TY|ER)[A-Z][A-Z0-9]")


def write(entries: Iterable[Citable]) -> Iterator[str]:
    for entry in entries:
        kind, tags = _entry(entry)
        lines = [f"{tag}  - {text}\n" for tag, values in tags.items() for text in map(one_line, values) if text]
        yield f"TY  - {kind}\n{''.join(lines)}ER  - \n\n"


def _entry(entry: Citable) -> tuple[str, Tags]:
    paper, original = entry.paper, entry.paper.original
    if original and original.format == "ris":
        kind = original.type if original.type.isalpha() else "GEN"
        tags = {tag: value.split("\n") for tag, value in original.fields.items() if _TAG.fullmatch(tag)}
        tags = entry.updated(tags, _tags(paper, paper.authors), _OVERRULED)
    else:
        kind, more = RIS_TYPES.get(paper.type or "", "GEN").split()[0], details(paper, "ris")
        tags = {tag: [value] for tag, value in more.fields.items()}
        ours_first = {tag: values for part in _tags(paper, more.authors).values() for tag, values in part.items()}
        tags = ours_first | {tag: values for tag, values in tags.items() if not any(ours_first.get(tag, ()))}
        tags |= {"A3" if kind == "BOOK" else "A2": _people(more.editors), "N1": [entry.flag or ""]}
    return kind, tags | {"ID": [paper.id]}


def _tags(paper: Paper, authors: tuple[str, ...]) -> dict[str, Tags]:
    """The tags for each of the paper's fields."""
    first_page, _, last_page = (paper.pages or "").partition("-")
    return {
        "authors": {"AU": _people(authors)},
        "title": {"TI": [paper.title or ""]},
        "venue": {"PB" if paper.type in ("thesis", "report") else "T2": [paper.venue or ""]},
        "year": {"PY": [str(paper.year or "")]},
        "volume": {"VL": [paper.volume or ""]},
        "issue": {"IS": [paper.issue or ""]},
        "pages": {"SP": [first_page], "EP": [last_page]},
        "doi": {"DO": [paper.doi or ""]},
        "url": {
            "UR": list(dict.fromkeys([paper.url or "", f"https://arxiv.org/abs/{paper.arxiv}" * bool(paper.arxiv)]))
        },
        "keywords": {"KW": list(paper.keywords)},
        "abstract": {"AB": [" ".join(paper.abstract)]},
    }


def _people(names: Iterable[str]) -> list[str]:
    """An organisation's name is turned round unless it ends in a comma, and a second comma would start a suffix."""
    parts = (name.partition(",") for name in names)
    return [f"{family},{given.replace(',', '')}" if given or " " in family else family for family, _, given in parts]
