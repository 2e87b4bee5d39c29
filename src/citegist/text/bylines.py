"""The list of authors that opens a reference, in any of the usual styles."""

import re
from typing import NamedTuple

from citegist.text.names import CAPITAL, PARTICLE, family_first

_WORD = rf"(?:[dl]['’]|(?:al|el)-)?{CAPITAL}(?:[^\W\d_]|['’-](?=[^\W\d_])){{1,30}}+"
_FAMILY = rf"(?:{PARTICLE} ){{0,3}}{_WORD}(?: (?:{PARTICLE} ){{0,2}}{_WORD}){{0,2}}?"
_DOTTED = rf"(?:{CAPITAL}-(?={CAPITAL}))?{CAPITAL}[hu]?\.(?: ?-? ?{CAPITAL}\.|-[a-z]\.|-{CAPITAL}\b){{0,4}}"
_BARE = rf"{CAPITAL}(?:-?{CAPITAL}|-[a-z]| {CAPITAL}\b){{0,3}}\b"
_SUFFIX = r"(?:,? (?:Jr|Sr|II|III|IV|2nd|3rd)\b(?:\.(?=,| and | &))?)?"
_ENDS = rf"(?=[,;.:]| ?[(\[]| and (?:{CAPITAL}|{PARTICLE} |[dl]['’]|others)| et\.? al\b| &| \d{{4}}| [“\"‘]|$)"
_GIVEN = rf"(?:{_WORD}|{_DOTTED}|{CAPITAL}\b)"

_INVERTED = re.compile(rf"(?P<family>{_FAMILY}){_SUFFIX}, ?(?P<given>{_DOTTED}|{_BARE}{_ENDS}){_SUFFIX}")
_INVERTED_IN_FULL = re.compile(rf"(?P<family>{_FAMILY}), (?P<given>{_GIVEN}(?: {_GIVEN}){{0,2}})(?:{_ENDS}|(?<=\.))")
_VANCOUVER = re.compile(rf"(?P<family>{_FAMILY}) (?P<given>{_DOTTED}|{_BARE}{_SUFFIX}{_ENDS})")
_INITIALS_FIRST = re.compile(rf"(?P<given>{_DOTTED} ?|{_BARE} )(?P<family>{_FAMILY}){_SUFFIX}{_ENDS}")
_IN_FULL = re.compile(rf"(?P<name>(?:{_GIVEN} (?:{PARTICLE} ){{0,2}}){{1,4}}{_WORD}){_SUFFIX}{_ENDS}")
# How the first name is written, and how the others are.
_STYLES = (
    (_INVERTED, _INVERTED),
    (_INVERTED, _INITIALS_FIRST),
    (_VANCOUVER, _VANCOUVER),
    (_INITIALS_FIRST, _INITIALS_FIRST),
    (_IN_FULL, _IN_FULL),
    (_INVERTED_IN_FULL, _INVERTED_IN_FULL),
    (_INVERTED_IN_FULL, _IN_FULL),
)
_SEPARATOR = re.compile(r"(?P<last>[,;]? (?:and|AND|&) |,? ?(?:…|\. ?\. ?\.) ?(?:& )?)|[,;] ?")
_TAIL = re.compile(r"(?:[,;]? (?:et\.? al\b\.?|and others))?(?:,? \(?(?:[Ee]ds?\.|[Ee]ditors?\b)\)?|,? \([Ee]ds?\))?")
_FIRM_END = re.compile(r"\.|:|,? ?\(?\d{4}|, [“\"‘`]")
_DATE_NEXT = re.compile(r"[.,]? ?\(?\d{4}|\. [“\"]")
_YEAR_THEN_VOLUME = re.compile(r"\d{4}; ?\d")
_BEFORE_YEAR = re.compile(r"([^\d]{2,300}?)[.,]? \(?(?:1[6-9]|20)\d\d[a-z]?[).]")


class Byline(NamedTuple):
    """Names as "Family, Given", and where the rest of the reference starts."""

    authors: tuple[str, ...]
    end: int


def read_byline(text: str) -> Byline:
    """The authors at the start of a reference: the reading that explains most of it. May find none."""
    readings = [_read_style(text, first, others) for first, others in _STYLES]
    best = max(readings, key=lambda reading: reading.end)
    if readings[3].authors and best.end > readings[3].end and not _ends_firmly(text, best):
        best = readings[3]  # In "A. Smith, Deep Learning, 2016" the title only looks like a name.
    initials = readings[2] if _YEAR_THEN_VOLUME.search(text) and readings[2].authors else readings[0]
    is_as_many = len(initials.authors) == len(best.authors) and "." in text[initials.end - 1 : initials.end + 1]
    if is_as_many and not _DATE_NEXT.match(text, best.end):
        best = initials  # In "Kim, B. Heat and health" the title's first word only looks like a given name.
    before_year = _BEFORE_YEAR.match(text)
    if before_year and before_year.end(1) > best.end + 1 and _only_names(before_year[1], best):
        return Byline(best.authors or (before_year[1].strip(" .,"),), before_year.end(1))
    return best


def _read_style(text: str, first: re.Pattern[str], others: re.Pattern[str]) -> Byline:
    authors: list[str] = []
    end, is_last = 0, False
    found = first.match(text)
    while found:
        authors.append(_name(found))
        end = found.end()
        separator = _SEPARATOR.match(text, end)
        if not separator or (is_last and not separator["last"]):
            break
        is_last = bool(separator["last"])
        found = others.match(text, separator.end())
    tail = _TAIL.match(text, end)
    return Byline(tuple(authors), tail.end() if tail and authors else end)


def _name(found: re.Match[str]) -> str:
    if found.re is _IN_FULL:
        return family_first(found["name"])
    return f"{found['family']}, {found['given'].strip()}"


def _ends_firmly(text: str, byline: Byline) -> bool:
    return " and " in text[: byline.end] and bool(_FIRM_END.match(text, byline.end))


def _only_names(text: str, known: Byline) -> bool:
    """Whether the text before a year is an organisation, or a list of names that no style quite fits."""
    rest = text[known.end :]
    if known.authors and not re.match(r"[,;]| and | &", rest):
        return False
    if re.search(r"[^\W\d_]{3}[.?:] |[“\"]", rest):
        return False
    words = rest.replace(",", " ").split()
    if not known.authors:
        return len(words) <= 4 or sum(word.islower() for word in words) <= len(words) / 3
    return bool(re.search(r" (?:and|&) (?:\S+ ){1,3}\S+$", rest)) and sum(map(str.islower, words)) <= 2
