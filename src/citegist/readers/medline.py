"""MEDLINE, which PubMed saves as .nbib or .txt and calls PubMed format. The RIS reader opens its files."""

import re
from collections.abc import Iterator

from citegist.paper import Paper
from citegist.readers.entry import Entry, Problem
from citegist.readers.fields import abstract_sentences, arxiv_in, distinct, page_range, person
from citegist.readers.tagged import TaggedRecord
from citegist.text.identifiers import find_doi, find_year

_START = re.compile(r"^\ufeff?PMID- *\d+\s*\n(?=[A-Z ]{2,4}- )", re.M)
_FIELD = re.compile(r"\ufeff?([A-Z]{4}|[A-Z]{2,3}(?= )) *-(?: |$)(.*)")
_INITIALS = re.compile(r" (?=[A-Z]{1,4}(?: (?:Jr|Sr|\d\w\w))?$)")


def matches(text: str) -> bool:
    return bool(_START.search(text, 0, 5000))


def parse(text: str) -> Iterator[Entry | Problem]:
    for record in _records(text):
        if record.all("TI", "BTI", "TT"):
            yield Entry(_paper(record), entry_id=record.first("PMID"))
        else:
            yield Problem(f"line {record.line}: the record with PMID {record.first('PMID')} has no title")


def _records(text: str) -> list[TaggedRecord]:
    records: list[TaggedRecord] = []
    for number, line in enumerate(text.split("\n"), 1):
        field = _FIELD.match(line)
        if field and field[1] == "PMID":
            records.append(TaggedRecord(number))
        if records and field:
            records[-1].add(field[1], field[2])
        elif records:
            records[-1].continue_with(line)
    return records


def _paper(record: TaggedRecord) -> Paper:
    book, kinds = record.first("BTI"), record.all("PT")
    kind = (
        ("chapter" if record.all("TI") else "book") if book else "article" if "Preprint" in kinds else "article-journal"
    )
    doi = find_doi(" ".join(value for value in record.all("LID", "AID") if value.endswith("[doi]")))
    return Paper(
        type=kind,
        title=_title(record.first("TI", "BTI", "TT") or ""),
        authors=_authors(record),
        year=find_year(record.first("DP", "DEP")),
        doi=doi,
        arxiv=arxiv_in(doi, *record.all("LID", "AID", "PG")),
        venue=book if kind == "chapter" else record.first("JT", "TA"),
        volume=record.first("VI"),
        issue=record.first("IP"),
        pages=page_range(record.first("PG")),
        url=f"https://pubmed.ncbi.nlm.nih.gov/{record.first('PMID')}/",
        keywords=distinct(term.partition("/")[0].lstrip("*") for term in record.all("OT", "MH")),
        abstract=abstract_sentences(record.first("AB", "OAB")),
        original=record.original("medline", kinds[0] if kinds else ""),
    )


def _title(written: str) -> str:
    """MEDLINE ends every title with a full stop, and puts a translated one in brackets."""
    title = written.removesuffix(".")
    return title[1:-1] if title.startswith("[") and title.find("]") == len(title) - 1 else title


def _authors(record: TaggedRecord) -> tuple[str, ...]:
    """Older records have only the short form of each name, "Lee AB"."""
    short = [person(*_INITIALS.split(name, maxsplit=1)) for name in record.all("AU")]
    return (*(record.all("FAU") or short), *record.all("CN")) or tuple(record.all("FED"))
