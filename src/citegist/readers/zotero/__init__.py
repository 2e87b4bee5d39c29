"""A Zotero data folder, given by its zotero.sqlite. Zotero may be running; nothing in the folder is written to."""

import sqlite3
from collections.abc import Collection, Iterator
from pathlib import Path

from citegist.errors import NotAPaper, UnreadableFile
from citegist.paper import Paper
from citegist.readers.entry import Entry, Problem
from citegist.readers.zotero import keys
from citegist.readers.zotero.items import Item, load_items
from citegist.readers.zotero.papers import to_paper
from citegist.readers.zotero.selection import select
from citegist.readers.zotero.snapshot import logs_of, snapshot

VERSION = 1


def read(path: Path, collections: Collection[str] = (), tags: Collection[str] = ()) -> Iterator[Entry | Problem]:
    """The items of the user's own and group libraries that are in any of the collections and have any of the tags."""
    items = _chosen_items(path, collections, tags)
    try:
        better_keys = keys.better_bibtex_keys(path.parent)
    except (sqlite3.Error, ValueError, UnreadableFile) as error:
        better_keys = {}
        yield Problem(f"the citation keys in {keys.FILE_NAME} cannot be read ({error})")
    for item in items:
        # The title of a PDF with no parent item is only its file name.
        paper = Paper() if item.type == "attachment" else to_paper(item, better_keys.get((item.library, item.key), ""))
        yield Entry(paper, tuple(item.pdfs), entry_id=item.key)


def parts(path: Path) -> tuple[Path, ...]:
    """The other files whose change, arrival or removal means that the library must be read again. Not all exist."""
    better_bibtex = path.with_name(keys.FILE_NAME)
    return (*logs_of(path), better_bibtex, *logs_of(better_bibtex))


def _chosen_items(path: Path, collections: Collection[str], tags: Collection[str]) -> list[Item]:
    try:
        with snapshot(path) as database:
            if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'itemDataValues'").fetchone():
                raise NotAPaper("is not a Zotero database")
            return select(database, load_items(database, path.absolute().parent), collections, tags)
    except sqlite3.OperationalError as error:
        raise UnreadableFile(f"is from a version of Zotero that citegist does not know ({error})") from error
    except sqlite3.Error as error:
        raise UnreadableFile(f"is damaged, or not a Zotero database ({error})") from error
