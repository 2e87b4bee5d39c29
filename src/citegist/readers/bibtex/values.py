"""A field's value as written: braces, quotes, `@string` names and `#`."""

import re
from collections.abc import Mapping

_MONTH_NAMES = "January February March April May June July August September October November December"
MONTHS = {name[:3].lower(): name for name in _MONTH_NAMES.split()}

_DELIMITER = re.compile(r'\\.|[{}"]', re.S)
_BARE_WORD = re.compile(r'[^\s,#{}()"=%]+')
_JOIN = re.compile(r"\s*#\s*")


def scan_value(text: str, start: int, strings: Mapping[str, str]) -> tuple[str, int] | None:
    """The value that begins at `start` and where it ends, or None if it never does. An undefined name is kept."""
    pieces = []
    while True:
        if word := _BARE_WORD.match(text, start):
            pieces.append(strings.get(word[0].lower(), word[0]))
            end = word.end()
        elif text.startswith(("{", '"'), start) and (closing := _closing_delimiter(text, start)):
            pieces.append(text[start + 1 : closing])
            end = closing + 1
        else:
            return None
        join = _JOIN.match(text, end)
        if not join:
            return "".join(pieces), end
        start = join.end()


def whole_value(text: str, strings: Mapping[str, str]) -> str | None:
    """The value, or None if the text is anything but one well-formed value."""
    inner = text[1:-1]
    if text[:1] == "{" and text[-1] == "}" and "{" not in inner and "}" not in inner:
        return inner
    scanned = scan_value(text, 0, strings)
    return scanned[0] if scanned and scanned[1] == len(text) else None


def without_unmatched_braces(text: str) -> str:
    opened, unmatched = [], set()
    for mark in _DELIMITER.finditer(text):
        if mark[0] == "{":
            opened.append(mark.start())
        elif mark[0] == "}" and opened:
            opened.pop()
        elif mark[0] == "}":
            unmatched.add(mark.start())
    unmatched.update(opened)
    return "".join(character for index, character in enumerate(text) if index not in unmatched)


def _closing_delimiter(text: str, start: int) -> int | None:
    closer = "}" if text[start] == "{" else '"'
    depth = 0
    for mark in _DELIMITER.finditer(text, start + 1):
        if depth == 0 and mark[0] == closer:
            return mark.start()
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth < 0:
            break
    return None
