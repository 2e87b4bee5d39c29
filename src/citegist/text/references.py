"""Reading a printed reference: its authors, title, year and where it appeared."""

import re
from typing import NamedTuple

from citegist.paper import Reference
from citegist.text.bylines import read_byline
from citegist.text.identifiers import find_arxiv, find_doi

# Anything longer is a run of entries or of prose; its head is all that can be parsed.
_LONGEST_PARSED = 3000

_YEAR = r"(?:1[6-9]|20)\d\d"
_LABEL = re.compile(
    r"(?:\[(?:[^\]]{1,12}|[^\]]{2,150}\d{4}[a-z]?)\]|\(\d{1,3}\)|\d{1,3}[.)](?!\d)|\d{1,3}(?= [A-Z]\.)) ?(?:\(?a\) )?"
)
_LINK = re.compile(
    r"\(?(?:(?:URL|Available(?: online)?(?: at| from)?|Retrieved from):? )?"
    r"(?:https?://|www\.|doi: ?|DOI:? ?|\b10\.\d{4,9}/)\S+"
    r"|\[(?:CrossRef|PubMed|Google Scholar|Online|Internet)\]|\bPM(?:C?ID):? ?\w+"
    r"|[(\[]?\b(?:[Aa]ccessed|[Cc]ited|Retrieved|Epub)(?: on)?:? [\w ,./-]{0,20}\d[)\]]?"
)
_URL = re.compile(r"https?://[^\s<>]+[^\s<>.,;)]")
_LEADING_DATE = re.compile(
    rf"[\s.,:;]*(?:[(\[](?:({_YEAR})[a-z]?(?:[,/ ][^()]{{0,20}})?|n\.d\.|in press)[)\]]"
    rf"|({_YEAR})[a-z]?(?=[.,:;]| [^a-z]))"
)
_ANY_YEAR = re.compile(rf"(?<![\w/–-])(?<!\d[.:])({_YEAR})[a-z]?(?![\w–]|[.-]\d{{3}})")
_QUOTED = re.compile(
    r"(?:“|\"|``|‘‘)(.{3,400}?)(?:”|\"|''|’’)(?:(?=[ .,;]|$)|(?<=[,.]”))|[‘'`](.{3,400}?)(?:[’'](?=[.,]|$)|[.,][’'])"
)
_TITLE_END = re.compile(r"(?<!\bvs)(?<!\b[eE]\.g)(?<!\bi\.e)(?<!\bSt)(?<!\bspp)(?<!\.[A-Z])\.(?= |$)|[?!](?= [A-Z])")
_SPECIES = re.compile(r"\b(?:[A-Z]|sp|nov|subsp|var)\. [a-z]")
_PART = re.compile(r"\. Part [IVX\d]{1,3}\b")
# What follows a question in a title, when a venue is still to come.
_ANSWER = re.compile(r"[?!] (?!In:? [A-Z])[^.\d]{10,200}\. (?=[A-Z])")
_VENUE_AFTER_COMMA = re.compile(r", (?=[A-Z\d]|in:? [A-Z\d]|in:|arXiv|eLife|bioRxiv|pp\.|vol\.|to appear|preprint)")
_BARE_JOURNAL = re.compile(
    r"((?:(?:[A-Z][\w’'-]{0,30}\.?,?|of|the|and|in|&|de|für|[-–]|\([A-Z][\w. ]{1,15}\),?) ?){1,9}+)"
    r"\(?[A-Z]?\d{1,4}\)?[,;: ] ?\(?[A-Za-z]?\d"
)
_NO_TITLE = re.compile(r"arXiv|e-?print|preprint|ibid|\(?unpublished|private comm|in press|in:? Proc|[\W\d]*$", re.I)
_PAGE = r"[A-Za-z]{0,2}\d{1,7}"
_PAGES = rf"(?P<pages>{_PAGE}(?: ?[-–—−]{{1,2}} ?{_PAGE})?)"
_ISSUE = r"(?: ?\((?P<issue>(?!\d{4}\))[^()]{1,12})\))?"
_LOCATORS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"\b[Vv]ol(?:ume|\.)? ?(?P<volume>\d{{1,4}})(?:,? [Nn]o\.? ?(?P<issue>[\d–-]+))?"
        rf"(?:, (?:pp?\.|pages) ?{_PAGES})?",
        rf"\b{_YEAR}(?: [A-Z][a-z]{{2}}(?: \d\d?)?)?[;,] ?(?P<volume>\d{{1,4}}){_ISSUE} ?[:,] ?{_PAGES}",
        rf"\b(?P<volume>\d{{1,4}}){_ISSUE},? \({_YEAR}\)[,:]? (?:pp?\. ?)?{_PAGES}",
        rf"\b(?!{_YEAR},)(?P<volume>\d{{1,4}}){_ISSUE} ?[:,] ?(?:pp?\. ?)?(?!{_YEAR}\b(?![-–])){_PAGES}",
        rf"\b(?!{_YEAR})(?P<volume>\d{{1,3}}){_ISSUE} (?P<pages>\d+[-–]\d+)",
    )
)
_LONE_PAGES = re.compile(rf"\b(?:pp?\.|pages?) ?{_PAGES}")
_VENUE_END = re.compile(rf"[,.:]? \(?(?:pp?\.|pages?\b|[Vv]ol\b|volume\b|{_YEAR}[).,;])|, \d|$")
_TYPES = (
    ("thesis", re.compile(r"\b(?:thesis|dissertation)\b", re.I)),
    ("report", re.compile(r"\btech(?:nical|\.) rep", re.I)),
    ("paper-conference", re.compile(r"\b(?:Conf(?:erence|\.)|Workshop|Symposium|Annual Meeting|[Ii]n:? Proc)")),
    ("chapter", re.compile(r"^[Ii]n\b.{0,200}\b(?:[Ee]ds?\b|editors?)")),
)


