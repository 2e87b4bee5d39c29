"""What an entry's fields say of its paper, as plain text."""

import re
from collections.abc import Mapping

from citegist.paper import Original, Paper
from citegist.readers.bibtex.people import split_names
from citegist.readers.fields import (
    abstract_sentences,
    arxiv_in,
    doi_in,
    full_title,
    page_range,
    split_keywords,
    without_html,
)
from citegist.text.identifiers import find_arxiv, find_year
from citegist.text.tex import tex_to_text

_ENTRY_TYPES = {
    "article-journal": "article suppperiodical",
    "paper-conference": "inproceedings conference",
    "book": "book mvbook collection mvcollection proceedings mvproceedings reference mvreference",
    "chapter": "inbook incollection bookinbook suppbook suppcollection",
    "entry-encyclopedia": "inreference",
    "thesis": "thesis phdthesis mastersthesis",
    "report": "report techreport manual",
    "manuscript": "unpublished",
    "webpage": "online electronic www",
    "pamphlet": "booklet",
    "personal_communication": "letter",
    "legal_case": "jurisdiction",
    "motion_picture": "movie video",
    **{name: name for name in ("dataset", "software", "patent", "periodical", "standard", "review", "legislation")},
}
_CSL_TYPES = {entry_type: csl for csl, entry_types in _ENTRY_TYPES.items() for entry_type in entry_types.split()}
_VENUES = ("journaltitle", "journal", "booktitle", "eventtitle", "school", "institution")
_ARXIV_PLACES = ("url", "doi", "journal", "journaltitle", "volume", "note", "howpublished")

_ADDRESS = re.compile(r"(?:https?|ftp)://[^\s{}]+")


def to_paper(entry_type: str, key: str, fields: dict[str, str]) -> Paper:
    url = _url(fields)
    return Paper(
        id=key,
        aliases=tuple(alias.strip() for alias in fields.get("ids", "").split(",") if alias.strip()),
        type=_CSL_TYPES.get(entry_type, "document"),
        title=full_title(_first(fields, "title"), _first(fields, "subtitle")),
        authors=split_names(fields.get("author") or fields.get("editor", "")),
        year=find_year(fields.get("date")) or find_year(fields.get("year")),
        doi=doi_in(_verbatim(fields.get("doi", "")), url),
        arxiv=_arxiv(fields),
        venue=_first(fields, *_VENUES),
        volume=_first(fields, "volume"),
        issue=_first(fields, "number", "issue"),
        pages=page_range(_first(fields, "pages")),
        url=url,
        keywords=split_keywords(_first(fields, "keywords", "keyword")),
        abstract=abstract_sentences(_first(fields, "abstract")),
        original=Original(format="bibtex", type=entry_type, fields=fields),
    )


def _first(fields: Mapping[str, str], *names: str) -> str | None:
    """Exporters leave HTML in titles and abstracts, often escaped for LaTeX, so it is taken out second."""
    for name in names:
        if name in fields and (text := without_html(tex_to_text(fields[name]))):
            return text
    return None


def _verbatim(value: str) -> str:
    return value.replace("\\textunderscore", "_").replace("\\", "").replace("{", "").replace("}", "")


def _url(fields: Mapping[str, str]) -> str | None:
    if "url" in fields:
        return _verbatim(fields["url"].removeprefix("\\url")) or None
    found = _ADDRESS.search(fields.get("howpublished", ""))
    return _verbatim(found[0]) if found else None


def _arxiv(fields: Mapping[str, str]) -> str | None:
    archive = (fields.get("eprinttype") or fields.get("archiveprefix") or "arxiv").lower()
    eprint = fields.get("arxivid") or (fields.get("eprint") if "arxiv" in archive else None)
    text = " ".join([fields[name] for name in _ARXIV_PLACES if name in fields])
    return find_arxiv(f"arXiv:{eprint} {text}") if eprint else arxiv_in(text)
