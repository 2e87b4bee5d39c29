"""A .txt file: a paper, or a RIS or MEDLINE export under the name that a browser gave it."""

from collections.abc import Iterator
from pathlib import Path

from citegist.errors import UnreadableFile
from citegist.readers import plaintext, ris
from citegist.readers.entry import Entry, Problem
from citegist.readers.textfile import read_text

VERSION = plaintext.VERSION + ris.VERSION


def read(path: Path) -> Iterator[Entry | Problem]:
    return ris.read(path) if ris.matches(read_text(path)) else plaintext.read(path)


def is_main(path: Path) -> bool:
    try:
        return ris.matches(read_text(path)) or plaintext.is_main(path)
    except UnreadableFile:
        return False
