"""The paragraphs of a Word document with its tracked changes accepted, and the citations in their fields."""

from dataclasses import dataclass, field

from lxml import etree

from citegist.drafts.model import Cite
from citegist.drafts.wording import cite_words, short_name
from citegist.paper import Reference
from citegist.readers.body import Marker
from citegist.readers.docx.fields import cited_works, is_generated, is_reference_list
from citegist.readers.docx.styles import Style, Styles, outline_level, value
from citegist.text.markers import Span
from citegist.text.names import squash

_UNREAD = frozenset({"del", "moveFrom", "drawing", "pict", "object", "AlternateContent", "oMathPara", "rt"})
_CHARACTERS = {"tab": "\t", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_DEEPEST_FIELD = 50


@dataclass(slots=True)
class WordParagraph:
    text: str = ""
    style: Style = field(default_factory=Style)
    level: int | None = None
    markers: list[Marker] = field(default_factory=list)
    superscripts: list[Span] = field(default_factory=list)
    is_bold: bool = True
    is_reference: bool = False
    is_aside: bool = False


@dataclass(slots=True)
class _Field:
    instruction: str = ""
    data: str = ""
    # Where the result starts in the open paragraph; None while the instruction is still being read.
    start: int | None = None


class Walker:
    """Fields can span paragraphs, and paragraphs can lose their break to a tracked change, so one walk reads all."""

    def __init__(self, styles: Styles) -> None:
        self.paragraphs: list[WordParagraph] = []
        self.references: list[Reference] = []
        self._places: dict[tuple[str, int | None], int] = {}
        self._styles = styles
        self._open = WordParagraph()
        self._fields: list[_Field] = []

    def walk(self, parent: etree._Element, is_aside: bool = False) -> None:
        for element in parent.iterchildren("{*}*"):
            match tag := etree.QName(element).localname:
                case "p":
                    self._paragraph(element, is_aside)
                case "r":
                    self._run(element)
                case "fldSimple":
                    self._enclosed(element, value(element, "", "instr") or "", is_aside)
                case "sdt":
                    gallery = value(element, "sdtPr/docPartObj/docPartGallery") or ""
                    if "Contents" not in gallery and element.find("{*}sdtPr/{*}showingPlcHdr") is None:
                        self._enclosed(element, value(element, "sdtPr/tag") or "", is_aside)
                case "tr" if element.find("{*}trPr/{*}del") is not None:
                    pass
                case _ if tag not in _UNREAD and not tag.endswith("Pr"):
                    self.walk(element, is_aside or tag == "tbl")

    def _paragraph(self, element: etree._Element, is_aside: bool) -> None:
        self.walk(element, is_aside)
        if element.find("{*}pPr/{*}rPr/{*}del") is not None:
            return
        paragraph, self._open = self._open, WordParagraph()
        paragraph.style = self._styles.get(value(element, "pPr/pStyle"))
        paragraph.level = outline_level(element) or paragraph.style.level
        paragraph.is_aside |= is_aside and not paragraph.is_reference
        for unfinished in self._fields:
            unfinished.start = unfinished.start and 0
        if paragraph.text.strip():
            self.paragraphs.append(paragraph)

    def _run(self, run: etree._Element) -> None:
        if _is_on(run, "vanish") and run.find("{*}t") is not None:
            return
        for element in run.iterchildren("{*}*"):
            tag = etree.QName(element).localname
            if tag == "fldChar":
                self._field_character(element)
            elif tag == "instrText" and self._fields:
                self._fields[-1].instruction += element.text or ""
            elif (tag == "t" or tag in _CHARACTERS) and all(each.start is not None for each in self._fields):
                self._write(_CHARACTERS.get(tag) or element.text or "", run)

    def _write(self, text: str, run: etree._Element) -> None:
        paragraph = self._open
        start = len(paragraph.text)
        paragraph.text += text.replace("\xad", "").replace("\u200b", "")
        if not text.strip():
            return
        style = self._styles.get(value(run, "rPr/rStyle"))
        if style.is_raised or value(run, "rPr/vertAlign") == "superscript":
            paragraph.superscripts.append((start, len(paragraph.text)))
        paragraph.is_bold &= _is_on(run, "b") or style.is_named("^strong$")
        paragraph.is_reference |= any(is_reference_list(each.instruction) for each in self._fields)
        paragraph.is_aside |= any(is_generated(each.instruction) for each in self._fields)

    def _field_character(self, element: etree._Element) -> None:
        kind = value(element, "", "fldCharType")
        if kind == "begin" and len(self._fields) < _DEEPEST_FIELD:
            self._fields.append(_Field(data=element.findtext("{*}fldData") or ""))
        elif kind == "separate" and self._fields:
            self._fields[-1].start = len(self._open.text)
        elif kind == "end" and self._fields:
            ended = self._fields.pop()
            if "EN.CITE.DATA" in ended.instruction and self._fields:
                self._fields[-1].data = self._fields[-1].data or ended.data
            else:
                self._cite(ended)

    def _enclosed(self, element: etree._Element, instruction: str, is_aside: bool) -> None:
        enclosing = _Field(instruction, start=len(self._open.text))
        self._fields.append(enclosing)
        self.walk(element, is_aside)
        self._fields = [each for each in self._fields if each is not enclosing]
        self._cite(enclosing)

    def _cite(self, ended: _Field) -> None:
        works = cited_works(ended.instruction, ended.data)
        paragraph = self._open
        if works is None or ended.start is None or not (shown := paragraph.text[ended.start :]).strip():
            return
        start = ended.start + len(shown) - len(shown.lstrip())
        if works and shown.startswith("<Do Zotero Refresh"):
            # Better BibTeX leaves this for Zotero to fill in.
            cite = Cite((), 0, 0, "year" if "[-@" in shown else "parenthetical")
            paragraph.text = paragraph.text[:start] + cite_words(
                cite, [*map(short_name, works)], paragraph.text[:start]
            )
        end = len(paragraph.text.rstrip())
        paragraph.markers += [Marker(start, end, self._place(work)) for work in works] or [Marker(start, end, None)]

    def _place(self, work: Reference) -> int:
        identity = squash(work.doi or f"{work.title} {work.authors[:1]}"), work.year
        if identity not in self._places:
            self._places[identity] = len(self.references)
            self.references.append(work)
        return self._places[identity]


def _is_on(run: etree._Element, name: str) -> bool:
    found = run.find("{*}rPr/{*}" + name)
    return found is not None and value(found, "") not in ("0", "false", "off")
