"""CSL JSON."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from citegist.export.citable import Citable
from citegist.export.details import csl_value, details
from citegist.paper import Paper
from citegist.text.names import family_and_given

_OVERRULED = {"title": ("title-short",), "venue": ("container-title-short", "journalAbbreviation")}


def write(entries: Iterable[Citable]) -> Iterator[str]:
    yield "["
    for number, entry in enumerate(entries):
        yield f"{',' if number else ''}\n{msgspec.json.format(msgspec.json.encode(_item(entry))).decode()}"
    yield "\n]\n"


def _item(entry: Citable) -> dict[str, Any]:
    paper, original = entry.paper, entry.paper.original
    if original and original.format == "csl":
        item = {name: csl_value(value) for name, value in original.fields.items() if name not in ("id", "type")}
        item = entry.updated(item, _variables(paper, paper.authors), _OVERRULED)
        if "citation-key" in item:
            item["citation-key"] = paper.id
    else:
        more = details(paper, "csl")
        item = {name: value for part in _variables(paper, more.authors).values() for name, value in part.items()}
        item = {name: value for name, value in item.items() if value}
        item |= {name: value for name, value in more.fields.items() if name not in item}
        if more.editors:
            item["editor"] = list(map(_person, more.editors))
        if entry.flag:
            item["custom"] = {"citegist": entry.flag}
    return {"id": paper.id, "type": paper.type or "document"} | item


def _variables(paper: Paper, authors: tuple[str, ...]) -> dict[str, dict[str, Any]]:
    """The CSL variables for each of the paper's fields."""
    return {
        "title": {"title": paper.title},
        "authors": {"author": list(map(_person, authors))},
        "year": {"issued": paper.year and {"date-parts": [[paper.year]]}},
        "venue": {"publisher" if paper.type in ("thesis", "report") else "container-title": paper.venue},
        "volume": {"volume": paper.volume},
        "issue": {"issue": paper.issue},
        "pages": {"page": paper.pages},
        "doi": {"DOI": paper.doi},
        "arxiv": {"number": paper.arxiv and f"arXiv:{paper.arxiv}"},
        "url": {"URL": paper.url},
        "keywords": {"keyword": ("; " if "," in "".join(paper.keywords) else ", ").join(paper.keywords)},
        "abstract": {"abstract": " ".join(paper.abstract)},
    }


def _person(name: str) -> dict[str, str]:
    family, given = family_and_given(name)
    return {"family": family, "given": given} if given else {"literal": family}
