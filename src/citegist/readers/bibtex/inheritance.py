"""The fields that an entry takes from others through `crossref` and `xdata`."""

from collections.abc import Mapping

from citegist.readers.bibtex.records import Record

# These identify or describe the parent alone. A volume's DOI on its chapters would make them all one paper.
_PARENTS_OWN = frozenset(
    {"doi", "url", "eprint", "arxivid", "ids", "key", "label", "abstract", "keywords", "file", "pdf", "local-url"}
    | {"bdsk-file-1", "shorttitle", "sorttitle", "sortkey", "shorthand", "options", "related"}
)
_TITLES = frozenset({"title", "subtitle", "titleaddon"})
_DATES = frozenset({"date", "year"})


def standalone_fields(record: Record, by_key: Mapping[str, Record], seen: tuple[str, ...] = ()) -> dict[str, str]:
    """The record's fields and those it inherits, without the links, so that it needs no other entry."""
    if "crossref" not in record.fields and "xdata" not in record.fields:
        return record.fields
    fields = dict(record.fields)
    seen = (*seen, record.key.lower())
    links = [*fields.pop("xdata", "").split(","), fields.pop("crossref", "")]
    for key in (link.strip().lower() for link in links):
        if not key or key in seen or key not in by_key:
            continue
        parent = by_key[key]
        inherited = standalone_fields(parent, by_key, seen)
        if parent.type != "xdata":
            inherited = _as_container(inherited, parent.type, record.type)
        has_date = not _DATES.isdisjoint(fields)
        fields |= {
            name: value for name, value in inherited.items() if name not in fields and not (has_date and name in _DATES)
        }
    return fields


def _as_container(fields: Mapping[str, str], parent_type: str, child_type: str) -> dict[str, str]:
    """A parent's title is its child's book title, main title or journal, unless both are of one type."""
    shared = {name: value for name, value in fields.items() if name not in _PARENTS_OWN}
    if parent_type == child_type:
        return shared
    prefix = "main" if parent_type.startswith("mv") else "journal" if parent_type == "periodical" else "book"
    # Classic BibTeX gives an @inbook the title of its book, and names the part by chapter or pages.
    kept = shared.keys() if child_type == "inbook" else shared.keys() - _TITLES
    renamed = {prefix + name: value for name, value in shared.items() if name in _TITLES}
    return renamed | {name: value for name, value in shared.items() if name in kept}
