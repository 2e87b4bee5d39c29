"""A JATS (or older NLM) article. Sub-articles, such as review letters, are no part of it."""

import re

from citegist.paper import Paper
from citegist.readers.body import Body
from citegist.readers.fields import distinct, full_title, page_range
from citegist.readers.links import link_markers
from citegist.readers.xml.jats_references import ReferenceList, jats_name
from citegist.readers.xml.prose import is_prose, line, paragraphs
from citegist.readers.xml.tree import Element, first_text
from citegist.text.identifiers import find_arxiv, find_doi, find_year
from citegist.text.sentences import split_sentences

_NOT_THE_ABSTRACT = re.compile(
    r"executive|digest|teaser|toc|graphic|highlight|precis|short|web|plain|\blay\b|author|editor|significance|"
    r"key.?points|video|synopsis|impact",
    re.I,
)
_DOI_LINE = re.compile(r"\s*DOI:\s*\S+\s*")
_NOT_BODY = frozenset({"supplementary-material", "display-objects", "associated-data", "ref-list"})
# The year that others cite is that of the printed issue, if there is one.
_DATES = (
    *("pub-date[@pub-type='ppub']", "pub-date[@publication-format='print']", "pub-date[@pub-type='epub']"),
    *("pub-date[@date-type='pub']", "pub-date[@pub-type='collection']", "pub-date", "history/date"),
)


def jats_paper(article: Element) -> Paper:
    meta = next(article.iterfind("front/article-meta"), article[0])
    reference_list = ReferenceList(article)
    body = Body()
    for part in (*article.iterfind("body"), *article.iterfind("back/app-group")):
        _add_content(part, 1, body, reference_list)
    arxiv = first_text(meta, "article-id[@pub-id-type='arxiv']")
    doi = find_doi(first_text(meta, "article-id[@pub-id-type='doi']"))
    return Paper(
        title=full_title(line(meta.find("title-group/article-title")), line(meta.find("title-group/subtitle"))),
        authors=_authors(meta),
        year=find_year(first_text(meta, *(f"{date}/year" for date in _DATES))),
        doi=doi,
        arxiv=find_arxiv(f"arXiv:{arxiv} {doi}"),
        type="article" if article.get("article-type") == "preprint" else "article-journal",
        venue=first_text(article, "front/journal-meta//journal-title", "front/journal-meta/journal-id"),
        volume=first_text(meta, "volume"),
        issue=first_text(meta, "issue"),
        pages=page_range(first_text(meta, "fpage", "elocation-id"), first_text(meta, "lpage")),
        keywords=distinct(line(keyword) for keyword in meta.iterfind("kwd-group/kwd")),
        abstract=_abstract(meta),
        sections=body.sections,
        references=tuple(reference_list.references),
        citations=body.citations,
    )


def _authors(meta: Element) -> tuple[str, ...]:
    names = (
        next(contributor.iter("name", "string-name", "collab"), None)
        for group in meta.iterfind("contrib-group")
        for contributor in group.iterfind("contrib")
        if contributor.get("contrib-type", group.get("content-type", "author")).lower() in ("author", "authors")
    )
    return tuple(filter(None, (jats_name(name) for name in names if name is not None)))


def _abstract(meta: Element) -> tuple[str, ...]:
    """The authors' own abstract, not a digest, teaser or list of highlights."""
    abstracts = [
        abstract
        for abstract in meta.iterfind("abstract")
        if not _NOT_THE_ABSTRACT.search(f"{abstract.get('abstract-type')} {first_text(abstract, 'title')}")
    ]
    abstracts.sort(key=lambda abstract: abstract.get("abstract-type", "abstract") != "abstract")
    texts = [paragraph.text for abstract in abstracts[:1] for paragraph in paragraphs(abstract)]
    return tuple(sentence for text in texts if not _DOI_LINE.fullmatch(text) for sentence in split_sentences(text))


def _add_content(parent: Element, level: int, body: Body, reference_list: ReferenceList) -> None:
    for child in parent:
        if child.tag in ("sec", "app"):
            if child.get("sec-type") not in _NOT_BODY:
                heading = " ".join(filter(None, (line(child.find("label")), line(child.find("title")))))
                if heading:
                    body.heading(heading, level)
                _add_content(child, level + bool(heading), body, reference_list)
        elif child.tag == "boxed-text" and parent.tag == "app":
            # eLife sets the whole of an appendix in a box.
            _add_content(child, level, body, reference_list)
        elif is_prose(child):
            for paragraph in paragraphs(child, reference_list.cited):
                if not _DOI_LINE.fullmatch(paragraph.text):
                    markers = link_markers(paragraph.text, paragraph.links, reference_list.numbered)
                    body.paragraph(paragraph.text, markers)
