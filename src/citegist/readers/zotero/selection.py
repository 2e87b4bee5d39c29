"""Choosing items by collection and by tag."""

import sqlite3
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches

from citegist.errors import UnreadableFile
from citegist.readers.zotero.items import Item

_MOST_LISTED = 30


def select(
    database: sqlite3.Connection, items: Mapping[int, Item], collections: Collection[str], tags: Collection[str]
) -> list[Item]:
    """The items in any of the collections that have any of the tags. Case makes no difference."""
    chosen = set(items)
    if collections:
        chosen &= _in_collections(database, collections)
    if tags:
        chosen &= _with_tags(items, tags)
    return [item for item_id, item in items.items() if item_id in chosen]


def _with_tags(items: Mapping[int, Item], tags: Collection[str]) -> set[int]:
    existing = {tag for item in items.values() for tag in item.tags}
    folded = {tag.casefold() for tag in existing}
    if unknown := [tag for tag in tags if tag.casefold() not in folded]:
        raise _unknown("tag", unknown[0], existing)
    wanted = {tag.casefold() for tag in tags}
    return {item_id for item_id, item in items.items() if any(tag.casefold() in wanted for tag in item.tags)}


def _in_collections(database: sqlite3.Connection, names: Collection[str]) -> set[int]:
    """A name is a collection's own, or a path such as "Thesis/Methods". Subcollections count."""
    paths = _collection_paths(database)
    chosen: set[int] = set()
    for name in names:
        found = {collection for collection, path in paths.items() if _passes_through(path, name)}
        if not found:
            raise _unknown("collection", name, map("/".join, paths.values()))
        chosen |= found
    members = database.execute("SELECT collectionID, itemID FROM collectionItems")
    return {item_id for collection, item_id in members if collection in chosen}


def _passes_through(path: tuple[str, ...], name: str) -> bool:
    stretches = ("/".join(path[start:end]) for end in range(1, len(path) + 1) for start in range(end))
    return name.strip().casefold() in map(str.casefold, stretches)


def _collection_paths(database: sqlite3.Connection) -> dict[int, tuple[str, ...]]:
    """The names from the top down to each collection, leaving out those in the trash or under one that is."""
    rows = database.execute("SELECT collectionID, collectionName, parentCollectionID FROM collections").fetchall()
    has_trash = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'deletedCollections'").fetchone()
    trashed = (
        {row[0] for row in database.execute("SELECT collectionID FROM deletedCollections")} if has_trash else set()
    )
    paths: dict[int, tuple[str, ...]] = {}
    level: dict[int | None, tuple[str, ...]] = {None: ()}
    while level:
        children = {own: (*level[parent], name) for own, name, parent in rows if parent in level and own not in trashed}
        paths |= children
        level = children
    return paths


def _unknown(kind: str, name: str, existing: Iterable[str]) -> UnreadableFile:
    names = sorted(set(existing), key=str.casefold)
    listed = names if len(names) <= _MOST_LISTED else get_close_matches(name, names, _MOST_LISTED, cutoff=0)
    more = f" and {len(names) - len(listed)} more" if len(names) > len(listed) else ""
    choices = f"its {kind}s are {', '.join(map(repr, listed))}{more}" if names else f"it has no {kind}s"
    return UnreadableFile(f"has no {kind} named {name!r}; {choices}")
