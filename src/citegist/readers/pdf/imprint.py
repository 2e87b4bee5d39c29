"""The paper's own DOI, arXiv id, year, venue and keywords, which must not be confused with those that it cites."""

import re
from collections import Counter

from citegist.paper import Reference
from citegist.readers.pdf.blocks import Block
from citegist.readers.pdf.layout import Document, Line
from citegist.readers.pdf.prose import KEYWORDS
from citegist.text.identifiers import find_arxiv, find_doi

_YEAR = r"(?<![\d./-])((?:19|20)\d\d)(?!\d|[–/-]\d{3})"
_PUBLISHED = (
    re.compile(rf"(?:Proceedings|Conference|Workshop|conference paper|Cite this|Citation:).{{0,250}}?{_YEAR}"),
    re.compile(rf"(?:©|Copyright|\bc ?[○⃝]).{{0,40}}?{_YEAR}"),
    re.compile(rf"(?:[Pp]ublished|Available online|posted).{{0,30}}?{_YEAR}"),
    re.compile(rf"\({_YEAR}\),? \d+|\d+ \({_YEAR}\)"),
)
_DATED = (
    re.compile(rf"[Aa]ccepted.{{0,30}}?{_YEAR}"),
    re.compile(rf"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? (?:\d\d?, )?{_YEAR}"),
)
_OF_OTHER_WORK = re.compile(r"original article|supplement|dataset|data set|zenodo|dryad|figshare|refers to", re.I)
_PLACEHOLDER = re.compile(r"x{4}|n{4}|0{6}|/1122445\.1122456|123_4")
_ACCEPTED_AT = re.compile(r"^Published as an? (?:conference|workshop) paper at (?P<venue>[A-Z]\w+ \d{4})")
_PROCEEDINGS = re.compile(r"(?P<venue>Proceedings of [^,.]{5,200}?) ?, pages (?P<first>\d+) ?[–-] ?(?P<last>\d+)")
_STAMP = re.compile(r"arXiv:\S+ +\[[\w.-]+\]")


def find_own_doi(document: Document, margins: list[Line], heads: list[Line]) -> str | None:
    """`margins` are the first page's lines outside the abstract, the body and the references."""
    texts = [line.text for line in [*heads[:12], *margins]]
    joined = [
        f"{text}{after}" if text.endswith(("/", "-")) else text
        for text, after in zip(texts, [*texts[1:], ""], strict=False)
    ]
    printed = [find_doi(text) for text in [*joined, document.stamps] if not _OF_OTHER_WORK.search(text)]
    stated = [find_doi(value) for value in document.metadata.values()]
    votes = Counter(doi for doi in [*stated, *printed] if doi and not _PLACEHOLDER.search(doi))
    whole = [
        doi
        for doi in votes
        if not any(other.startswith(doi) and votes[other] >= votes[doi] for other in votes.keys() - {doi})
    ]
    return max(whole, key=lambda doi: votes[doi], default=None)


def find_own_arxiv(document: Document, margins: list[Line]) -> str | None:
    stamp = _STAMP.search(" ".join([document.stamps, *(line.text for line in margins)]))
    return find_arxiv(stamp[0]) if stamp else None


def find_own_year(document: Document, margins: list[Line], heads: list[Line], arxiv: str | None) -> int | None:
    """From the running heads, a notice of publication, the arXiv id, or a date on the first page."""
    running = [line.text for line in heads if line.page <= 4 and "ownloaded" not in line.text]
    years = Counter(year for text in running for year in re.findall(_YEAR, text))
    if years and (usual := years.most_common(1)[0])[1] > 1:
        return int(usual[0])
    text = " ".join([*running, *(line.text for line in margins if "ownloaded" not in line.text)])
    if year := _first_year(_PUBLISHED, text):
        return year
    if arxiv:
        short = int(arxiv.rpartition("/")[2][:2])
        return short + (1900 if short > 90 else 2000)
    alone = (int(line.text) for line in margins if re.fullmatch(_YEAR, line.text))
    return _first_year(_DATED, text) or next(alone, None) or _first_year(_PUBLISHED, document.stamps)


def find_own_place(margins: list[Line], heads: list[Line]) -> tuple[str | None, str | None]:
    """The venue and pages, from the two notices that are worded alike everywhere."""
    lines = [line.text for line in (*margins, *heads[:4])]
    if found := _PROCEEDINGS.search(" ".join(lines)):
        return found["venue"], f"{found['first']}-{found['last']}"
    return next((found["venue"] for found in map(_ACCEPTED_AT.search, lines) if found), None), None


def year_of_making(document: Document, references: list[Reference]) -> int | None:
    """The year that the file was made, if the paper's newest references bear it out."""
    made = re.match(r"(?:D:)?(\d{4})", document.metadata.get("CreationDate", ""))
    years = [reference.year for reference in references if reference.year]
    return int(made[1]) if made and years and 0 <= int(made[1]) - max(years) <= 1 else None


def _first_year(patterns: tuple[re.Pattern[str], ...], text: str) -> int | None:
    found = next(filter(None, (pattern.search(text) for pattern in patterns)), None)
    return int(found[found.lastindex or 0]) if found else None


def find_keywords(blocks: list[Block]) -> Block | None:
    """The block that lists the keywords, with or without its label."""
    for block, after in zip(blocks, [*blocks[1:], None], strict=True):
        label = KEYWORDS.match(block.text)
        if label and re.search("key|index", label[0].replace(" ", ""), re.I) and block.text[0].isupper():
            found = after if label.end() == len(block.text) else block
            return found if found and len(found.text) < 400 else None
    return None


def split_keywords(text: str, lines: list[Line]) -> tuple[str, ...]:
    label = KEYWORDS.match(text)
    words = re.split(r"[;,·•|]| [.–—] ", text[label.end() if label else 0 :])
    if len(words) == 1:
        words = [line.text for line in lines] if not label and len(lines) > 1 else []
    return tuple(word for part in words if (word := part.strip(" .")))
