"""Builds Zotero data folders for tests, with the tables and columns that Zotero's own schema has for what we read.

with ZoteroMaker(folder, running=True) as zotero:
    item = zotero.item(title="Tides", authors=["Lee, Ana"], citationKey="lee2020")
    zotero.attach(item, pdf)
    ...  # zotero.path is locked here, and the rows are only in its write-ahead log
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

OWN, GROUP, FEED = 1, 2, 3

_SCHEMA = """
CREATE TABLE libraries (libraryID INTEGER PRIMARY KEY, type TEXT);
INSERT INTO libraries VALUES (1, 'user'), (2, 'group'), (3, 'feed');
CREATE TABLE itemTypesCombined (itemTypeID INTEGER PRIMARY KEY, typeName TEXT UNIQUE);
CREATE TABLE fieldsCombined (fieldID INTEGER PRIMARY KEY, fieldName TEXT UNIQUE);
CREATE TABLE baseFieldMappingsCombined (itemTypeID INT, baseFieldID INT, fieldID INT);
CREATE TABLE creatorTypes (creatorTypeID INTEGER PRIMARY KEY, creatorType TEXT UNIQUE);
CREATE TABLE itemTypeCreatorTypes (itemTypeID INT, creatorTypeID INT, primaryField INT);
CREATE TABLE items (itemID INTEGER PRIMARY KEY, itemTypeID INT, libraryID INT, key TEXT);
CREATE TABLE itemDataValues (valueID INTEGER PRIMARY KEY, value UNIQUE);
CREATE TABLE itemData (itemID INT, fieldID INT, valueID, PRIMARY KEY (itemID, fieldID));
CREATE TABLE creators (creatorID INTEGER PRIMARY KEY, firstName TEXT, lastName TEXT, fieldMode INT);
CREATE TABLE itemCreators (itemID INT, creatorID INT, creatorTypeID INT, orderIndex INT);
CREATE TABLE itemAttachments (itemID INTEGER PRIMARY KEY, parentItemID INT, linkMode INT, contentType TEXT, path TEXT);
CREATE TABLE tags (tagID INTEGER PRIMARY KEY, name TEXT UNIQUE);
CREATE TABLE itemTags (itemID INT, tagID INT, type INT);
CREATE TABLE collections (collectionID INTEGER PRIMARY KEY, collectionName TEXT, parentCollectionID INT, libraryID INT);
CREATE TABLE collectionItems (collectionID INT, itemID INT);
CREATE TABLE deletedItems (itemID INTEGER PRIMARY KEY);
CREATE TABLE deletedCollections (collectionID INTEGER PRIMARY KEY);
"""
_BASE_FIELDS = (
    ("bookSection", "publicationTitle", "bookTitle"),
    ("conferencePaper", "publicationTitle", "proceedingsTitle"),
    ("thesis", "publisher", "university"),
    ("preprint", "publisher", "repository"),
    ("preprint", "number", "archiveID"),
    ("case", "title", "caseName"),
)


class ZoteroMaker:
    """With `running`, the database is held as Zotero 10 holds it until the maker is closed. Reopens an existing one."""

    def __init__(self, folder: Path, running: bool = False):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.path = folder, folder / "zotero.sqlite"
        is_new = not self.path.exists()
        self._database = sqlite3.connect(self.path, isolation_level=None)
        self._database.execute("PRAGMA synchronous = OFF")
        if is_new:
            self._create()
        if running:
            self._database.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0;"
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._database.close()

    def item(self, type="journalArticle", *, authors=(), creators=(), tags=(), collections=(), library=OWN, **fields):
        """Returns the item's id. `fields` have Zotero's names; `creators` are (role, "Family, Given") pairs."""
        self._database.execute("BEGIN")
        item = self._insert("items", None, self._named("itemTypesCombined", "typeName", type), library, None)
        self._database.execute("UPDATE items SET key = ? WHERE itemID = ?", (self.key(item), item))
        self.edit(item, **fields)
        for order, (role, name) in enumerate([*(("author", name) for name in authors), *creators]):
            family, _, given = name.partition(", ")
            creator = self._insert("creators", None, given, family, int(not given))
            self._insert("itemCreators", item, creator, self._named("creatorTypes", "creatorType", role), order)
        for tag in tags:
            self._insert("itemTags", item, self._named("tags", "name", tag), 0)
        for collection in collections:
            self._insert("collectionItems", collection, item)
        self._database.execute("COMMIT")
        return item

    def edit(self, item, **fields):
        for name, value in fields.items():
            if name == "date" and str(value).isdigit():
                value = f"{value}-00-00 {value}"
            field = self._named("fieldsCombined", "fieldName", name)
            self._insert("itemData", item, field, self._named("itemDataValues", "value", value))

    @staticmethod
    def key(item):
        return f"K{item:07}"

    def attach(self, parent, file: Path, content_type="application/pdf"):
        """Copies the file into storage. With no parent it stands alone."""
        item = self.item("attachment", title=file.name)
        self._insert("itemAttachments", item, parent, 0, content_type, f"storage:{file.name}")
        (self.folder / "storage" / self.key(item)).mkdir(parents=True)
        shutil.copyfile(file, self.folder / "storage" / self.key(item) / file.name)
        return item

    def link(self, parent, path):
        """A linked file: an absolute path, or one that starts with "attachments:"."""
        return self._insert("itemAttachments", self.item("attachment"), parent, 2, "application/pdf", str(path))

    def collection(self, name, parent=None):
        return self._insert("collections", None, name, parent, OWN)

    def trash(self, item):
        self._insert("deletedItems", item)

    def trash_collection(self, collection):
        self._insert("deletedCollections", collection)

    def better_bibtex_key(self, item, citation_key, library=OWN):
        with closing(sqlite3.connect(self.folder / "better-bibtex.sqlite", isolation_level=None)) as database:
            database.execute("CREATE TABLE IF NOT EXISTS citationkey (itemID, itemKey, libraryID, citationKey, pinned)")
            row = (item, self.key(item), library, citation_key)
            database.execute("INSERT INTO citationkey VALUES (?, ?, ?, ?, 0)", row)

    def _create(self):
        self._database.executescript(_SCHEMA)
        for item_type, *names in _BASE_FIELDS:
            fields = (self._named("fieldsCombined", "fieldName", name) for name in names)
            self._insert("baseFieldMappingsCombined", self._named("itemTypesCombined", "typeName", item_type), *fields)
        software = self._named("itemTypesCombined", "typeName", "computerProgram")
        self._insert("itemTypeCreatorTypes", software, self._named("creatorTypes", "creatorType", "programmer"), 1)

    def _named(self, table, column, name):
        found = self._database.execute(f"SELECT rowid FROM {table} WHERE {column} = ?", (name,)).fetchone()
        return found[0] if found else self._insert(table, None, name)

    def _insert(self, table, *values):
        return self._database.execute(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(values))})", values).lastrowid
