"""The works that reference managers keep inside a Word document's citation fields."""

import base64
import binascii
import json
import re
from typing import Any

from lxml import etree

from citegist.paper import Reference
from citegist.readers.fields import page_range
from citegist.readers.json import csl
from citegist.text.identifiers import find_doi, find_year
from citegist.text.names import family_first

_LIST = re.compile(r"\s*(?:ADDIN\s+(?:ZOTERO_BIBL|EN\.REFLIST|Mendeley Bib|CSL_BIBL)|BIBLIOGRAPHY\b|MENDELEY_BIBLIO)")
_MENDELEY_TAG = re.compile(r"MENDELEY_CITATION_v\d+_(.*)", re.S)
_GENERATED = re.compile(r"\s*(?:TOC|INDEX)\b")

PARSER = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, recover=True)


def is_reference_list(instruction: str) -> bool:
    return bool(_LIST.match(instruction))


def is_generated(instruction: str) -> bool:
    """Whether the field is a table of contents or an index."""
    return bool(_GENERATED.match(instruction))


def cited_works(instruction: str, data: str = "") -> list[Reference] | None:
    """The works of a field or of a content control's tag, or None if it is no citation. `data` is its `fldData`."""
    if "CSL_CITATION" in instruction or "ZOTERO_ITEM" in instruction:
        return _csl_works(instruction)
    if tag := _MENDELEY_TAG.match(instruction):
        return _csl_works(_decoded(tag[1]))
    if "EN.CITE" in instruction:
        return _endnote_works(instruction if "<EndNote>" in instruction else _decoded(data))
    return None


def _decoded(text: str) -> str:
    try:
        return base64.b64decode(text + "==").decode("utf-8", "replace")
    except (binascii.Error, ValueError):
        return ""


def _csl_works(text: str) -> list[Reference]:
    try:
        citation, _ = json.JSONDecoder(strict=False).raw_decode(text, max(0, text.find("{")))
    except (ValueError, RecursionError):
        return []
    items = citation.get("citationItems") if isinstance(citation, dict) else None
    described = [item.get("itemData") for item in items if isinstance(item, dict)] if isinstance(items, list) else []
    return [_csl_work(item) for item in described if isinstance(item, dict)]


def _csl_work(item: dict[str, Any]) -> Reference:
    # The id is a row number or "ITEM-1", not a key that the user chose.
    paper = csl.to_entry({name: value for name, value in item.items() if name not in ("id", "abstract")}).paper
    return Reference(key=paper.id or None, **paper.work_fields())


def _endnote_works(text: str) -> list[Reference]:
    xml = text[text.find("<EndNote>") :].rstrip("\0 ") if "<EndNote>" in text else "<EndNote/>"
    root = etree.fromstring(xml.encode(), PARSER)
    return [_endnote_work(cite) for cite in root.iterfind("Cite")] if root is not None else []


def _endnote_work(cite: etree._Element) -> Reference:
    def texts(path: str) -> list[str]:
        return [" ".join("".join(found.itertext()).split()) for found in cite.iterfind(path)]

    def first(*paths: str) -> str | None:
        return next((text for path in paths for text in texts(path) if text), None)

    names = texts("record/contributors/authors/author") or texts("Author")
    return Reference(
        title=first("record/titles/title"),
        # EndNote ends the name of an organisation with a comma.
        authors=tuple(family_first(name).rstrip(",") for name in names if name),
        year=find_year(first("record/dates/year", "Year")),
        doi=find_doi(first("record/electronic-resource-num")),
        venue=first("record/titles/secondary-title", "record/periodical/full-title"),
        volume=first("record/volume"),
        issue=first("record/number"),
        pages=page_range(first("record/pages")),
        url=first("record/urls/related-urls/url"),
    )
