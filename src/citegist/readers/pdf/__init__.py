"""Reading a PDF by its fonts and geometry. `assembly` runs the stages; each other module is one of them."""

from collections.abc import Iterator
from pathlib import Path

from citegist.readers.entry import Entry, Problem
from citegist.readers.pdf.assembly import assemble
from citegist.readers.pdf.opening import open_document

VERSION = 1


def read(path: Path) -> Iterator[Entry | Problem]:
    """The file's one paper. Its boxes are measured on the page as a viewer shows it: cropped, then rotated."""
    yield Entry(assemble(open_document(path)))
