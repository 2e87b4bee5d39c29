"""The YAML block of a Markdown file, or of a project's settings."""

import re

import yaml

from citegist.drafts.model import Draft
from citegist.paper import Reference
from citegist.text.identifiers import find_doi, find_year
from citegist.text.names import family_first
from citegist.text.tex import tex_to_text

_FIELD_START = re.compile(r"^(?=[\w-]+:)", re.M)
_NOTES = re.compile(r"\^\[[^\]]*\]|\^[^^]*\^|\[\^[^\]]*\]|<[^<>]*>|\\thanks\{[^}]*\}|\$\^[^$]*\$|[*†‡]")
_LONGEST = 200_000


def read_fields(text: str) -> dict[str, tuple[yaml.Node, int]]:
    """Each top-level field, and the offset that its marks count from. A half-typed field costs only itself."""
    fields: dict[str, tuple[yaml.Node, int]] = {}
    starts = [found.start() for found in _FIELD_START.finditer(text, 0, _LONGEST)]
    for start, end in zip(starts, [*starts[1:], min(len(text), _LONGEST)], strict=False):
        name, _, rest = text[start:end].partition(":")
        try:
            node = yaml.compose(text[start:end].replace("\t", " "), yaml.BaseLoader)
        except (yaml.YAMLError, RecursionError):
            node = None
        if isinstance(node, yaml.MappingNode):
            fields[name] = node.value[0][1], start
        elif name == "title":  # A colon in a title without quotes is the usual slip.
            fields[name] = yaml.ScalarNode("", rest.strip()), start
    return fields


def child(node: yaml.Node | None, *names: str) -> yaml.Node | None:
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    return next((value for name in names for key, value in pairs if key.value == name), None)


def items(node: yaml.Node | None) -> list[yaml.Node]:
    return node.value if isinstance(node, yaml.SequenceNode) else [node] if node else []


def scalar(node: yaml.Node | None) -> str:
    return " ".join(node.value.split()) if isinstance(node, yaml.ScalarNode) else ""


def describe(draft: Draft, fields: dict[str, yaml.Node]) -> None:
    """Fill in what needs no Markdown parsing: people, date, keywords and bibliographies."""
    people = items(fields.get("author") or fields.get("authors") or fields.get("author_info"))
    draft.authors = [name for person in people for name in _names(person)]
    draft.year = find_year(scalar(fields.get("date")))
    draft.doi = find_doi(scalar(fields.get("doi") or child(fields.get("citation"), "doi")))
    words = map(scalar, items(fields.get("keywords") or fields.get("tags")))
    draft.keywords = [word.strip() for listed in words for word in re.split("[,;]", listed) if word.strip()]
    draft.bibliographies = [name for name in map(scalar, items(fields.get("bibliography"))) if name]


def _names(person: yaml.Node) -> list[str]:
    name = child(person, "name") or person
    if family := scalar(child(name, "family", "surname")):
        return [f"{family}, {scalar(child(name, 'given', 'given-names', 'firstname'))}".strip(", ")]
    text = tex_to_text(_NOTES.sub("", scalar(child(name, "literal") or name)))
    pieces = [piece.strip() for piece in re.split(r",? and | & |[;,]", text) if piece.strip()]
    if text.count(",") == 1 and len(pieces) == 2 and any(" " not in piece for piece in pieces):
        return [text]
    return [family_first(piece) for piece in pieces]


def listed_work(item: yaml.Node, key: str = "") -> Reference | None:
    """An entry of a YAML or JSON bibliography, as CSL has it or, given its key, as Typst's Hayagriva does."""
    key = key or scalar(child(item, "id"))
    if not key or not isinstance(item, yaml.MappingNode):
        return None
    title, date, url = child(item, "title"), child(item, "issued", "date"), child(item, "URL", "url")
    for _ in range(4):  # issued: {date-parts: [[2019, 5]]}, or issued: [{year: 2019}]
        date = next(iter(items(child(date, "date-parts", "year", "raw", "literal") or date)), None)
    people = items(child(item, "author", "editor"))
    return Reference(
        key=key,
        title=tex_to_text(re.sub(r"</?\w+[^<>]*>", "", scalar(child(title, "value") or title))) or None,
        authors=tuple(name for person in people for name in ([scalar(person)] if scalar(person) else _names(person))),
        year=find_year(scalar(date)),
        doi=find_doi(scalar(child(item, "DOI", "doi") or child(child(item, "serial-number"), "doi"))),
        venue=scalar(child(item, "container-title") or child(child(item, "parent"), "title")) or None,
        url=scalar(child(url, "value") or url) or None,
    )
