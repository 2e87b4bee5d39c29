"""A shortcut for files that hold nothing but well-formed entries, as most large exports do.

It is several times faster than bibtexparser, which gets every other file.
"""

import re

from citegist.readers.bibtex.values import MONTHS

_TEXT = r"[^{}\\]++|\\."
_INSIDE_BRACES = rf"(?:{_TEXT}|\{{(?:{_TEXT}|\{{(?:{_TEXT}|\{{(?:{_TEXT})*+\}})*+\}})*+\}})*+"
_HEAD = re.compile(r"\s*+@(?!comment|preamble|string)(\w+)\{([^\s,={}%\"]++)", re.I)
_FIELD = re.compile(rf"\s*+,\s*+([\w-]++)\s*+=\s*+(?:\{{({_INSIDE_BRACES})\}}|(\w++))", re.S)
_END = re.compile(r"\s*+,?\s*+\}\s*+")
_ENTRY_START = re.compile(r"\n[ \t]*@")


def plain_entries(text: str) -> list[tuple[str, str, list[tuple[str, str]]]] | None:
    """The type, key and fields of each entry, or None if the text has anything else in it."""
    entries = []
    position = 0
    while position < len(text):
        head = _HEAD.match(text, position)
        if not head:
            return None
        fields = []
        position = head.end()
        while field := _FIELD.match(text, position):
            name, braced, bare = field.groups()
            fields.append((name, MONTHS.get(bare.lower(), bare) if bare else braced))
            position = field.end()
        end = _END.match(text, position)
        # An entry inside a value means that a missing brace and a spare one have paired up.
        if not end or not fields or _ENTRY_START.search(text, head.end(), position):
            return None
        entries.append((head[1].lower(), head[2], fields))
        position = end.end()
    return entries
