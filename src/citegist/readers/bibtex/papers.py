"""What an entry's fields say of its paper, as plain text."""

import html
import re
from collections.abc import Mapping

from citegist.paper import Original, Paper
from citegist.readers.bibtex.people import split_names
from citegist.text.identifiers import find_arxiv, find_doi, find_year
from citegist.text.sentences import split_sentences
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

_ENTITY = re.compile(r"&(?:amp;)*#?\w+;")
_ATTRIBUTES = r"(?:\s+[\w:-]+\s*=[^<>]*)?\s*/?"
_BLOCK_TAG = re.compile(rf"</?(?:jats:)?(?:p|par|br|div|li|ul|ol|h\d|sec|title|list|list-item){_ATTRIBUTES}>", re.I)
_INLINE_TAG = re.compile(
    r"</?(?:\w+:[\w-]+|[abiu]|em|emphasis|strong|italics?|bold|underline|su[bp]|(?:sub|super)script|inf|scp?|span|font|"
    rf"tt|code|literal|monospace|small|inline-formula|tex-math|formula|tex){_ATTRIBUTES}>",
    re.I,
)
_ABSTRACT_LABEL = re.compile(r"ABSTRACT\b[\s:.—–]*|Abstract\s*[:.—–]\s*")
_ADDRESS = re.compile(r"(?:https?|ftp)://[^\s{}]+")


def to_paper(entry_type: str, key: str, fields: dict[str, str]) -> Paper:
    url = _url(fields)
    pages = _first(fields, "pages")
    return Paper(
        id=key,
        aliases=tuple(alias.strip() for alias in fields.get("ids", "").split(",") if alias.strip()),
        type=_CSL_TYPES.get(entry_type, "document"),
        title=_title(fields),
        authors=split_names(fields.get("author") or fields.get("editor", "")),
        year=find_year(fields.get("date")) or find_year(fields.get("year")),
        doi=find_doi(_verbatim(fields.get("doi", ""))) or (find_doi(url) if url and "doi.org/" in url else None),
        arxiv=_arxiv(fields),
        venue=_first(fields, *_VENUES),
        volume=_first(fields, "volume"),
        issue=_first(fields, "number", "issue"),
        pages=re.sub(r" ?[-–—]+ ?", "-", pages) if pages else None,
        url=url,
        keywords=_keywords(_first(fields, "keywords", "keyword") or ""),
        abstract=_abstract(_first(fields, "abstract") or ""),
        original=Original(format="bibtex", type=entry_type, fields=fields),
    )


def _first(fields: Mapping[str, str], *names: str) -> str | None:
    for name in names:
        if name in fields and (text := _plain(fields[name])):
            return text
    return None


def _plain(value: str) -> str:
    """Exporters leave HTML in titles and abstracts, often escaped for LaTeX, so it goes second."""
    text = tex_to_text(value)
    if "&" not in text and "<" not in text:
        return text
    text = _ENTITY.sub(lambda entity: html.unescape(html.unescape(entity[0])), text)
    return " ".join(_INLINE_TAG.sub("", _BLOCK_TAG.sub(" ", text)).split())


def _verbatim(value: str) -> str:
    return value.replace("\\textunderscore", "_").replace("\\", "").replace("{", "").replace("}", "")


def _title(fields: Mapping[str, str]) -> str | None:
    title, subtitle = _first(fields, "title"), _first(fields, "subtitle")
    if not title or not subtitle:
        return title or subtitle
    return f"{title} {subtitle}" if title[-1] in "?!:." else f"{title}: {subtitle}"


def _url(fields: Mapping[str, str]) -> str | None:
    if "url" in fields:
        return _verbatim(fields["url"].removeprefix("\\url")) or None
    found = _ADDRESS.search(fields.get("howpublished", ""))
    return _verbatim(found[0]) if found else None


def _arxiv(fields: Mapping[str, str]) -> str | None:
    archive = (fields.get("eprinttype") or fields.get("archiveprefix") or "arxiv").lower()
    eprint = fields.get("arxivid") or (fields.get("eprint") if "arxiv" in archive else None)
    text = " ".join([fields[name] for name in _ARXIV_PLACES if name in fields])
    if eprint:
        return find_arxiv(f"arXiv:{eprint} {text}")
    # Other publishers' addresses have "/abs/" too.
    return find_arxiv(text) if "arxiv" in text.lower() or "CoRR" in text else None


def _keywords(text: str) -> tuple[str, ...]:
    keywords = map(str.strip, text.split(";" if ";" in text else ","))
    return tuple(dict.fromkeys(filter(None, keywords)))


def _abstract(text: str) -> tuple[str, ...]:
    label = _ABSTRACT_LABEL.match(text)
    return split_sentences(text[label.end() :] if label else text) if text else ()
