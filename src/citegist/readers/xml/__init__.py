"""JATS articles and GROBID's TEI, told apart by their root element."""

from collections.abc import Iterator
from pathlib import Path

from citegist.errors import NotAPaper
from citegist.readers.entry import Entry, Problem
from citegist.readers.xml.jats import jats_paper
from citegist.readers.xml.tei import tei_paper
from citegist.readers.xml.tree import parse

VERSION = 1

_OTHER_EXPORTS = {
    "xml": "if it is an EndNote export, export it again as RIS",
    "PubmedArticleSet": "save the search again in PubMed format",
}


def read(path: Path) -> Iterator[Entry | Problem]:
    root = parse(path)
    # PubMed Central wraps the articles of one download in a set. DocBook's articles have no <front>.
    documents = list(root) if root.tag in ("pmc-articleset", "teiCorpus") else [root]
    papers = [
        *(jats_paper(each) for each in documents if each.tag == "article" and each.find("front") is not None),
        *(tei_paper(each) for each in documents if each.tag == "TEI"),
    ]
    if not papers:
        advice = f"; {_OTHER_EXPORTS[root.tag]}" if root.tag in _OTHER_EXPORTS else ""
        raise NotAPaper(f"is XML with the root <{root.tag!s}>, not a JATS article or TEI{advice}")
    papers = [paper for paper in papers if paper.title or paper.abstract or paper.has_body or paper.references]
    if not papers:
        raise NotAPaper("is JATS or TEI with no title, text or references in it")
    yield from map(Entry, papers)
