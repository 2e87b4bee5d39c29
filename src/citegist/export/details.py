"""Publisher, editors and the like: fields that `Paper` lacks, carried from one format's entry to another's."""

import re
from dataclasses import dataclass, field
from typing import Any

import msgspec

from citegist.paper import Original, Paper
from citegist.readers.bibtex.people import split_names
from citegist.readers.fields import without_html
from citegist.readers.json.csl import to_entry
from citegist.text.tex import tex_to_text

_FORMATS = ("bibtex", "ris", "csl", "medline", "zotero")
# Each format's names for a detail. The first is the one that is written.
_NAMES = {
    "publisher": ("publisher", "PB", "publisher", "PB", "publisher university institution company"),
    "place": ("address location", "CY PP", "publisher-place", "", "place"),
    "edition": ("edition", "ET", "edition", "EN", "edition"),
    "series": ("series", "T3", "collection-title", "CTI", "series seriesTitle"),
    "isbn": ("isbn", "SN", "ISBN", "ISBN", "ISBN"),
    "issn": ("issn", "SN", "ISSN", "IS", "ISSN"),
    "language": ("language langid", "LA", "language", "LA", "language"),
    "genre": ("type", "M3", "genre", "", "thesisType reportType"),
    "pmid": ("pmid", "", "PMID", "PMID", "PMID"),
}
_ISSN = re.compile(r"\d{4}-?\d{3}[\dXx](?![\dXx-])")
_WHOLE_BOOKS = ("BOOK", "EBOOK", "EDBOOK")


@dataclass(frozen=True, slots=True)
class Details:
    """`fields` is under the target format's names. An edited volume has `editors` and no `authors`."""

    authors: tuple[str, ...]
    editors: tuple[str, ...] = ()
    fields: dict[str, str] = field(default_factory=dict)


def details(paper: Paper, target: str) -> Details:
    original = paper.original
    if original is None or original.format not in _FORMATS:
        return Details(paper.authors)
    fields = {}
    for detail, names in _NAMES.items():
        written = names[_FORMATS.index(target)].split()
        value = _value(original, names[_FORMATS.index(original.format)].split())
        if written and value and _is_really(detail, value, paper):
            fields[written[0]] = value
    editors = _editors(original)
    edited_volume = editors == paper.authors and paper.type not in ("chapter", "paper-conference")
    return Details(() if edited_volume else paper.authors, editors, fields)


def csl_value(stored: str) -> Any:
    """An original keeps CSL's lists and objects as JSON text."""
    try:
        value = msgspec.json.decode(stored, type=list[str | dict[str, Any]] | dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        return stored
    return value if msgspec.json.encode(value).decode() == stored else stored


def _value(original: Original, names: list[str]) -> str:
    value = next(filter(None, map(original.fields.get, names)), "")
    if original.format == "bibtex":
        return tex_to_text(value)
    if original.format == "csl" and isinstance(listed := csl_value(value), list):
        value = str(listed[0]) if listed else ""
    value = without_html(value.partition("\n")[0])
    return value.partition(" (")[0] if original.format == "medline" else value


def _is_really(detail: str, value: str, paper: Paper) -> bool:
    """RIS has one tag for both standard numbers, and exporters put anything in its type of work."""
    if detail in ("isbn", "issn") and paper.original and paper.original.format == "ris":
        return bool(_ISSN.match(value)) == (detail == "issn")
    return detail != "genre" or paper.type in ("thesis", "report")


def _editors(original: Original) -> tuple[str, ...]:
    if original.format == "bibtex":
        return split_names(original.fields.get("editor", ""))
    if original.format == "csl":
        return to_entry({"editor": csl_value(original.fields.get("editor", ""))}).paper.authors
    # In a RIS book the second authors edit its series.
    tags = {"ris": ("ED", "A3" if original.type in _WHOLE_BOOKS else "A2"), "medline": ("FED",), "zotero": ("editor",)}
    return tuple(next(filter(None, map(original.fields.get, tags[original.format])), "").splitlines())
