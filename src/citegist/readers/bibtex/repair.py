"""The key and fields of an entry with a slip in it: a missing key, comma, quote or brace, or one too many."""

import re
from collections.abc import Mapping

from citegist.readers.bibtex.values import scan_value, without_unmatched_braces

_NAME = r"[A-Za-z][\w:.+-]*"
_COMMENTS = r"(?:\s|%.*)*+"
_HEAD = re.compile(
    rf"@\s*(?P<type>\w*)\s*[{{(]?\s*(?:(?!{_NAME}\s*=)(?P<key>[^,\n={{}}%]*?)\s*(?=[,\n%}}]|{_NAME}\s*=|\Z))?"
)
_FIELD = re.compile(rf"(?:[\s,;}}]|%.*)*+(?P<name>{_NAME})\s*=\s*")
_AFTER_VALUE = re.compile(rf"{_COMMENTS}(?:[,;}})]|{_NAME}\s*=)")
# Where a value has no clear end, it stops at what is plainly the next field, or at the entry's last line.
_NEXT_FIELD = rf"\n[ \t]*{_NAME}\s*=|,\s*{_NAME}\s*=\s*[{{\"]"
_BOUNDARY = re.compile(rf"{_NEXT_FIELD}|\n[ \t]*[}})][ \t]*(?:\n|\Z)|\Z")
_SWALLOWED_FIELD = re.compile(rf"[}}\"],\s*{_NAME}\s*=\s*[{{\"]")
_ENTRY_END = re.compile(rf"(?:[\s,]|%.*)*+(?:[}})](?!\s*,|\s*\n\s*{_NAME}\s*=)|\Z)")


class BeyondRepair(Exception):
    """The message says what is wrong with the entry."""


def repair_entry(source: str, strings: Mapping[str, str]) -> tuple[str, str, list[tuple[str, str]]]:
    """The type, key and fields of the entry that `source` starts with."""
    head = _HEAD.match(source)
    assert head, "an entry starts with @"
    fields = []
    position = head.end()
    while not _ENTRY_END.match(source, position):
        field = _FIELD.match(source, position)
        if not field:
            stray = source[position:].strip(", \t\n").partition("\n")[0]
            raise BeyondRepair(f"has {stray[:40]!r} where a field such as year = {{2020}} should be")
        value, position = _value(source, field, strings)
        fields.append((field["name"], value))
    if not fields:
        raise BeyondRepair("has no fields")
    return head["type"].lower(), head["key"] or "", fields


def _value(source: str, field: re.Match[str], strings: Mapping[str, str]) -> tuple[str, int]:
    scanned = scan_value(source, field.end(), strings)
    if scanned and _AFTER_VALUE.match(source, scanned[1]) and not _SWALLOWED_FIELD.search(scanned[0]):
        return scanned
    end = next(_BOUNDARY.finditer(source, field.end())).start()
    written = source[field.end() : end].strip()
    if end == len(source) and not written.endswith(("}", '"', ")")):
        raise BeyondRepair(f"breaks off in its {field['name']} field")
    written = written.rstrip(",")
    if written.startswith(('"', "{")):
        written = written[1:].removesuffix('"' if written[0] == '"' else "}")
    return without_unmatched_braces(written), end
