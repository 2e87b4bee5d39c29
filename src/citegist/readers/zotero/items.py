"""The items of a Zotero database. Types and fields are looked up by name, as their ids differ between libraries."""

import sqlite3
from dataclasses import dataclass, field
from pathlib import Path

from citegist.readers.fields import person

_LIVE_ITEMS = """
    SELECT itemID, key, libraryID, typeName FROM items JOIN itemTypesCombined USING (itemTypeID)
    JOIN libraries USING (libraryID)
    WHERE libraries.type != 'feed' AND typeName NOT IN ('note', 'annotation')
    AND itemID NOT IN (SELECT itemID FROM deletedItems) ORDER BY itemID"""
_FIELDS = """
    SELECT itemID, own.fieldName, coalesce(base.fieldName, own.fieldName), value FROM itemData
    JOIN items USING (itemID) JOIN itemDataValues USING (valueID) JOIN fieldsCombined own USING (fieldID)
    LEFT JOIN baseFieldMappingsCombined mapping
        ON mapping.itemTypeID = items.itemTypeID AND mapping.fieldID = itemData.fieldID
    LEFT JOIN fieldsCombined base ON base.fieldID = mapping.baseFieldID"""
_CREATORS = """
    SELECT itemID, creatorType, coalesce(primaryField, 0), lastName, firstName FROM itemCreators
    JOIN items USING (itemID) JOIN creators USING (creatorID) JOIN creatorTypes USING (creatorTypeID)
    LEFT JOIN itemTypeCreatorTypes USING (itemTypeID, creatorTypeID) ORDER BY itemID, orderIndex"""
_TAGS = "SELECT itemID, name FROM itemTags JOIN tags USING (tagID) ORDER BY name"
_PDFS = """
    SELECT itemID, parentItemID, path FROM itemAttachments
    WHERE path != '' AND (contentType = 'application/pdf' OR path LIKE '%.pdf') ORDER BY itemID"""


@dataclass
class Item:
    """`fields` has Zotero's own names; `common` the general ones, such as publicationTitle for a bookTitle."""

    key: str
    library: int
    type: str
    fields: dict[str, str] = field(default_factory=dict)
    common: dict[str, str] = field(default_factory=dict)
    creators: dict[str, list[str]] = field(default_factory=dict)
    main_role: str = "author"
    tags: list[str] = field(default_factory=list)
    pdfs: list[str] = field(default_factory=list)


def load_items(database: sqlite3.Connection, folder: Path) -> dict[int, Item]:
    """By item id: the works outside the trash and the feeds, and the PDFs that belong to no work."""
    items = {row[0]: Item(*row[1:]) for row in database.execute(_LIVE_ITEMS)}
    for item_id, name, common_name, value in database.execute(_FIELDS):
        if item := items.get(item_id):
            item.fields[name] = item.common[common_name] = str(value)
    for item_id, role, is_main, family, given in database.execute(_CREATORS):
        if (item := items.get(item_id)) and (name := person(family, given)):
            item.creators.setdefault(role, []).append(name)
            item.main_role = role if is_main else item.main_role
    for item_id, tag in database.execute(_TAGS):
        if item := items.get(item_id):
            item.tags.append(str(tag))
    for item_id, parent_id, path in database.execute(_PDFS):
        if (attachment := items.get(item_id)) and (owner := items.get(parent_id or item_id)):
            owner.pdfs.append(_place(path, attachment.key, folder))
    return {item_id: item for item_id, item in items.items() if item.type != "attachment" or _is_here(item.pdfs)}


def _place(path: str, key: str, folder: Path) -> str:
    """A path that starts with "attachments:" stays so: its base folder is a preference, not in the database."""
    return str(folder / "storage" / key / path.removeprefix("storage:")) if path.startswith("storage:") else path


def _is_here(pdfs: list[str]) -> bool:
    """Nothing is known of a PDF with no parent item but what the file says."""
    return any(Path(pdf).is_file() for pdf in pdfs)
