"""Our own paper format, as `show --json` writes it. Sentences are kept exactly as given."""

from collections.abc import Mapping
from typing import Any

import msgspec

from citegist.paper import Citation, Paper
from citegist.readers.entry import Entry
from citegist.text.sentences import split_sentences

_NUMBERS_AS_TEXT = ("id", "key", "volume", "issue", "pages")


def matches(value: Mapping[str, Any]) -> bool:
    return value.get("id") not in (None, "")


def to_entry(value: Mapping[str, Any]) -> Entry:
    fields = _work(value)
    references = [_reference(given) for given in _listed(fields, "references")]
    citations = [_citation(given, references) for given in _listed(fields, "citations")]
    fields |= {
        "references": references,
        "citations": [citation for citation in citations if citation],
        "sections": [_present(section) for section in _listed(fields, "sections")],
    }
    if isinstance(fields.get("abstract"), str):
        fields["abstract"] = split_sentences(fields["abstract"])
    paper = msgspec.convert(fields, Paper, strict=False)
    _check(paper)
    return Entry(paper)


def _present(value: object) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise ValueError(f"expected an object, got {value!r:.40}")
    return {name: item for name, item in value.items() if item is not None}


def _listed(fields: Mapping[str, Any], name: str) -> list[Any]:
    if not isinstance(items := fields.get(name, []), list):
        raise ValueError(f"`{name}` must be a list")
    return items


def _work(value: object) -> dict[str, Any]:
    fields = {name: item for name, item in _present(value).items() if item != ""}
    return fields | {name: str(fields[name]) for name in _NUMBERS_AS_TEXT if isinstance(fields.get(name), int)}


def _reference(given: object) -> dict[str, Any]:
    """What a reference led to in another library is, in this one, a key to be resolved."""
    fields = _work({"key": given} if isinstance(given, str | int) else given)
    if "paper" in fields:
        fields["key"] = str(fields.pop("paper"))
    return fields


def _citation(given: object, references: list[dict[str, Any]]) -> dict[str, Any] | None:
    """Adds the cited paper to the references if it is not there. A citation with no place gives no more than that."""
    fields = _present(given)
    if (key := fields.pop("paper", None)) is not None and "reference" not in fields:
        keys = [reference.get("key") for reference in references]
        if str(key) not in keys:
            references.append({"key": str(key)})
        fields["reference"] = [*keys, str(key)].index(str(key))
    elif key is not None and fields["reference"] in range(len(references)):
        references[int(fields["reference"])].setdefault("key", str(key))
    return {"start": 0, "end": 0} | fields if fields.keys() >= {"section", "sentence"} else None


def _check(paper: Paper) -> None:
    for number, section in enumerate(paper.sections):
        if any(len(items) not in (0, len(section.sentences)) for items in (section.pages, section.boxes)):
            raise ValueError(f"section {number} must have `pages` and `boxes` for every sentence or for none")
    for number, citation in enumerate(paper.citations):
        if not _points_inside(paper, citation):
            raise ValueError(f"citation {number} points outside the paper's sentences or references")


def _points_inside(paper: Paper, citation: Citation) -> bool:
    sentences = paper.sections[citation.section].sentences if 0 <= citation.section < len(paper.sections) else ()
    return (
        0 <= citation.sentence < len(sentences)
        and 0 <= citation.start <= citation.end <= len(sentences[citation.sentence])
        and (citation.reference is None or 0 <= citation.reference < len(paper.references))
    )
