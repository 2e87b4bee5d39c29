"""Parsing XML without fetching or expanding anything, and taking text out of it."""

from html.entities import html5
from pathlib import Path

from lxml import etree

from citegist.errors import UnreadableFile
from citegist.readers.textfile import read_bytes

Element = etree._Element

# A file's own entities stand for a character or a phrase. Repeating a longer one is a way to exhaust memory.
_LONGEST_ENTITY = 200


def parse(path: Path) -> Element:
    """The root element, with no namespaces on tags, no comments, and named characters spelled out."""
    data = read_bytes(path).lstrip()
    if not data:
        raise UnreadableFile("is empty")
    parser = etree.XMLParser(
        resolve_entities=False, load_dtd=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableFile(f"is not well-formed XML: {error.msg}") from error
    _spell_out_entities(root)
    for element in root.iter():
        if "}" in (tag := str(element.tag)):
            element.tag = tag.rpartition("}")[2]
    return root


def text_of(element: Element | None) -> str | None:
    """All the text inside, on one line; None if there is none."""
    return None if element is None else " ".join("".join(element.itertext()).split()) or None


def first_text(element: Element, *paths: str) -> str | None:
    """The text at the first of the paths that has any."""
    return next(filter(None, (text_of(found) for path in paths for found in element.iterfind(path))), None)


def _spell_out_entities(root: Element) -> None:
    """The JATS DTD, which is never loaded, names its characters as HTML does. An unknown name stays as written."""
    declarations = root.getroottree().docinfo.internalDTD
    declared = {
        entity.name: entity.content
        for entity in (declarations.iterentities() if declarations is not None else ())
        if entity.content and len(entity.content) <= _LONGEST_ENTITY
    }
    for entity in list(root.iter(etree.Entity)):
        spelled = etree.Element("entity")
        name = (entity.text or "").strip("&;")
        spelled.text = declared.get(name) or html5.get(f"{name};", entity.text)
        spelled.tail = entity.tail
        if (parent := entity.getparent()) is not None:
            parent.replace(entity, spelled)
    etree.strip_tags(root, "entity")
