"""The TEI that GROBID writes for a PDF."""

from dataclasses import replace

from citegist.paper import Paper, Reference
from citegist.readers.body import Body
from citegist.readers.fields import arxiv_in, distinct, page_range, person, printed
from citegist.readers.links import link_markers
from citegist.readers.xml.prose import Cited, is_prose, line, paragraphs
from citegist.readers.xml.tree import Element, first_text, text_of
from citegist.text.identifiers import find_doi, find_year
from citegist.text.references import parse_reference
from citegist.text.sentences import split_sentences

_ID = "{http://www.w3.org/XML/1998/namespace}id"


def tei_paper(document: Element) -> Paper:
    entries = [entry for entry in document.iterfind("text//listBibl/*") if entry.tag in ("biblStruct", "bibl")]
    positions = {f"#{entry.get(_ID)}": index for index, entry in enumerate(entries)}

    def cited(element: Element) -> tuple[int, ...] | None:
        if element.tag != "ref" or element.get("type") != "bibr":
            return None
        return tuple(positions[target] for target in element.get("target", "").split() if target in positions)

    body = Body()
    # The annex is left out: GROBID fills it with whatever it cannot place, captions and forms above all.
    for part in document.iterfind("text/body"):
        _add_content(part, 0, body, cited, {index + 1: [index] for index in range(len(entries))})
    source = document.find("teiHeader/fileDesc/sourceDesc/biblStruct")
    work = Reference() if source is None else _work(source)
    dates = document.iterfind("teiHeader/fileDesc/publicationStmt/date")
    abstract = [each.text for part in document.iterfind("teiHeader/profileDesc/abstract") for each in paragraphs(part)]
    return Paper(
        title=first_text(document, "teiHeader/fileDesc/titleStmt/title") or work.title,
        authors=work.authors,
        year=work.year or next((find_year(date.get("when") or date.text) for date in dates), None),
        doi=work.doi,
        arxiv=work.arxiv,
        type=work.type,
        venue=work.venue,
        volume=work.volume,
        issue=work.issue,
        pages=work.pages,
        keywords=distinct(map(text_of, document.iterfind("teiHeader/profileDesc/textClass/keywords/term"))),
        abstract=tuple(sentence for text in abstract for sentence in split_sentences(text)),
        sections=body.sections,
        references=tuple(_reference(entry, work.doi) for entry in entries),
        citations=body.citations,
    )


def _add_content(parent: Element, depth: int, body: Body, cited: Cited, numbered: dict[int, list[int]]) -> None:
    for child in parent:
        if child.tag == "div":
            _add_content(child, depth + 1, body, cited, numbered)
        elif child.tag == "head":
            # GROBID's divisions are flat: only a heading's number shows its level.
            number = child.get("n", "").strip()
            level = number.strip(".").count(".") + 1 if number else depth if depth > 1 else None
            body.heading(f"{number} {line(child) or ''}", level)
        elif is_prose(child):
            for paragraph in paragraphs(child, cited):
                body.paragraph(paragraph.text, link_markers(paragraph.text, paragraph.links, numbered))


def _reference(entry: Element, own_doi: str | None) -> Reference:
    if entry.tag == "bibl":
        return parse_reference(text_of(entry) or "")
    work = _work(entry)
    if work.doi == own_doi:
        # The paper's DOI, printed at the foot of the page, has run into this entry.
        work = replace(work, doi=None)
    return replace(work, text=first_text(entry, "note[@type='raw_reference']") or printed(work) or text_of(entry))


def _work(entry: Element) -> Reference:
    part = first_text(entry, "analytic/title")
    journal, book = first_text(entry, "monogr/title[@level='j']"), first_text(entry, "monogr/title[@level='m']")
    links = [link.get("target", "") for link in entry.iter("ptr")]
    dates = (find_year(date.get("when") or date.text) for date in entry.iterfind("monogr/imprint/date"))
    pages = entry.find("monogr/imprint/biblScope[@unit='page']")
    arxiv = first_text(entry, ".//idno[@type='arXiv']")
    kind = "paper-conference" if entry.find("monogr/meeting") is not None else "chapter" if part and book else None
    return Reference(
        title=part or book or (None if journal else first_text(entry, "monogr/title")),
        authors=_names(entry, "analytic/author") or _names(entry, "monogr/author") or _names(entry, "monogr/editor"),
        year=next(filter(None, dates), None),
        doi=find_doi(" ".join([first_text(entry, ".//idno[@type='DOI']") or "", *links])),
        arxiv=arxiv_in(arxiv and f"arXiv:{arxiv}", journal, *map(text_of, entry.iter("idno")), *links),
        type="article-journal" if journal else kind,
        venue=journal or (book if part else None),
        volume=first_text(entry, "monogr/imprint/biblScope[@unit='volume']"),
        issue=first_text(entry, "monogr/imprint/biblScope[@unit='issue']"),
        pages=None if pages is None else page_range(pages.get("from") or text_of(pages), pages.get("to")),
        url=next((link for link in links if link and "doi.org/" not in link), None),
    )


def _names(entry: Element, path: str) -> tuple[str, ...]:
    names = (
        person(first_text(name, "surname"), " ".join(text_of(given) or "" for given in name.iterfind("forename")))
        or text_of(name)
        for name in entry.iterfind(f"{path}/persName")
    )
    return tuple(filter(None, names))
