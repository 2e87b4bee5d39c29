"""The citation keys that Better BibTeX kept in a database of its own, before Zotero 8 had a field for them."""

import json
import sqlite3
from pathlib import Path

from citegist.readers.zotero.snapshot import snapshot

FILE_NAME = "better-bibtex.sqlite"


def better_bibtex_keys(folder: Path) -> dict[tuple[int, str], str]:
    """Citation keys by library id and item key."""
    if not (folder / FILE_NAME).is_file():
        return {}
    with snapshot(folder / FILE_NAME) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        if "citationkey" in tables:
            rows = database.execute("SELECT libraryID, itemKey, citationKey FROM citationkey")
            return {(library, item): key for library, item, key in rows}
        return _keys_in_json(database) if "better-bibtex" in tables else {}


def _keys_in_json(database: sqlite3.Connection) -> dict[tuple[int, str], str]:
    """Its older versions kept them all in one JSON value."""
    rows = database.execute("SELECT data FROM `better-bibtex` WHERE name = 'better-bibtex.citekey'")
    entries = [entry for (data,) in rows for entry in json.loads(data).get("data", ())]
    return {(entry.get("libraryID"), entry.get("itemKey")): entry.get("citekey", "") for entry in entries}
