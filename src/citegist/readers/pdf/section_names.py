"""The names that papers give their sections, compared as bare lower-case letters."""

import re
from functools import lru_cache

from citegist.text.names import squash

_NUMBER = re.compile(r"\W*(?:(?:chapter\s)?\d[\d.]*|[IVX]+\.|[IVX]+(?=\s)|[A-Z](?:\.[\d.]*)?(?=\s\w\w))?", re.I)

REFERENCES = re.compile(
    r"(?:(?:notesand|supplementa(?:ry|l)|methods|selected|additional|listof|cited|bibliographical)?references?"
    r"(?:andnotes|cited|list|andrecommendedreading|bibliographiques)?|(?:select(?:ed)?)?bibliogra(?:phy|phie|fia)|"
    r"(?:literature|works)cited|literatur(?:verzeichnis)?|referencias)(?<!^reference)"
)
INTRODUCTION = re.compile(r"introduction|background|main|(?:general)?introductionand\w+")
MAIN_SECTION = re.compile(
    r"abstract|introduction|background|relatedwork|(?:materials?and)?methods|results(?:anddiscussion)?|discussion|"
    r"conclusions?|experimentalsection|appendix|appendices"
)
# Sections that say nothing of the research.
BACK_MATTER = re.compile(
    r"acknowledge?ments?(?:and\w+)?|funding(?:information|sources?|statement)?|financial(?:support|disclosure)|"
    r"(?:credit)?authors?(?:hip)?s?(?:contributions?|statement|information|details|biograph\w+)(?:statement)?|"
    r"(?:declarations?of)?(?:competing|conflicts?of|conflicting)(?:financial)?interests?(?:statement|disclosures?)?|"
    r"declarations?(?:ofinterests?)?|disclosures?(?:statement)?|(?:data|code)(?:andcode)?(?:availability|accessibility)"
    r"(?:statement)?|availabilityof(?:supporting)?data\w*|ethicsapprovalandconsent\w+|consent(?:for|to)\w+|"
    r"compliancewithethicalstandards|(?:institutionalreviewboard|informedconsent)statement|publishersnote|openaccess|"
    r"orcid(?:ids?)?|additionalinformation|(?:listof)?abbreviations|(?:tableof)?contents|listof(?:figures|tables)|"
    r"keywords|articleinfo|correspondence|affiliations|authoraffiliations|footnotes|endnotes|biograph(?:y|ies)|"
    r"abouttheauthors?|ccsconcepts|acmreferenceformat|dedication|figure(?:legends|captions)|contributors"
)


@lru_cache(maxsize=2048)
def bare_name(heading: str) -> str:
    """Turn "2.1 Related Work" into "relatedwork"."""
    number = _NUMBER.match(heading)
    return squash(heading[number.end() if number else 0 :]) or squash(heading)
