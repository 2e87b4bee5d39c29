"""What a Zotero item says of its paper."""

import re

from citegist.paper import Original, Paper
from citegist.readers.fields import Noted, abstract_sentences, arxiv_in, doi_in, page_range, without_html
from citegist.readers.zotero.items import Item
from citegist.text.identifiers import find_year

_CSL_TYPES = {
    "journalArticle": "article-journal",
    "conferencePaper": "paper-conference",
    "bookSection": "chapter",
    "preprint": "article",
    "magazineArticle": "article-magazine",
    "newspaperArticle": "article-newspaper",
    "encyclopediaArticle": "entry-encyclopedia",
    "dictionaryEntry": "entry-dictionary",
    "blogPost": "post-weblog",
    "forumPost": "post",
    "computerProgram": "software",
    "presentation": "speech",
    "case": "legal_case",
    "statute": "legislation",
    "letter": "personal_communication",
    "email": "personal_communication",
    "film": "motion_picture",
    "videoRecording": "motion_picture",
    **{name: name for name in ("book", "thesis", "report", "manuscript", "webpage", "patent", "dataset", "standard")},
}
# A date is stored as Zotero understood it, then as the user typed it: "2013-03-00 March 2013".
_UNDERSTOOD_DATE = re.compile(r"^\d{4}-\d\d-\d\d (?!\d\d:\d\d:\d\d$)")


def to_paper(item: Item, better_bibtex_key: str) -> Paper:
    def text(*names: str) -> str | None:
        return next(filter(None, (without_html(item.common.get(name, "")) for name in names)), None)

    noted = Noted.of(item.common.get("extra"))
    url = item.common.get("url", "").strip() or None
    doi = doi_in(item.common.get("DOI")) or noted.doi or doi_in(None, url)
    venue = text("publicationTitle", "conferenceName")
    return Paper(
        id=item.common.get("citationKey", "").strip() or noted.key or better_bibtex_key,
        type=_CSL_TYPES.get(item.type, "document"),
        title=text("title"),
        authors=tuple(item.creators.get(item.main_role) or item.creators.get("editor") or ()),
        year=find_year(item.common.get("date")),
        doi=doi,
        arxiv=arxiv_in(text("number"), url, doi, venue) or noted.arxiv,
        venue=venue or (text("publisher") if item.type in ("thesis", "report", "preprint") else None),
        volume=text("volume"),
        issue=text("issue"),
        pages=page_range(text("pages")),
        url=url,
        keywords=tuple(item.tags),
        abstract=abstract_sentences(text("abstractNote")),
        original=_original(item),
    )


def _original(item: Item) -> Original:
    fields = {
        name: _UNDERSTOOD_DATE.sub("", value) if "date" in name.lower() else value
        for name, value in item.fields.items()
    }
    lists = {name: "\n".join(values) for name, values in (item.creators | {"tags": item.tags}).items() if values}
    return Original(format="zotero", type=item.type, fields=fields | lists)