class _Locator(NamedTuple):
    start: int
    volume: str | None = None
    issue: str | None = None
    pages: str | None = None


def parse_reference(text: str) -> Reference:
    """The fields that the entry prints. A style without titles gives no title."""
    text = " ".join(text.split())
    entry = text[:_LONGEST_PARSED]
    label = _LABEL.match(entry)
    plain = _LINK.sub("", entry[label.end() if label else 0 :]).strip()
    authors, end = read_byline(plain)
    date = _LEADING_DATE.match(plain, end)
    in_commas = plain[end : end + 1] == "," and not date
    title, source = _split_title(plain[date.end() if date else end :].lstrip(" .,:;–—"), in_commas)
    if not authors and not date and not source.strip(" ."):
        title = None
    locator = _locate(source)
    leading_year = date and (date[1] or date[2])
    url = _URL.search(entry)
    return Reference(
        text=text,
        authors=authors,
        title=title,
        year=int(leading_year) if leading_year else _year(source, locator) or _year(plain, locator),
        doi=find_doi(entry),
        arxiv=find_arxiv(entry),
        type=next((name for name, cue in _TYPES if cue.search(source)), "article-journal" if locator.volume else None),
        venue=_venue(source[: locator.start]),
        volume=locator.volume,
        issue=locator.issue,
        pages=locator.pages,
        url=url[0] if url and "doi.org" not in url[0] else None,
    )


def _split_title(text: str, in_commas: bool) -> tuple[str | None, str]:
    """The title at the start of the text, and what follows it."""
    if (quoted := _QUOTED.match(text)) and not _goes_on(text, quoted):
        return (quoted[1] or quoted[2]).strip(" ,."), text[quoted.end() :].lstrip(" ,.")
    if _NO_TITLE.match(text) or _is_bare_journal(text):
        return None, text
    stops = (found for found in _TITLE_END.finditer(text) if not _is_inside_title(text, found.start()))
    end = next((found.end() for found in stops), len(text))
    if in_commas:
        end = _comma_before_venue(text, end)
    title = re.split(rf",? \((?:[^()]{{0,80}}, )?{_YEAR}\)|, {_YEAR}[a-z]?\.?$|[,;] [Ii]n:? (?=Proc)", text[:end])[0]
    return title.strip(" ,.;") or None, text[len(title) :].lstrip(" ,.;")


def _goes_on(text: str, quoted: re.Match[str]) -> bool:
    """Whether the quotation is only the first words of the title."""
    return quoted[0][-2] not in ",." and bool(re.match(r" (?!in\b)[a-z]", text[quoted.end() :]))


def _is_inside_title(text: str, stop: int) -> bool:
    species = _SPECIES.search(text, max(0, stop - 5), stop + 3)
    if (species and species.end() == stop + 3) or _PART.match(text, stop):
        return True
    answer = _ANSWER.match(text, stop)
    return answer is not None and sum(word.islower() and len(word) > 3 for word in answer[0].split()) >= 2


def _comma_before_venue(text: str, end: int) -> int:
    """Commas inside a title are followed by lower case, or by a list that goes on in lower case."""
    for comma in _VENUE_AFTER_COMMA.finditer(text, 0, end):
        piece = text[comma.end() : end].partition(",")[0]
        if piece.startswith("in") or sum(word.islower() and len(word) > 4 for word in piece.split()) < 2:
            return comma.start()
    return end


def _is_bare_journal(text: str) -> bool:
    """Tell "Phys. Rev. B 12, 345" from "Deep Learning. Nature 521, 436"."""
    found = _BARE_JOURNAL.match(text)
    if not found:
        return False
    words = found[1].split()
    for index, word in enumerate(words[:-1]):
        if word.endswith((".", ".,")):
            return index == 0 or (index == 1 and (len(word) <= 6 or words[2].endswith((".", ","))))
        if word.endswith(","):
            return False
    return len(words) <= 6


def _locate(source: str) -> _Locator:
    found = next(filter(None, (pattern.search(source) for pattern in _LOCATORS)), None)
    lone = _LONE_PAGES.search(source)
    pages = (found and found["pages"]) or (lone and lone["pages"])
    pages = re.sub(r" ?[-–—−]+ ?", "-", pages) if pages else None
    if found:
        return _Locator(found.start(), found["volume"], found["issue"], pages)
    return _Locator(lone.start() if lone else len(source), pages=pages)


def _year(text: str, locator: _Locator) -> int | None:
    """A year in parentheses, else the last one: those before it are mostly part of a conference's name."""
    years = list(_ANY_YEAR.finditer(text))
    years = [year for year in years if year[1] != locator.pages] or years
    enclosed = [year for year in years if text[year.end() : year.end() + 1] == ")"]
    return int((enclosed or years)[-1][1]) if years else None


def _venue(text: str) -> str | None:
    text = re.sub(r"^[Ii]n:? (?:.{0,200}?(?:\([Ee]ds?\.?\)|\b[Ee]ds?\.|\beditors?)[,.:]? )?", "", text)
    end = _VENUE_END.search(text)
    venue = text[: end.start() if end else None].strip(" .,;:(")
    return venue if re.search(r"[^\W\d]{2}", venue) and not venue.lower().startswith("arxiv") else None
