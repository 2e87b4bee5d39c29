"""What a Word paragraph's style says that it is."""

import re
from typing import NamedTuple

from lxml import etree

_LONGEST_CHAIN = 10


class Style(NamedTuple):
    """`names` runs from the style itself to those that it is based on. Word keeps built-in names in English."""

    names: tuple[str, ...] = ()
    level: int | None = None
    is_raised: bool = False

    def is_named(self, pattern: str) -> bool:
        return any(re.search(pattern, name) for name in self.names)


def value(element: etree._Element | None, path: str, attribute: str = "val") -> str | None:
    """An attribute of a descendant, in whichever namespace: Strict documents have their own."""
    found = element if element is None or not path else element.find("/".join("{*}" + tag for tag in path.split("/")))
    attributes = () if found is None else found.attrib.items()
    return next((str(text) for name, text in attributes if str(name).rpartition("}")[2] == attribute), None)


def outline_level(element: etree._Element) -> int | None:
    level = value(element, "pPr/outlineLvl") or ""
    return int(level) + 1 if re.fullmatch("[0-8]", level) else None


class Styles:
    def __init__(self, root: etree._Element | None) -> None:
        defined = () if root is None else root.iterfind("{*}style")
        self._elements = {value(style, "", "styleId"): style for style in defined}
        self._known: dict[str | None, Style] = {None: Style()}

    def get(self, style_id: str | None) -> Style:
        if style_id not in self._known:
            self._known[style_id] = self._resolve(style_id or "")
        return self._known[style_id]

    def _resolve(self, style_id: str) -> Style:
        chain: list[etree._Element] = []
        base: str | None = style_id
        while base and base in self._elements and len(chain) < _LONGEST_CHAIN:
            chain.append(self._elements[base])
            base = value(chain[-1], "basedOn")
        names = [value(style, "name") or "" for style in chain] or [style_id]
        names = [name.lower().replace(" ", "") for name in names]
        numbered = (re.search(r"heading_?([1-9])$", name) for name in names)
        levels = [*(int(found[1]) for found in numbered if found), *map(outline_level, chain)]
        is_raised = any(value(style, "rPr/vertAlign") == "superscript" for style in chain)
        return Style(tuple(names), next(filter(None, levels), None), is_raised)
