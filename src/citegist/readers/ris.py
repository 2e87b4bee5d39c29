"""RIS, as EndNote, Zotero, Mendeley, Scopus and the publishers write it. MEDLINE under the same name is read too."""

import re
from collections.abc import Iterator
from pathlib import Path

from citegist.errors import NotAPaper
from citegist.paper import Paper
from citegist.readers import medline
from citegist.readers.entry import Entry, Problem
from citegist.readers.fields import (
    abstract_sentences,
    arxiv_in,
    distinct,
    doi_in,
    file_address_path,
    page_range,
    person,
    without_html,
)
from citegist.readers.tagged import TaggedRecord
from citegist.readers.textfile import read_text
from citegist.text.identifiers import find_doi, find_year
from citegist.text.names import family_first

VERSION = 1

_START = re.compile(r"^[^\S\n]*TY[^\S\n]+[-–][^\S\n]*[A-Za-z]", re.M)
_NARROW_START = re.compile(r"^[^\S\n]*TY[^\S\n][-–]", re.M)
_FIELD = re.compile(r"\s*([A-Z][A-Z0-9])(\s{1,3})[-–](.*)")
# Files joined end to end keep their byte order marks, and may lack a line end between them.
_SEAM = re.compile(r"\ufeff|(?<=ER  -) *(?=TY  -)")
# EndNote writes the further values of these on lines of their own, without the tag.
_LISTS = frozenset({"KW", "UR", "L1", "L2", "L4", "SN", "AU", "A1", "A2"})
RIS_TYPES = {
    "article-journal": "JOUR EJOUR JFULL ABST INPR",
    "paper-conference": "CONF CPAPER",
    "book": "BOOK EBOOK EDBOOK",
    "chapter": "CHAP ECHAP",
    "thesis": "THES",
    "report": "RPRT GOVDOC",
    "manuscript": "UNPB MANSCPT",
    "webpage": "ELEC WEB BLOG",
    "article-magazine": "MGZN",
    "article-newspaper": "NEWS",
    "entry-encyclopedia": "ENCYC",
    "dataset": "DATA DBASE",
    "software": "COMP",
    "patent": "PAT",
    "standard": "STAND",
}
_CSL_TYPES = {ris: csl for csl, types in RIS_TYPES.items() for ris in types.split()}
_INITIALS_LAST = re.compile(r"(.*[a-z].*?) ((?:[A-Z][.-]{0,2}){1,3})")
_WEB_ADDRESS = re.compile(r"(?:https?|ftp)://|www\.", re.I)


def matches(text: str) -> bool:
    """Whether text under some other name, such as .txt, is RIS or MEDLINE."""
    return bool(_START.search(text[:5000].lstrip("\ufeff"))) or medline.matches(text)


def read(path: Path) -> Iterator[Entry | Problem]:
    text = _SEAM.sub(lambda seam: "\n" if seam.start() else "", read_text(path))
    if medline.matches(text):
        yield from medline.parse(text)
    elif _START.search(text):
        yield from _parse(text)
    else:
        raise NotAPaper('holds no RIS or MEDLINE records, which start with a line such as "TY  - JOUR"')


def _parse(text: str) -> Iterator[Entry | Problem]:
    record: TaggedRecord | None = None
    # Where tags are spaced as the standard says, a line such as "UK - based" continues the one before.
    least_gap = 1 if _NARROW_START.search(text) else 2
    for number, line in enumerate(text.split("\n"), 1):
        field = _FIELD.match(line)
        if field and (len(field[2]) >= least_gap or field[1] == "ER"):
            if record and (field[1] == "ER" or (field[1] == "TY" and "TY" in record.values)):
                yield _entry(record)
                record = None
            if field[1] != "ER":
                record = record or TaggedRecord(number)
                record.add(field[1], field[3])
        elif record and record.last_tag in _LISTS:
            record.add(record.last_tag, line)
        elif record:
            record.continue_with(line)
    if record:
        yield _entry(record)
        yield Problem(f'line {record.line}: the last record has no "ER  -" line, so the file may have been cut short')


def _entry(record: TaggedRecord) -> Entry | Problem:
    ris_type = (record.first("TY") or "").upper()
    kind = _CSL_TYPES.get(ris_type, "document")
    links = [
        link for value in record.all("UR", "LK", "L2", "L1", "L3", "L4") for link in re.split(r";\s*(?=\w+://)", value)
    ]
    venue = _venue(record, kind)
    doi = doi_in(record.first("DO", "DI"), *links) or find_doi(record.first("M3"))
    paper = Paper(
        id=next(iter(record.all("ID")), ""),
        type=kind,
        title=record.first("TI", "T1", "CT") or (record.first("BT") if kind == "book" else None),
        authors=tuple(filter(None, map(_name, record.all("AU") or record.all("A1") or record.all("ED", "A2", "A3")))),
        year=next(filter(None, map(find_year, record.all("PY", "Y1", "DA"))), None),
        doi=doi,
        arxiv=arxiv_in(doi, venue, *links),
        venue=venue,
        volume=record.first("VL"),
        issue=record.first("IS"),
        pages=None if kind in ("book", "thesis") else page_range(record.first("SP", "C7"), record.first("EP")),
        url=next(filter(_WEB_ADDRESS.match, links), None),
        keywords=distinct(keyword for value in record.all("KW") for keyword in value.split(";")),
        abstract=abstract_sentences(without_html(" ".join(record.all("AB") or record.all("N2")))),
        original=record.original("ris", ris_type, without="TY"),
    )
    if not (paper.title or paper.authors or paper.doi or paper.url):
        return Problem(f"line {record.line}: the record has no title, author, DOI or address")
    return Entry(paper, distinct(map(_pdf_path, links)))


def _venue(record: TaggedRecord, kind: str) -> str | None:
    if kind in ("thesis", "report"):
        return record.first("PB")
    # A book's secondary title is its series.
    return (
        None
        if kind == "book"
        else record.first("JF", "T2", "BT", "JO", "JA", "J2", "C3" if kind == "paper-conference" else "J1")
    )


def _name(written: str) -> str:
    """EndNote marks an organisation with a comma at its end, and a suffix follows a second comma."""
    written = without_html(written)
    if "," in written:
        family, given, *suffixes = written.split(",")
        return person(" ".join([family, *suffixes]), given)
    if initials_last := _INITIALS_LAST.fullmatch(written):
        return person(*initials_last.groups())
    return family_first(written) if len(written.split()) <= 2 or "." in written else written


def _pdf_path(link: str) -> str | None:
    """EndNote's "internal-pdf://" paths start from the PDF folder of its library."""
    if _WEB_ADDRESS.match(link) or not link.lower().endswith(".pdf"):
        return None
    return file_address_path(link) or link.removeprefix("internal-pdf://")
