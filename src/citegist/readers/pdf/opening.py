"""Opening a PDF, and saying why when it cannot be read."""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium

from citegist.errors import NotAPaper, UnreadableFile
from citegist.readers.pdf.glyphs import Glyphs
from citegist.readers.pdf.layout import Bookmark, Document, Page, Rectangle, Word
from citegist.readers.pdf.lines import build_lines

MOST_PAGES = 3000
_MOST_BOOKMARKS = 5000
# A scan's text, if it has any, is a download stamp of a line or two.
_FEWEST_WORDS_ON_A_PAGE = 40
_READABLE_WORD = re.compile(r"[^\W\d_]{2}")


def open_document(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            head = file.read(1024)
            file.seek(max(0, path.stat().st_size - 2048))
            is_whole = b"%%EOF" in file.read()
    except OSError as error:
        raise UnreadableFile(f"the file cannot be opened: {error.strerror}") from error
    _check_head(head)
    try:
        with closing(pypdfium2.PdfDocument(path)) as pdf:
            return _read(pdf, is_whole)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise UnreadableFile("the PDF is encrypted; save a copy without its password") from error
        raise _broken(is_whole) from error


def _check_head(head: bytes) -> None:
    if not head:
        raise UnreadableFile("the file is empty; download it again")
    if b"%PDF" not in head:
        is_web_page = re.search(rb"<(?:!doctype )?html", head, re.I)
        raise UnreadableFile(f"the file is {'a web page, ' if is_web_page else ''}not a PDF; download it again")


def _broken(is_whole: bool) -> UnreadableFile:
    return UnreadableFile(f"the PDF is {'damaged' if is_whole else 'truncated'}; download it again")


def _read(pdf: pypdfium2.PdfDocument, is_whole: bool) -> Document:
    if len(pdf) > MOST_PAGES:
        raise UnreadableFile(f"the PDF has {len(pdf):,} pages, and the limit is {MOST_PAGES:,}; split it into parts")
    document = Document([], list(_bookmarks(pdf)), _metadata(pdf))
    scans = blanks = 0
    for index in range(len(pdf)):
        with closing(pdf[index]) as source, closing(source.get_textpage()) as text:
            crop = Rectangle(*source.get_bbox())
            words = Glyphs(text.raw, crop).words()
            page, turns = _page(index + 1, words, crop, source.get_rotation() // 90)
            document.pages.append(page)
            if sum(map(len, words.values())) < _FEWEST_WORDS_ON_A_PAGE:
                scans += _is_picture(source, crop)
                blanks += pdfium.FPDFPage_CountObjects(source) == 0
        if index == 0:
            sideways = (build_lines(1, others) for direction, others in words.items() if direction != turns)
            document.stamps = " ".join(line.text for lines in sideways for line in lines)
    if blanks and not is_whole:
        raise _broken(is_whole)
    if blanks == len(pdf):
        raise UnreadableFile("the PDF is empty or damaged: its pages are blank")
    _check_text(document, scans)
    return document


def _page(number: int, words: dict[int, list[Word]], crop: Rectangle, shown: int) -> tuple[Page, int]:
    """The text that a viewer shows upright, unless nearly all of it runs another way."""
    turns = max(words, key=lambda turns: len(words[turns]) * (8 if turns == shown else 1), default=shown)
    width, height = crop.right - crop.left, crop.top - crop.bottom
    if turns % 2:
        width, height = height, width
    return Page(number, width, height, build_lines(number, words.get(turns, [])), (shown - turns) % 4), turns


def _is_picture(page: pypdfium2.PdfPage, crop: Rectangle) -> bool:
    """Whether images cover a page that is the size of a sheet of paper."""
    width, height = sorted((crop.right - crop.left, crop.top - crop.bottom))
    bounds = (image.get_bounds() for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return width > 350 and 1.2 < height / width < 1.7 and bool(covered > 0.6 * width * height)


def _check_text(document: Document, scans: int) -> None:
    pages = document.pages
    with_text = sum(sum(len(line.words) for line in page.lines) >= _FEWEST_WORDS_ON_A_PAGE for page in pages)
    if 2 * scans >= len(pages) and with_text <= 1:
        raise UnreadableFile("the PDF is a scan with no text; run OCR on it first, for example with ocrmypdf")
    words = [word for page in pages[:10] for line in page.lines[::4] for word in line.text.split()]
    if len(words) > 150 and sum(bool(_READABLE_WORD.search(word)) for word in words) < 0.1 * len(words):
        raise UnreadableFile("the PDF's text is not readable as words; if it looks right on screen, run OCR on it")
    if not any(page.lines for page in pages):
        if len(pages) > 2:
            raise UnreadableFile("the PDF has no text, as in a scan; run OCR on it first, for example with ocrmypdf")
        raise NotAPaper("the PDF holds only a figure")


def _bookmarks(pdf: pypdfium2.PdfDocument) -> Iterator[Bookmark]:
    for item in islice(pdf.get_toc(), _MOST_BOOKMARKS):
        try:
            yield Bookmark(item.get_title(), item.level + 1)
        except UnicodeError:
            continue


def _metadata(pdf: pypdfium2.PdfDocument) -> dict[str, str]:
    try:
        return dict(pdf.get_metadata_dict(skip_empty=True))
    except UnicodeError:
        return {}
