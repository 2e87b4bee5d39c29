"""The Semantic Scholar Network corpus: whole papers, its training splits, and citation_relations.json."""

import re
from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

import msgspec

from citegist.paper import Paper, Reference, Section
from citegist.readers.entry import Entry
from citegist.readers.fields import distinct
from citegist.text.sentences import split_sentences

# Much of the corpus is lower case with spaces round its punctuation, which the usual splitter takes for one sentence.
_TOKENIZED_BREAK = re.compile(r"(?<= [.!?])(?<! al \.)(?<! fig \.)(?<! eq \.)(?<!e\.g \.)(?<!i\.e \.) (?![,;)\]])")
_LONGEST_SENTENCE = 600


class _Record(msgspec.Struct):
    paper_id: str | int
    title: str | None = None
    abstract: str | list[str] | None = None
    introduction: str | list[str] | None = None
    text: list[str | list[str]] | None = None
    section_names: list[str | None] | None = None
    domain: str | list[str] | None = None
    references: list[str | int] | None = None


def matches(value: Mapping[str, Any]) -> bool:
    has_content = any(name in value for name in ("title", "abstract", "introduction", "section_names", "references"))
    return "paper_id" in value and "id" not in value and has_content


def to_entry(value: Mapping[str, Any]) -> Entry:
    record = msgspec.convert(value, _Record)
    parts = (
        zip_longest(record.section_names or (), record.text) if record.text else [("Introduction", record.introduction)]
    )
    paper = Paper(
        id=str(record.paper_id),
        title=" ".join((record.title or "").split()) or None,
        keywords=distinct(record.domain if isinstance(record.domain, list) else [record.domain]),
        abstract=_sentences(record.abstract),
        sections=tuple(Section(heading=name or "", sentences=_sentences(text)) for name, text in parts if text),
        references=tuple(Reference(key=key) for key in distinct(map(str, record.references or ()))),
    )
    return Entry(paper)


def is_relations(document: Mapping[str, Any]) -> bool:
    return bool(document) and all(
        isinstance(edges, dict)
        and any(isinstance(edges.get(side), list) for side in ("references", "cited_by"))
        and all(isinstance(edges.get(side), list | None) for side in ("references", "cited_by"))
        for edges in document.values()
    )


def relations_as_papers(document: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A record per paper of the file. An edge counts from whichever end gives it."""
    references = {key: list(edges.get("references") or ()) for key, edges in document.items()}
    for key, edges in document.items():
        for citing in map(str, edges.get("cited_by") or ()):
            if citing in references:
                references[citing].append(key)
    return [{"paper_id": key, "references": cited} for key, cited in references.items()]


def _sentences(given: str | list[str] | None) -> tuple[str, ...]:
    """The items of a list are sentences, unless they are as long as paragraphs."""
    if isinstance(given, str):
        text = " ".join(given.split())
        return tuple(_TOKENIZED_BREAK.split(text)) if " . " in text else split_sentences(text)
    pieces = (_sentences(item) if len(item) > _LONGEST_SENTENCE else (item.strip(),) for item in given or ())
    return tuple(sentence for piece in pieces for sentence in piece if sentence)
