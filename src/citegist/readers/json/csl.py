"""CSL JSON, as Zotero, Pandoc, Manubot and doi.org write it."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec

from citegist.paper import Original, Paper
from citegist.readers.entry import Entry
from citegist.readers.fields import (
    Noted,
    abstract_sentences,
    arxiv_in,
    distinct,
    doi_in,
    page_range,
    person,
    split_keywords,
    without_html,
)
from citegist.text.identifiers import find_year
from citegist.text.names import family_first

_ONLY_CSL = ("author", "issued", "container-title", "citation-key", "DOI", "URL", "page", "publisher")
_ONLY_NATIVE = ("authors", "year", "sections", "citations", "aliases", "doi", "venue")
_CROSSREF_TYPES = {
    "journal-article": "article-journal",
    "proceedings-article": "paper-conference",
    "book-chapter": "chapter",
    "posted-content": "article",
}
# Without Better BibTeX, Zotero's id is the item's address, which nobody cites by.
_ZOTERO_ADDRESS = re.compile(r"https?://zotero\.org/|\d+/[A-Z0-9]{8}$")


def matches(value: Mapping[str, Any]) -> bool:
    if "sections" in value:
        return False
    if isinstance(value.get("issued"), dict):
        return True
    if not value.keys().isdisjoint(_ONLY_NATIVE) or isinstance(value.get("abstract"), list):
        return False
    return "title" in value and not value.keys().isdisjoint(_ONLY_CSL) and ("id" in value or "type" in value)


def to_entry(value: Mapping[str, Any]) -> Entry:
    item_id, kind, url = (_verbatim(value.get(name)) for name in ("id", "type", "URL"))
    noted = Noted.of(_verbatim(value.get("note")))
    own_id = "" if _ZOTERO_ADDRESS.match(item_id) else item_id
    keys = distinct((_verbatim(value.get("citation-key")), noted.key, own_id))
    venue = _text(value, "container-title", "container-title-short", "event-title", "event")
    doi = doi_in(_verbatim(value.get("DOI")), url) or noted.doi
    fields = {
        name: item if isinstance(item, str) else msgspec.json.encode(item).decode() for name, item in value.items()
    }
    paper = Paper(
        id=keys[0] if keys else "",
        aliases=keys[1:],
        type=_CROSSREF_TYPES.get(kind, kind) or "document",
        title=_text(value, "title"),
        authors=_names(value.get("author")) or _names(value.get("editor")),
        year=_year(value.get("issued")),
        doi=doi,
        arxiv=arxiv_in(url, doi, venue, _text(value, "number")) or noted.arxiv,
        venue=venue or (_text(value, "publisher") if kind in ("thesis", "report") else None),
        volume=_text(value, "volume"),
        issue=_text(value, "issue"),
        pages=page_range(_text(value, "page", "page-first")),
        url=url or None,
        keywords=_keywords(value.get("keyword")),
        abstract=abstract_sentences(_text(value, "abstract")),
        original=Original(format="csl", type=kind, fields={n: v for n, v in fields.items() if n not in ("id", "type")}),
    )
    return Entry(paper, entry_id=item_id or None)


def _verbatim(given: object) -> str:
    """Crossref puts titles in lists, and many writers give volumes as numbers."""
    if isinstance(given, list) and given:
        given = given[0]
    return str(given).strip() if isinstance(given, str | int | float) else ""


def _text(value: Mapping[str, Any], *names: str) -> str | None:
    return next(filter(None, (without_html(_verbatim(value.get(name))) for name in names)), None)


def _names(given: object) -> tuple[str, ...]:
    return tuple(filter(None, map(_name, given if isinstance(given, list) else [given])))


def _name(given: object) -> str:
    if not isinstance(given, dict):
        return family_first(_verbatim(given))
    parts = (_text(given, part) for part in ("dropping-particle", "non-dropping-particle", "family", "suffix"))
    family = re.sub(r"(?<=\b[a-z]['’]) |(?<=-) ", "", " ".join(filter(None, parts))).strip('"')
    return person(family, _text(given, "given")) or _text(given, "literal", "name") or ""


def _year(issued: object) -> int | None:
    if not isinstance(issued, dict):
        return find_year(_verbatim(issued))
    parts = issued.get("date-parts")
    first = _verbatim(parts[0] if isinstance(parts, list) and parts else None)
    if re.fullmatch(r"-?[1-9]\d{0,3}", first):
        return int(first)
    return find_year(f"{first} {_text(issued, 'raw', 'literal', 'year')}")


def _keywords(given: object) -> tuple[str, ...]:
    return distinct(map(_verbatim, given)) if isinstance(given, list) else split_keywords(_verbatim(given))
