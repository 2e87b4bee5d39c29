"""The user's word on papers, kept apart from the records so that it outlives a re-import."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from uuid import uuid4

from citegist.arguments import absolute, is_on_disk
from citegist.errors import InvalidArgument, UnknownPaper
from citegist.graph.naming import Origin
from citegist.graph.update import update_graph
from citegist.paper import Paper
from citegist.readers.fields import page_range
from citegist.store.database import Database
from citegist.store.papers import find_node, node_of
from citegist.store.records import (
    CATALOGUE,
    REMOVED,
    WORK,
    Encoded,
    Record,
    correct,
    load_records,
    put_record,
    records_of,
)
from citegist.text.identifiers import find_doi
from citegist.text.names import family_first

_KEY = re.compile(r"[^\s,{}()\\#%\"'=~\x00-\x1f]+")


def remove(database: Database, names: Collection[str]) -> None:
    """Each name is a paper's id, or a file that was added."""
    records = sorted({record for name in names for record in _records_named(database, name)})
    with database.writing():
        correct(database, records, REMOVED, True)
        update_graph(database, deleted=records)


def merge(database: Database, nodes: Collection[int]) -> None:
    if len(set(nodes)) < 2:
        raise InvalidArgument("Name at least two different papers to merge.")
    with database.writing():
        records = records_of(database, nodes)
        correct(database, records, WORK, uuid4().hex)
        update_graph(database, records)


def split(database: Database, node: int, parts: Sequence[str]) -> list[int]:
    """Take out the records named by key or file, or else part them all. Returns the nodes that result."""
    with database.writing():
        records = list(load_records(database, records_of(database, [node])).values())
        groups = _taken_out(database, records, parts) if parts else _all_apart(records)
        if len(groups) < 2:
            raise InvalidArgument("That would leave the paper as it is. `citegist show` lists its sources.")
        for group in groups:
            correct(database, [record.id for record in group], WORK, uuid4().hex)
        update_graph(database, [record.id for record in records])
        return sorted(min(record.id for record in group) for group in groups)


def checked(
    title: str | None,
    authors: Sequence[str] | None,
    year: int | None,
    doi: str | None,
    pages: str | None,
    **plain: str | None,
) -> dict[str, object]:
    """The fields that were given, in their stored form."""
    if title is not None and not title.strip():
        raise InvalidArgument("A title cannot be empty.")
    if year is not None and not 0 < year < 10_000:
        raise InvalidArgument(f"{year} is not a year.")
    if doi is not None and not find_doi(doi):
        raise InvalidArgument(f"{doi!r} is not a DOI, which looks like 10.1234/abcd.")
    names = None if authors is None else [family_first(name) for name in authors]
    given = {
        "title": title,
        "authors": names,
        "year": year,
        "doi": find_doi(doi),
        "pages": pages and page_range(pages),
        **plain,
    }
    return {name: value for name, value in given.items() if value is not None}


def edit(database: Database, node: int, key: str | None, fields: Mapping[str, object]) -> None:
    if key is None and not fields:
        raise InvalidArgument("Say what to change, such as --title or --key.")
    with database.writing():
        records = records_of(database, [node])
        for name, value in fields.items():
            correct(database, records, name, value)
        if key is not None:
            _choose_key(database, node, records, key)
        update_graph(database, records)


def describe(database: Database, node: int, address: str, description: Paper) -> None:
    """Keep a catalogue's record of a paper. It fills only what the user's own records lack, and leaves with them."""
    with database.writing():
        own = [r.id for r in load_records(database, records_of(database, [node])).values() if r.format != CATALOGUE]
        # Two papers that the catalogue takes for one are still the user's to merge.
        path = f"{address}#{node}"
        database.rows("INSERT OR IGNORE INTO files (path, format, attached) VALUES (?, ?, TRUE)", path, CATALOGUE)
        file = database.value("SELECT id FROM files WHERE path = ?", path)
        record = put_record(database, file, "", Encoded.of(description))
        correct(database, own, CATALOGUE, path)
        update_graph(database, [*own, record])


def _records_named(database: Database, name: str) -> list[int]:
    if find_node(database, name) is None and is_on_disk(name):
        sql = "SELECT records.id FROM records JOIN files ON files.id = file WHERE path = ?"
        if rows := database.rows(sql, str(absolute(name))):
            return [record for (record,) in rows]
        raise UnknownPaper(f"No paper in the library came from {name}.")
    return records_of(database, [node_of(database, name)])


def _choose_key(database: Database, node: int, records: list[int], key: str) -> None:
    if not _KEY.fullmatch(key):
        raise InvalidArgument(f"{key!r} cannot be a citation key: leave out spaces, commas, brackets and quotes.")
    if find_node(database, key) not in (None, node):
        raise InvalidArgument(f"The key {key} names another paper. If they are one work, use `citegist merge`.")
    database.rows("DELETE FROM names WHERE name = ?", key)
    database.rows_in(
        f"UPDATE names SET origin = {Origin.GENERATED} WHERE origin = {Origin.CHOSEN} AND record IN ?", records
    )
    database.rows_in(
        """DELETE FROM corrections
        WHERE field = 'id' AND (file, entry) IN (SELECT file, entry FROM records WHERE id IN ?)""",
        records,
    )
    correct(database, records[:1], "id", key)


def _all_apart(records: list[Record]) -> list[list[Record]]:
    """An entry keeps its own attachments, unless they are all that there is to part it from."""
    owners = {path: record.id for record in reversed(records) for path in record.attachments}
    groups: dict[int, list[Record]] = {}
    for record in records:
        groups.setdefault(owners.get(record.path, record.id), []).append(record)
    if len(groups) > 1:
        return list(groups.values())
    return _two(records, {record.id for record in records if record.format == "pdf"})


def _taken_out(database: Database, records: list[Record], parts: Sequence[str]) -> list[list[Record]]:
    taken = set()
    for part in parts:
        holder = database.value("SELECT record FROM names WHERE name = ?", part)
        file = str(absolute(part))
        named = [
            record for record in records if record.id == holder or part == Path(record.path).name or file == record.path
        ]
        if not named:
            raise InvalidArgument(f"{part} is no key or file of that paper. `citegist show` lists its sources.")
        attached = {path for record in named for path in record.attachments}
        taken |= {record.id for record in records if record in named or record.path in attached}
    return _two(records, taken)


def _two(records: list[Record], taken: set[int]) -> list[list[Record]]:
    groups = ([record for record in records if (record.id in taken) == side] for side in (False, True))
    return [group for group in groups if group]
