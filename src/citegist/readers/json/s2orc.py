"""S2ORC's releases of 2019 and 2020, and what its doc2json tool writes.

They differ in where they keep the metadata (on top, under `metadata`, or in another file) and the parsed text.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import msgspec

from citegist.paper import Paper, Reference
from citegist.readers.body import Body
from citegist.readers.entry import Entry
from citegist.readers.fields import abstract_sentences, arxiv_in, page_range, person, printed, without_html
from citegist.readers.links import Link, link_markers
from citegist.text.identifiers import find_doi, find_year
from citegist.text.references import parse_reference

_PARSES = ("pdf_parse", "grobid_parse", "latex_parse", "jats_parse")
_SIGNS = (*_PARSES, "body_text", "bib_entries", "outbound_citations")


class _Span(msgspec.Struct):
    start: int | None = None
    end: int | None = None
    ref_id: str | None = None


class _Paragraph(msgspec.Struct):
    text: str = ""
    section: str | None = None
    sec_num: str | None = None
    cite_spans: list[_Span] = []


class _Author(msgspec.Struct):
    first: str | None = None
    middle: list[str] | None = None
    last: str | None = None


class _Work(msgspec.Struct):
    title: str | None = None
    authors: list[_Author] | None = None
    year: int | str | None = None
    doi: str | None = None
    arxiv_id: str | None = None
    other_ids: dict[str, Any] | None = None
    venue: str | None = None
    journal: str | None = None
    volume: int | str | None = None
    issue: int | str | None = None
    pages: str | None = None
    raw_text: str | None = None
    link: int | str | None = None
    links: int | str | None = None


class _Parse(msgspec.Struct):
    abstract: list[_Paragraph] | str | None = None
    body_text: list[_Paragraph] | None = None
    bib_entries: dict[str, _Work] | None = None
    outbound_citations: list[int | str] | None = None


def matches(value: Mapping[str, Any]) -> bool:
    return "paper_id" in value and any(name in value for name in _SIGNS)


def to_entry(value: Mapping[str, Any]) -> Entry:
    metadata = value.get("metadata") or value
    work = _reference(msgspec.convert(metadata, _Work))
    parses = [msgspec.convert(part, _Parse) for part in (*map(value.get, _PARSES), value) if part]
    parse = next((parse for parse in parses if parse.body_text), parses[0])
    entries = parse.bib_entries or {}
    outbound = (Reference(key=str(key)) for key in parse.outbound_citations or ())
    parsed_abstract = [paragraph.text for paragraph in parse.abstract] if isinstance(parse.abstract, list) else []
    abstract = metadata["abstract"] if isinstance(metadata.get("abstract"), str) else ""
    body = _body([each for each in parse.body_text or () if each.text not in parsed_abstract], list(entries))
    paper = Paper(
        id=_paper_id(value),
        title=work.title,
        authors=work.authors,
        year=work.year,
        doi=work.doi,
        arxiv=work.arxiv,
        venue=work.venue,
        abstract=abstract_sentences(without_html(abstract) or " ".join(parsed_abstract)),
        sections=body.sections,
        references=tuple(map(_reference, entries.values())) or tuple(outbound),
        citations=body.citations,
    )
    return Entry(paper)


def _paper_id(value: Mapping[str, Any]) -> str:
    """doc2json names a paper by its file up to the first dot, so a whole year of the ACL Anthology is "2020"."""
    paper_id = str(value["paper_id"] or "")
    return "" if "header" in value and re.fullmatch(r"\d{1,4}", paper_id) else paper_id


def _body(paragraphs: list[_Paragraph], entry_ids: list[str]) -> Body:
    positions: dict[str | None, tuple[int, ...]] = {key: (index,) for index, key in enumerate(entry_ids)}
    numbered = {index + 1: [index] for index in range(len(entry_ids))}
    body, heading = Body(), ""
    for paragraph in paragraphs:
        number = paragraph.sec_num or ""
        # A subsection is written "Methods::Data".
        if (name := f"{number} {(paragraph.section or '').rpartition('::')[2]}".strip()) and name != heading:
            body.heading(heading := name, number.strip(".").count(".") + 1 if number else None)
        links = [
            Link(span.start, span.end, positions.get(span.ref_id, ()))
            for span in paragraph.cite_spans
            if span.start is not None and span.end is not None and 0 <= span.start < span.end <= len(paragraph.text)
        ]
        body.paragraph(paragraph.text, link_markers(paragraph.text, links, numbered))
    return body


def _reference(work: _Work) -> Reference:
    key = str(work.link or work.links or "") or None
    if work.raw_text and not work.title:
        return replace(parse_reference(work.raw_text), key=key)
    ids = {
        kind.lower(): found[0] if isinstance(found, list) and found else found
        for kind, found in (work.other_ids or {}).items()
    }
    names = (
        person(author.last, " ".join([author.first or "", *(author.middle or ())])) for author in work.authors or ()
    )
    reference = Reference(
        key=key,
        title=without_html(work.title or "") or None,
        authors=tuple(filter(None, names)),
        year=find_year(str(work.year)),
        doi=find_doi(work.doi or str(ids.get("doi"))),
        arxiv=arxiv_in(
            f"arXiv:{work.arxiv_id or ids.get('arxiv')}" if work.arxiv_id or ids.get("arxiv") else work.venue
        ),
        venue=work.venue or work.journal or None,
        volume=str(work.volume or "") or None,
        issue=str(work.issue or "") or None,
        pages=page_range(work.pages),
    )
    return replace(reference, text=work.raw_text or printed(reference))
