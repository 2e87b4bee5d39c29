"""S2ORC as Semantic Scholar's dataset API gives it: one text, and lists of spans that say what is what."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import msgspec

from citegist.paper import Paper, Reference
from citegist.readers.body import Body
from citegist.readers.entry import Entry
from citegist.readers.fields import abstract_sentences, person
from citegist.readers.links import Link, link_markers
from citegist.text.identifiers import find_arxiv, find_doi
from citegist.text.references import parse_reference


class _Span(msgspec.Struct):
    start: int
    end: int
    attributes: dict[str, Any] = {}

    def inside(self, other: "_Span") -> bool:
        return other.start <= self.start and self.end <= other.end


class _Content(msgspec.Struct):
    text: str | None = None
    annotations: dict[str, str | None] = {}

    def spans(self, kind: str) -> list[_Span]:
        """Each list of spans is JSON within a string, and may repeat a span."""
        spans = msgspec.json.decode(self.annotations.get(kind) or "[]", type=list[_Span], strict=False)
        return list({span.start: span for span in spans}.values())

    def text_at(self, span: _Span) -> str:
        return (self.text or "")[span.start : span.end]

    def texts(self, kind: str, within: _Span | None = None) -> list[str]:
        return [self.text_at(span) for span in self.spans(kind) if within is None or span.inside(within)]


class _Record(msgspec.Struct):
    corpusid: int | str
    content: _Content
    externalids: dict[str, str | int | None] | None = None


def matches(value: Mapping[str, Any]) -> bool:
    return "corpusid" in value and "content" in value


def to_entry(value: Mapping[str, Any]) -> Entry:
    record = msgspec.convert(value, _Record)
    content, ids = record.content, record.externalids or {}
    entries, titles = content.spans("bibentry"), content.spans("bibtitle")
    body = _body(content, entries)
    names = (
        person(" ".join(content.texts("authorlastname", author)), " ".join(content.texts("authorfirstname", author)))
        for author in content.spans("author")
    )
    paper = Paper(
        id=str(record.corpusid),
        title=next((" ".join(title.split()) for title in content.texts("title")), None),
        authors=tuple(dict.fromkeys(filter(None, names))),
        doi=find_doi(str(ids.get("doi"))),
        arxiv=find_arxiv(f"arXiv:{ids.get('arxiv')}"),
        abstract=abstract_sentences(" ".join(content.texts("abstract"))),
        sections=body.sections,
        references=tuple(_reference(content, entry, titles) for entry in entries),
        citations=body.citations,
    )
    return Entry(paper)


def _body(content: _Content, entries: list[_Span]) -> Body:
    positions = {entry.attributes["id"]: (index,) for index, entry in enumerate(entries) if "id" in entry.attributes}
    numbered = {index + 1: [index] for index in range(len(entries))}
    headings, citations = content.spans("sectionheader"), content.spans("bibref")
    body = Body()
    for span in sorted([*headings, *content.spans("paragraph")], key=lambda span: span.start):
        text = content.text_at(span)
        if span in headings:
            body.heading(f"{span.attributes.get('n', '')} {text}")
            continue
        links = [
            Link(each.start - span.start, each.end - span.start, positions.get(each.attributes.get("ref_id"), ()))
            for each in citations
            if each.inside(span)
        ]
        body.paragraph(text, link_markers(text, links, numbered))
    return body


def _reference(content: _Content, entry: _Span, titles: list[_Span]) -> Reference:
    parsed = parse_reference(content.text_at(entry))
    return replace(
        parsed,
        title=next((content.text_at(title) for title in titles if title.inside(entry)), parsed.title),
        doi=find_doi(str(entry.attributes.get("doi"))) or parsed.doi,
        key=str(entry.attributes.get("matched_paper_id") or "") or None,
    )
