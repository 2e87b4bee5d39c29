"""The running text of JATS and TEI elements, with its citation links and without what floats beside it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from citegist.readers.links import Link
from citegist.readers.xml.tree import Element, first_text
from citegist.text.tex import superscript, tex_to_text

# The references that an element cites, or None if it is no citation.
Cited = Callable[[Element], tuple[int, ...] | None]

_FLOATS = frozenset(
    {"fig", "fig-group", "table-wrap", "table-wrap-group", "table", "array", "boxed-text", "supplementary-material"}
    | {"disp-formula", "disp-formula-group", "chem-struct-wrap", "code", "preformat", "media", "graphic", "caption"}
    | {"ref-list", "fn-group", "glossary", "ack", "sec-meta", "object-id", "label", "title", "attrib", "break"}
    | {"figure", "formula", "head", "listBibl", "lb"}
)
_UNPRINTED = frozenset(
    {"fn", "note", "annotation", "annotation-xml", "alt-text", "long-desc", "inline-graphic", "index-term", "mphantom"}
)
_BLOCKS = frozenset({"p", "list", "list-item", "item", "disp-quote", "statement", "def-item", "sec", "div"})
_FOOTNOTE_LINKS = frozenset({"fn", "table-fn", "author-notes", "aff", "corresp", "foot"})
_TEX_DOCUMENT = re.compile(r"\\begin\{document\}(.*)\\end\{document\}", re.S)
_SCRIPT_SIGNS = {"msub": "_", "msup": "^", "mfrac": "/"}


@dataclass
class Paragraph:
    text: str = ""
    links: list[Link] = field(default_factory=list)


def paragraphs(element: Element, cited: Cited = lambda _: None) -> list[Paragraph]:
    """The paragraphs in an element. A list or quotation inside a paragraph parts it."""
    found = [Paragraph()]
    _append_content(element, found, cited)
    return [paragraph for paragraph in found if paragraph.text.strip()]


def line(element: Element | None) -> str | None:
    """A title or heading, without its footnote marks."""
    texts = [] if element is None else [paragraph.text for paragraph in paragraphs(element)]
    return " ".join(" ".join(texts).split()) or None


def is_prose(element: Element) -> bool:
    return element.tag not in _FLOATS and element.tag not in _UNPRINTED


def _append_content(element: Element, found: list[Paragraph], cited: Cited) -> None:
    found[-1].text += element.text or ""
    for child in element:
        _append(child, found, cited)
        found[-1].text += child.tail or ""


def _append(element: Element, found: list[Paragraph], cited: Cited) -> None:
    paragraph = found[-1]
    start, link_count = len(paragraph.text), len(paragraph.links)
    if (references := cited(element)) is not None:
        paragraph.text += "".join(element.itertext())
        paragraph.links.append(Link(start, len(paragraph.text), references))
    elif element.tag in _FLOATS:
        paragraph.text += " "
    elif element.tag in _UNPRINTED or _is_footnote_mark(element):
        pass
    elif element.tag in _BLOCKS:
        found.append(Paragraph())
        _append_content(element, found, cited)
        found.append(Paragraph())
    elif element.tag in ("math", "tex-math", "alternatives"):
        paragraph.text += _formula(element)
    else:
        _append_content(element, found, cited)
        if element.tag == "s":
            paragraph.text += " "
        elif element.tag == "sup" and len(paragraph.links) == link_count:
            paragraph.text = paragraph.text[:start] + superscript(paragraph.text[start:])


def _is_footnote_mark(element: Element) -> bool:
    """Unless it is part of the sentence, as in "see note 3"."""
    kind = element.get("ref-type") or element.get("type")
    return element.tag in ("xref", "ref") and kind in _FOOTNOTE_LINKS and len("".join(element.itertext())) < 5


def _formula(element: Element) -> str:
    math = element if element.tag == "math" else element.find("math")
    if math is not None:
        return _mathml(math)
    tex = first_text(element, "." if element.tag == "tex-math" else "tex-math", "textual-form") or ""
    document = _TEX_DOCUMENT.search(tex)
    return tex_to_text(rf"\({(document[1] if document else tex).strip('$ ')}\)")


def _mathml(element: Element) -> str:
    parts = [_mathml(child) for child in element if child.tag not in _UNPRINTED]
    if not parts:
        return (element.text or "").strip().strip("\u2061\u2062\u2063")
    if element.tag == "mfenced":
        return element.get("open", "(") + ",".join(parts) + element.get("close", ")")
    if element.tag == "msqrt":
        return f"√({''.join(parts)})"
    if len(parts) == 2 and (sign := _SCRIPT_SIGNS.get(str(element.tag))):
        if sign == "^" and superscript(parts[1]) != parts[1]:
            return parts[0] + superscript(parts[1])
        if sign == "/" or (sign == "^" and parts[1] not in "′*∗°"):
            return sign.join(part if part.isalnum() else f"({part})" for part in parts)
    return "".join(parts)
