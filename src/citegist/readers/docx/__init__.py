"""Word documents, with the citation fields of Zotero, Mendeley and EndNote."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from citegist.drafts.bylines import names_in
from citegist.errors import NotAPaper, UnreadableFile
from citegist.paper import Paper
from citegist.readers.archive import Archive, open_archive
from citegist.readers.docx.paragraphs import Walker, WordParagraph
from citegist.readers.docx.styles import Styles
from citegist.readers.entry import Entry, Problem
from citegist.readers.fields import abstract_sentences
from citegist.readers.manuscript import CAPTION, REFERENCES_HEADING, Passage, assemble, title_page, typed_heading_level

VERSION = 1

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_NOT_PROSE = r"caption|^toc|tableof|^header$|^footer$|sourcecode|^date$|affiliation|^abstracttitle$|legend|^figure$"


def read(path: Path) -> Iterator[Entry | Problem]:
    try:
        with open_archive(path) as archive:
            walker = _walk(archive)
    except UnreadableFile as error:
        if _is_compound_file(path):
            raise UnreadableFile("has a password or is an old .doc; save it as a .docx without a password") from error
        raise
    paragraphs = [each for each in walker.paragraphs if not each.is_aside and not each.style.is_named(_NOT_PROSE)]
    by_role: dict[str, list[WordParagraph]] = {"title": [], "author": [], "abstract": [], "text": []}
    for paragraph in paragraphs:
        by_role[_role(paragraph)].append(paragraph)
    titles = [" ".join(each.text.split()) for each in by_role["title"][:2]]
    title, authors, passages = title_page(_passages(by_role["text"]), has_title=bool(titles))
    front = Paper(
        title=title or ": ".join(titles) or None,
        authors=tuple(name for each in by_role["author"] for name in names_in([_unraised(each)])) or authors,
        abstract=abstract_sentences(" ".join(each.text for each in by_role["abstract"])),
        references=tuple(walker.references),
    )
    paper = assemble(front, passages)
    if not paper.has_body and not paper.abstract:
        raise NotAPaper("holds no prose")
    yield Entry(paper)


def _is_compound_file(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(4) == _COMPOUND_FILE
    except OSError:
        return False


def _walk(archive: Archive) -> Walker:
    # Word Online calls the main part document2.xml.
    main = next((name for name in sorted(archive.names) if re.fullmatch(r"word/document\d*\.xml", name)), None)
    document = _part(archive, main or "")
    if document is None:
        raise UnreadableFile("is a zip file but no Word document")
    walker = Walker(Styles(_part(archive, "word/styles.xml")))
    walker.walk(document)
    for name in ("word/footnotes.xml", "word/endnotes.xml"):
        if (notes := _part(archive, name)) is not None:
            walker.walk(notes, is_aside=True)
    return walker


def _part(archive: Archive, name: str) -> etree._Element | None:
    if name not in archive.names:
        return None
    try:
        return etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise UnreadableFile(f"is damaged: {name} is not well-formed XML") from error


def _role(paragraph: WordParagraph) -> str:
    own = paragraph.style.names[0] if paragraph.style.names else ""
    if re.search(r"(?:^|paper|article|sub|document|[\d_])title(?:_?document)?$", own):
        return "title"
    if re.search(r"author(?:s|names?)?$", own):
        return "author"
    is_heading = typed_heading_level(paragraph.text.strip())
    return "abstract" if "abstract" in own and not is_heading and not paragraph.level else "text"


def _unraised(paragraph: WordParagraph) -> str:
    text = paragraph.text
    for start, end in reversed(paragraph.superscripts):
        text = text[:start] + "," + text[end:]
    return text


def _passages(paragraphs: list[WordParagraph]) -> list[Passage]:
    has_heading_styles = sum(each.level is not None for each in paragraphs) > 1
    passages = []
    in_references = False
    for paragraph in paragraphs:
        text = paragraph.text.strip()
        is_reference = paragraph.is_reference or paragraph.style.is_named("bibliography$")
        level = None if len(text.split()) > 40 else paragraph.level
        if REFERENCES_HEADING.fullmatch(text):
            level, is_reference = level or 1, False
        elif level is None and not has_heading_styles and not is_reference:
            level = _unstyled_level(paragraph, in_references)
        if level is not None and not is_reference:
            in_references = bool(REFERENCES_HEADING.fullmatch(text))
            passages.append(Passage(text, level, is_guessed=not paragraph.level and not typed_heading_level(text)))
        elif not CAPTION.match(text):
            passages.append(Passage(paragraph.text, None, paragraph.markers, paragraph.superscripts, is_reference))
    return passages


def _unstyled_level(paragraph: WordParagraph, in_references: bool) -> int | None:
    """Many authors make a heading by typing a short line in bold."""
    text = paragraph.text.strip()
    if paragraph.markers or CAPTION.match(text) or (in_references and text[0].isdigit()):
        return None
    is_marked = paragraph.is_bold and len(text.split()) <= 25 and not text.endswith((".", ","))
    return typed_heading_level(text) or (2 if is_marked else None)
