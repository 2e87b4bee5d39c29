"""Opening a PDF, and measuring and drawing its pages as a viewer shows them."""

import io
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import pypdfium2

from citegist.errors import UnreadableFile

# PDFium converts to and from whole pixels, so the page is taken to have this many in a point.
_FINENESS = 100
_LONGEST_SIDE = 6000

Point = tuple[float, float]


@contextmanager
def opened(path: Path) -> Iterator[Any]:
    try:
        with closing(pypdfium2.PdfDocument(path)) as document:
            yield document
    except (pypdfium2.PdfiumError, OSError) as error:
        raise UnreadableFile(f"{path.name} can no longer be read as a PDF.") from error


class Frame:
    """Converts between a page's own coordinates and those of a `Box`, which come after cropping and rotating."""

    def __init__(self, page: Any) -> None:
        width, self._height = page.get_size()
        pixels = round(width * _FINENESS), round(self._height * _FINENESS)
        self._converter = pypdfium2.PdfPosConv(page, (0, 0, *pixels, 0))

    def to_page(self, x: float, y: float) -> Point:
        point: Point = self._converter.to_page(round(x * _FINENESS), round((self._height - y) * _FINENESS))
        return point

    def to_shown(self, x: float, y: float) -> Point:
        across, down = self._converter.to_bitmap(x, y)
        return across / _FINENESS, self._height - down / _FINENESS


def page_sizes(path: Path) -> list[Point]:
    with opened(path) as document:
        return [document.get_page_size(index) for index in range(len(document))]


def page_picture(path: Path, number: int, width: int) -> bytes:
    """As PNG, `width` pixels wide unless that would make it absurdly tall."""
    with opened(path) as document:
        page = document[number - 1]
        scale = min(width / page.get_width(), _LONGEST_SIDE / page.get_height())
        picture = io.BytesIO()
        page.render(scale=scale).to_pil().save(picture, "PNG", compress_level=1)
        return picture.getvalue()
