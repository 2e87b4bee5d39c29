"""Bibliographic fields in one form, whichever format they came from."""

import html
import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

from citegist.paper import Work
from citegist.text.identifiers import find_arxiv, find_doi
from citegist.text.sentences import split_sentences
from citegist.text.tex import superscript

_ENTITY = re.compile(r"&(?:amp;)*#?\w+;")
_ATTRIBUTES = r"(?:\s+[\w:-]+\s*=[^<>]*)?\s*/?"
_RAISED = re.compile(r"<(?:jats:)?sup>([^<>]*)</(?:jats:)?sup>", re.I)
_BLOCK_TAG = re.compile(rf"</?(?:jats:)?(?:p|par|br|div|li|ul|ol|h\d|sec|title|list|list-item){_ATTRIBUTES}>", re.I)
_INLINE_TAG = re.compile(
    r"</?(?:\w+:[\w-]+|[abiu]|em|emphasis|strong|italics?|bold|underline|su[bp]|(?:sub|super)script|inf|scp?|span|font|"
    rf"tt|code|literal|monospace|small|inline-formula|tex-math|formula|tex){_ATTRIBUTES}>",
    re.I,
)
_ABSTRACT_LABEL = re.compile(r"ABSTRACT\b[\s:.—–]*|Abstract(?:\s*[:.—–]\s*| (?=[A-Z][a-z]*,? [a-z]))")
_NOTED_KEY = re.compile(r"^[ \t]*(?:citation[ -]?key|bibtex)[ \t]*:[ \t]*(\S+)", re.I | re.M)
_NOTED_DOI = re.compile(r"^[ \t]*DOI[ \t]*:(.*)", re.I | re.M)
_NOTED_ARXIV = re.compile(r"^[ \t]*arxiv(?: ?id)?[ \t]*:(.*)", re.I | re.M)
_DASH = re.compile(r" ?[-‐–—]+ ?")
_FILE_ADDRESS = re.compile(r"file://(?:localhost)?(?:/(?=[A-Za-z]:))?", re.I)


def without_html(text: str) -> str:
    """One line of text, without the tags and entities that publishers leave in titles and abstracts."""
    if "&" in text or "<" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(html.unescape(entity[0])), text)
        text = _RAISED.sub(lambda raised: superscript(raised[1]), text)
        text = _INLINE_TAG.sub("", _BLOCK_TAG.sub(" ", text))
    return " ".join(text.split())


def full_title(title: str | None, subtitle: str | None) -> str | None:
    if not title or not subtitle:
        return title or subtitle
    return f"{title} {subtitle}" if title[-1] in "?!:." else f"{title}: {subtitle}"


def abstract_sentences(text: str | None) -> tuple[str, ...]:
    """The sentences of an abstract, without the word "Abstract" before them."""
    if not text:
        return ()
    label = _ABSTRACT_LABEL.match(text)
    return split_sentences(text[label.end() :] if label else text)


def page_range(first: str | None, last: str | None = None) -> str | None:
    """Pages as "12-19". `first` may hold the whole range."""
    pages = _DASH.sub("-", first or "").strip("- ")
    return f"{pages}-{last}" if pages and last and last != pages and "-" not in pages else pages or None


def person(family: str | None, given: str | None = None) -> str:
    """A name as "Family, Given", or whichever part there is."""
    return ", ".join(" ".join(part.split()) for part in (family, given) if part and part.strip())


def distinct(values: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (value and value.strip() for value in values))))


def split_keywords(text: str | None) -> tuple[str, ...]:
    return distinct(text.split(";" if ";" in text else ",")) if text else ()


def arxiv_in(*places: str | None) -> str | None:
    """The arXiv id in any of an entry's fields. Other publishers' addresses have "/abs/" too."""
    text = " ".join(filter(None, places))
    return find_arxiv(text) if "arxiv" in text.lower() or "CoRR" in text else None


def doi_in(field: str | None, *links: str | None) -> str | None:
    """The DOI of its own field, else of a link to the resolver."""
    return find_doi(field) or find_doi(" ".join(link for link in links if link and "doi.org/" in link))


def file_address_path(link: str) -> str | None:
    """The path that a "file://" address stands for, or None if the link is no such address."""
    address = _FILE_ADDRESS.match(link)
    return unquote(link[address.end() :]) if address else None


class Noted(NamedTuple):
    """What Zotero users keep in Extra, a "Name: value" to the line. Exports carry it as a note."""

    key: str
    doi: str | None
    arxiv: str | None

    @classmethod
    def of(cls, note: str | None) -> "Noted":
        key, doi, arxiv = (pattern.search(note or "") for pattern in (_NOTED_KEY, _NOTED_DOI, _NOTED_ARXIV))
        return cls(
            key[1] if key else "", find_doi(doi[1]) if doi else None, find_arxiv(f"arXiv:{arxiv[1]}") if arxiv else None
        )


def printed(work: Work) -> str | None:
    """A reference as a list might print it, for a source that gives only its fields."""
    volume = (work.volume or "") + (f"({work.issue})" if work.issue else "")
    source = " ".join(filter(None, (work.venue, ":".join(filter(None, (volume, work.pages))))))
    parts = (", ".join(work.authors), str(work.year or ""), work.title, source)
    sentences = [part if part[-1] in ".?!" else f"{part}." for part in parts if part]
    link = f"doi:{work.doi}" if work.doi else f"arXiv:{work.arxiv}" if work.arxiv else work.url
    return " ".join(filter(None, (*sentences, link))) or None
