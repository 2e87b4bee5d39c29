"""Bibliography entries as BibTeX and Biber print them: `\\bibitem` lists and biblatex's .bbl files."""

import re
from collections.abc import Iterator
from dataclasses import replace

from citegist.drafts.latex.source import Cursor, Source
from citegist.drafts.model import DefinedKey
from citegist.paper import Reference
from citegist.text.identifiers import find_arxiv, find_doi, find_year
from citegist.text.tex import tex_to_text

_ENTRY = re.compile(r"\\entry\{([^{}]+)\}\{\w*\}")
_PART = re.compile(r"\\(field|name)\{(\w+)\}|\\verb\{(\w+)\}\s*\\verb (\S+)")
_NAME_PART = re.compile(r"\b(family|given|prefix)=")
_DELIMITER = re.compile(r"\\bibnamedelim[a-z]\s*")
_NATBIB_LABEL = re.compile(r"([^()]+?)(?: et al\.?| and [^()]+| & [^()]+)?,? ?\((\d{4})")


def printed_reference(key: str, label: str, blocks: list[str], source: str) -> Reference:
    """An item's fields. `blocks` is its text, cut at each `\\newblock`; `source` still has its links and tags."""
    text = " ".join(filter(None, blocks))
    # Its patterns are slow to compile, and most drafts print no references.
    from citegist.text.references import parse_reference

    parsed = parse_reference(text)
    tagged = {name: _tagged(source, name) for name in ("title", "year")}
    title = tagged["title"] or parsed.title
    # Where the style marks the title off, a full stop inside it is not its end.
    if not tagged["title"] and len(blocks) > 2 and blocks[1] and (not title or title in blocks[1]):
        title = re.sub(r",? \(?\d{4}[a-z]?\)?$", "", blocks[1].rstrip(" .,")).strip('“”",') if title else title
    named = _NATBIB_LABEL.match(label)
    return replace(
        parsed,
        key=key,
        title=title,
        authors=parsed.authors or ((named[1],) if named else ()),
        year=int(named[2]) if named else find_year(tagged["year"]) or parsed.year,
        doi=parsed.doi or find_doi(source.replace("\\_", "_")),
        arxiv=parsed.arxiv or (find_arxiv(source) if "arxiv" in source.lower() else None),
    )


def _tagged(source: str, name: str) -> str | None:
    found = re.search(rf"\\bibinfo\s*\{{{name}\}}|\\showarticle{name}", source)
    return tex_to_text(Cursor(Source(source, ()), found.end()).word()).rstrip(".") or None if found else None


def biblatex_entries(text: str) -> Iterator[DefinedKey]:
    entries = list(_ENTRY.finditer(text))
    for entry, end in zip(entries, [*(entry.start() for entry in entries[1:]), len(text)], strict=False):
        yield DefinedKey(entry[1], entry.start(), _biblatex_reference(entry[1], text[entry.end() : end]))


def _biblatex_reference(key: str, text: str) -> Reference:
    source = Source(_DELIMITER.sub(" ", text).replace("\\bibrangedash ", "-"), ())
    fields: dict[str, str] = {}
    people: dict[str, tuple[str, ...]] = {}
    for part in _PART.finditer(source.text):
        cursor = Cursor(source, part.end())
        if part[1] == "field":
            fields[part[2]] = tex_to_text(cursor.word())
        elif part[1] == "name":
            cursor.argument()
            cursor.argument()
            people[part[2]] = tuple(_people(cursor.word()))
        else:
            fields[part[3]] = part[4]
    return Reference(
        key=key,
        title=fields.get("title"),
        authors=people.get("author") or people.get("editor", ()),
        year=find_year(fields.get("year")),
        doi=find_doi(fields.get("doi")),
        arxiv=find_arxiv(f"{fields.get('eprinttype', '')}:{fields.get('eprint', '')}"),
        venue=fields.get("journaltitle") or fields.get("booktitle"),
        volume=fields.get("volume"),
        issue=fields.get("number"),
        pages=fields.get("pages"),
        url=fields.get("url"),
    )


def _people(names: str) -> Iterator[str]:
    for person in re.split(r"(?=\bfamily=)", names)[1:]:
        source = Source(person, ())
        parts = {part[1]: tex_to_text(Cursor(source, part.end()).word()) for part in _NAME_PART.finditer(person)}
        family = f"{parts.get('prefix', '')} {parts['family']}".strip()
        yield f"{family}, {parts['given']}" if parts.get("given") else family
