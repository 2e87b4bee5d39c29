"""DOIs, arXiv ids and years, found in free text and put in one form."""

import re
from urllib.parse import unquote

_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"{}]+")
_ARXIV = re.compile(
    r"(?:arxiv(?:\.org/(?:abs|pdf))?[\s:./]*(?:preprint\s*)?|\babs/)(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})", re.I
)
_YEAR = re.compile(r"(?<!\d)(1[4-9]\d\d|20\d\d)(?!\d)")


def find_doi(text: str | None) -> str | None:
    """The first DOI in the text, in lower case, without a resolver's address or the punctuation after it."""
    found = _DOI.search(unquote(text or ""))
    if not found:
        return None
    doi = found[0].rstrip(".,;:")
    while doi[-1] in ")]>" and sum(map(doi.count, ")]>")) > sum(map(doi.count, "([<")):
        doi = doi[:-1].rstrip(".,;:")
    return doi.lower()


def find_arxiv(text: str | None) -> str | None:
    """The first arXiv id that the text marks as one, without its version."""
    found = _ARXIV.search(text or "")
    return found[1].lower() if found else None


def find_year(text: str | None) -> int | None:
    found = _YEAR.search(text or "")
    return int(found[0]) if found else None
