"""Citation keys that need no bibliography, because they say which work they mean: Manubot's "doi:10.1/x"."""

import re

from citegist.paper import Reference
from citegist.text.identifiers import find_arxiv, find_doi

_IDENTIFIER = re.compile(
    r"(?:doi:)?10\.\d{4,9}/|doi:10/|(?:pmid|pubmed|arxiv|isbn):\d|arxiv:[a-z-]+/|pmc(?:id)?:PMC|wikidata:Q|raw:"
    r"|(?P<url>(?:url:)?https?://)",
    re.I,
)


def identified_work(identifier: str, key: str | None = None) -> Reference | None:
    found = _IDENTIFIER.match(identifier)
    if not found:
        return None
    return Reference(
        key=key or identifier,
        text=identifier.removeprefix("url:"),
        doi=find_doi(identifier),
        arxiv=find_arxiv(identifier),
        url=identifier.removeprefix("url:") if found["url"] else None,
    )
