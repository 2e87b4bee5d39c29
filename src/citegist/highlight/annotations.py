"""Marking sentences with the highlight annotations that every PDF reader shows."""

import ctypes
import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pypdfium2.raw as pdfium

from citegist.highlight.pages import Frame, opened
from citegist.paper import Box

_YELLOW = (255, 226, 110, 255)


@dataclass(frozen=True, slots=True)
class Mark:
    """`note` is what a reader lists for the annotation."""

    note: str
    boxes: tuple[Box, ...]


def marked_copy(path: Path, marks: Sequence[Mark]) -> bytes:
    """The file with one annotation for each mark on each page that it touches."""
    with opened(path) as document:
        for number in sorted({box.page for mark in marks for box in mark.boxes}):
            page = document[number - 1]
            for mark in marks:
                if boxes := [box for box in mark.boxes if box.page == number]:
                    _annotate(page, mark.note, boxes)
            # Drawing the page makes PDFium give each annotation an appearance, without which some readers show none.
            page.render(scale=0.05)
        copy = io.BytesIO()
        # Appended to the original bytes. A file that PDFium writes anew has gaps in its index, of which readers warn.
        document.save(copy, flags=pdfium.FPDF_INCREMENTAL)
        return copy.getvalue()


def _annotate(page: Any, note: str, boxes: Sequence[Box]) -> None:
    frame = Frame(page)
    quads = [[frame.to_page(x, y) for y in (box.top, box.bottom) for x in (box.left, box.right)] for box in boxes]
    xs, ys = zip(*(corner for quad in quads for corner in quad), strict=True)
    annotation = pdfium.FPDFPage_CreateAnnot(page, pdfium.FPDF_ANNOT_HIGHLIGHT)
    pdfium.FPDFAnnot_SetColor(annotation, pdfium.FPDFANNOT_COLORTYPE_Color, *_YELLOW)
    pdfium.FPDFAnnot_SetFlags(annotation, pdfium.FPDF_ANNOT_FLAG_PRINT)
    pdfium.FPDFAnnot_SetRect(annotation, pdfium.FS_RECTF(min(xs), max(ys), max(xs), min(ys)))
    for quad in quads:
        corners = pdfium.FS_QUADPOINTSF(*(value for corner in quad for value in corner))
        pdfium.FPDFAnnot_AppendAttachmentPoints(annotation, corners)
    for key, text in ((b"T", "citegist"), (b"Contents", note)):
        wide = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le", "replace"))
        pdfium.FPDFAnnot_SetStringValue(annotation, key, ctypes.cast(wide, pdfium.FPDF_WIDESTRING))
    pdfium.FPDFPage_CloseAnnot(annotation)
