"""BibTeX that compiles."""

import logging
import re
from collections.abc import Iterable, Iterator
from itertools import count

from bibtexparser.middlewares.names import split_multiple_persons_names

from citegist.export.citable import Citable
from citegist.export.details import details
from citegist.export.lines import one_line
from citegist.export.preamble import Preamble
from citegist.export.tex import contained, escaped, escaped_title, mended
from citegist.paper import Paper
from citegist.readers.bibtex.people import split_names
from citegist.readers.bibtex.values import MONTHS
from citegist.text.names import family_and_given

# Only the types that classic styles know.
_TYPES = {
    **dict.fromkeys(("article-journal", "article-magazine", "article-newspaper"), "article"),
    **dict.fromkeys(("chapter", "entry-encyclopedia", "entry-dictionary"), "incollection"),
    "paper-conference": "inproceedings",
    "book": "book",
    "thesis": "phdthesis",
    "report": "techreport",
}
_VENUE_FIELDS = {
    **dict.fromkeys(("inproceedings", "conference", "incollection", "inbook"), "booktitle"),
    **dict.fromkeys(("phdthesis", "mastersthesis", "thesis"), "school"),
    **dict.fromkeys(("techreport", "report"), "institution"),
    "article": "journal",
}
_OVERRULED = {"title": ("subtitle",), "year": ("date",), "venue": ("journaltitle", "journal", "booktitle")}
# What styles hand to LaTeX as text. Addresses, paths and private notes may hold any sign.
_PRINTED = re.compile(
    r"\w*title(?:addon)?|author|editor|translator|journal|series|publisher|address|location|institution|organization|"
    r"school|howpublished|note|addendum|edition|volume|number|issue|pages|chapter|type|month|year|key"
)
_NOT_IN_A_KEY = re.compile(r"[\s,{}\\#%\"=~\x00-\x1f\x7f-\x9f]+|\^(?=\^)")
_MONTH_NAMES = {name: short for short, name in MONTHS.items()}

log = logging.getLogger(__name__)


def write(entries: Iterable[Citable]) -> Iterator[str]:
    preamble = Preamble()
    taken: set[str] = set()
    for entry in entries:
        kind, fields = _entry(entry)
        lines = [f"% {entry.flag}"] if entry.flag else []
        lines.append(f"@{kind}{{{_free_key(entry.paper.id, taken)},")
        for name, value in fields.items():
            if _PRINTED.fullmatch(name):
                preamble.cover(value)
            month = name == "month" and _MONTH_NAMES.get(value)
            lines.append(f"  {name} = {month or '{' + value + '}'},")
        yield "\n".join(lines) + "\n}\n\n"
    yield preamble.text()


def _entry(entry: Citable) -> tuple[str, dict[str, str]]:
    paper, original = entry.paper, entry.paper.original
    if original and original.format == "bibtex":
        kind = original.type if re.fullmatch(r"(?!comment|preamble|string)[a-zA-Z]\w*", original.type, re.I) else "misc"
        fields = {_field_name(name): _kept(name, value) for name, value in original.fields.items()}
        fields = entry.updated(fields, _fields(paper, kind, paper.authors), _OVERRULED)
        # Classic styles know none of BibLaTeX's names.
        if "date" in fields and paper.year:
            fields.setdefault("year", str(paper.year))
        if journal := fields.get("journaltitle"):
            fields.setdefault("journal", journal)
    else:
        kind, more = _TYPES.get(paper.type or "", "misc"), details(paper, "bibtex")
        fields = {name: value for part in _fields(paper, kind, more.authors).values() for name, value in part.items()}
        fields |= {"editor": _people(more.editors)} | {name: escaped(value) for name, value in more.fields.items()}
        if kind in ("phdthesis", "techreport") and fields.get("publisher") == fields[_VENUE_FIELDS[kind]]:
            del fields["publisher"]
        if kind == "misc" and paper.arxiv and not paper.venue:
            fields["howpublished"] = escaped(f"arXiv:{paper.arxiv}")
        fields = {name: value for name, value in fields.items() if value}
    if paper.aliases:
        fields["ids"] = ", ".join(map(_key, paper.aliases))
    return kind, fields


def _fields(paper: Paper, kind: str, authors: tuple[str, ...]) -> dict[str, dict[str, str]]:
    """The BibTeX fields for each of the paper's."""
    return {
        "authors": {"author": _people(authors)},
        "title": {"title": escaped_title(paper.title or "")},
        "venue": {_VENUE_FIELDS.get(kind, "howpublished"): escaped(paper.venue or "")},
        "year": {"year": str(paper.year or "")},
        "volume": {"volume": escaped(paper.volume or "")},
        "issue": {"number": escaped(paper.issue or "")},
        "pages": {"pages": "--".join(map(escaped, re.split("[-–]+", paper.pages or "")))},
        "doi": {"doi": _verbatim(paper.doi)},
        "arxiv": {"eprint": _verbatim(paper.arxiv), "archiveprefix": "arXiv" if paper.arxiv else ""},
        "url": {"url": _verbatim(paper.url)},
        "keywords": {"keywords": escaped(("; " if "," in "".join(paper.keywords) else ", ").join(paper.keywords))},
        "abstract": {"abstract": escaped(" ".join(paper.abstract))},
    }


def _kept(name: str, value: str) -> str:
    value = contained(value)
    if name in ("author", "editor") and any(map(_stops_bibtex, split_multiple_persons_names(value))):
        return _people(split_names(value))
    return mended(value) if _PRINTED.fullmatch(name) else value


def _stops_bibtex(person: str) -> bool:
    return person.rstrip("~- ").endswith(",") or re.sub(r"\{[^{}]*\}", "", person).count(",") > 2


def _people(names: Iterable[str]) -> str:
    return " and ".join(filter(None, map(_person, names)))


def _person(name: str) -> str:
    family, given = (escaped(part.strip(", ")) for part in family_and_given(one_line(name).strip(", ")))
    if not given:
        return family and f"{{{family}}}"
    # BibTeX would cut an initial out of the middle of a character's bytes.
    given = re.sub(r"(?<![^\s.-])[^\x00-\x7f]", lambda initial: f"{{\\relax {initial[0]}}}", given)
    return ", ".join(f"{{{part}}}" if re.search(r"(?i),|\band\b|&|=|-$", part) else part for part in (family, given))


def _verbatim(address: str | None) -> str:
    return re.sub(r"[{}\\ ]", lambda sign: f"%{ord(sign[0]):02X}", one_line(address or ""))


def _field_name(name: str) -> str:
    return re.sub(r"[^\w:.+-]|^(?=\d|$)", "_", name, flags=re.A)


def _key(id: str) -> str:
    return _NOT_IN_A_KEY.sub("_", id) or "paper"


def _free_key(id: str, taken: set[str]) -> str:
    """BibTeX takes keys that differ only in case for one."""
    keys = (f"{_key(id)}-{number}" if number > 1 else _key(id) for number in count(1))
    key = next(key for key in keys if key.lower() not in taken)
    taken.add(key.lower())
    if key != id:
        log.warning("BibTeX cannot take the key %s, so it is %s there. `citegist edit --key` sets another.", id, key)
    return key
