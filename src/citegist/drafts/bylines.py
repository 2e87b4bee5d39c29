"""Telling the authors' names from the affiliations that are typed among them."""

import re

from citegist.text.names import family_first

_AFFILIATION = re.compile(
    r"[@\d]|\b(?:Univ|Institu|Depart|Dept|Dipart|School|College|Facul|Fakult|Laborator|Labs?\b|Cent(?:er|re)|Research|"
    r"Academy|Hospital|Inc\b|Ltd|GmbH|Corporation|Member|Fellow|IEEE|Anonymous|Affiliation|Sciences?\b|Engineering)"
)
_BETWEEN_NAMES = re.compile(r"[,;·•]| and | & |^and ")
_FOOTNOTE_SIGNS = "*∗†‡§¶⋆⁰¹²³⁴⁵⁶⁷⁸⁹0123456789 "


def names_in(lines: list[str]) -> list[str]:
    """The people in one block of a title page, as "Family, Given". Lines after a lone name say where they work."""
    names: list[str] = []
    for line in filter(None, (line.strip() for line in lines)):
        pieces = [piece.strip(_FOOTNOTE_SIGNS) for piece in _BETWEEN_NAMES.split(line)]
        pieces = [piece for piece in pieces if len(piece) > 1]
        found = [piece for piece in pieces if _is_name(piece, is_alone=not names and len(pieces) == 1)]
        if names and (len(found) < len(pieces) or line[0] in ",;"):
            break
        names.extend(map(family_first, found))
        if pieces and len(found) < 2 and not line.endswith((",", " and")):
            break
    return names


def _is_name(text: str, is_alone: bool) -> bool:
    words = text.split()
    is_capitalised = not words[0].islower() and not words[-1].islower()
    return (is_alone or len(words) > 1) and len(words) <= 5 and is_capitalised and not _AFFILIATION.search(text)
