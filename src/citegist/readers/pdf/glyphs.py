"""The words of a page, from PDFium, in the order that the file draws them.

A call into PDFium costs more than the rest of the reader spends on a character, so only the ends of a word are
asked about, unless they were drawn by different text objects.
"""

import ctypes
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any

import pypdfium2.raw as pdfium

from citegist.readers.pdf.accents import ACCENTS
from citegist.readers.pdf.layout import Font, Rectangle, Word

_SPACES = " \t\xa0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u3000"
# PDFium puts U+FFFE for a hyphen that ends a line, and no line break after it.
_ACCENTS = "".join(ACCENTS)
_TOKEN = re.compile(f"[^{_SPACES}{_ACCENTS}\r\n\ufffe]+\ufffe?|[{_ACCENTS}\ufffe]")
_DIGIT = re.compile("[0-9]")
_NUMBERS = re.compile(r"(\d+(?:[,–-]\d+)*)[.,;:)]*$")
_AFTER_WORD = re.compile(rf"(?:[^\W\d]{{2}}|[.,;:)”]){_NUMBERS.pattern}")
_BOLD = re.compile(
    r"bold|black|heavy|demi|semib|medi(?!um)|[.-](?:BI?|Bd\w*|SB)(?:\+\w+)?$|(?:CM|SF)(?:SS)?BX|CMB\d", re.I
)
_ITALIC = re.compile(r"ital|obli|slant|[.-]B?I(?:\+\w+)?$|It$|(?:CM|SF)\w*(?:TI|SL)\d", re.I)
_MATHS = re.compile(r"math|^(?:CM(?:MI|B?SY|EX)|MS[AB]M|EU[FS]|MT(?:MI|SY|EX)|r?[tp]x(?:mi|sy|ex))|symbol", re.I)
_ITALIC_FLAG = 1 << 6
SLANTED = -1


def _unchecked(function: Any, result: Any) -> Any:
    """The function without ctypes' conversion of each argument, which takes most of a call's time."""
    bare = ctypes.cast(function, ctypes.CFUNCTYPE(result))
    bare.argtypes = None  # type: ignore[assignment]
    return bare


# Gives the object's address as a number, which unlike a ctypes pointer can be compared and hashed.
_object_at = _unchecked(pdfium.FPDFText_GetTextObject, ctypes.c_void_p)
_code_at = _unchecked(pdfium.FPDFText_GetUnicode, ctypes.c_uint)
_origin_at = _unchecked(pdfium.FPDFText_GetCharOrigin, ctypes.c_int)
_box_at = _unchecked(pdfium.FPDFText_GetLooseCharBox, ctypes.c_int)
_matrix_at = _unchecked(pdfium.FPDFText_GetMatrix, ctypes.c_int)
_size_at = _unchecked(pdfium.FPDFText_GetFontSize, ctypes.c_double)
_font_of = _unchecked(pdfium.FPDFTextObj_GetFont, ctypes.c_void_p)

# A font, and the quarter turns of its text.
_Style = tuple[Font, int]
# Start, end, style, and how far above its stated baseline the run stands.
_Run = tuple[int, int, _Style, float]


class Glyphs:
    """Reads one page. `crop` is its visible part; words outside it are left out."""

    def __init__(self, text_page: Any, crop: Rectangle) -> None:
        self._page = text_page
        self._address = ctypes.byref(text_page.contents)
        self._crop = crop
        self._by_object: dict[int | None, _Style] = {}
        self._by_setting: dict[tuple[int | None, float, bytes], _Style] = {}
        self._matrix = (ctypes.c_float * 6)()

    def words(self) -> dict[int, list[Word]]:
        """Words by the clockwise quarter turns that bring them upright, in the coordinates of the page so turned."""
        text, page = self._text(), self._address
        crop_left, crop_bottom, crop_right, crop_top = self._crop
        width, height = crop_right - crop_left, crop_top - crop_bottom
        x, y, box = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
        into_x, into_y, into_box = map(ctypes.byref, (x, y, box))
        found: dict[int, list[Word]] = defaultdict(list)
        for start, end, (font, turns), lift in self._runs(text):
            _origin_at(page, start, into_x, into_y)
            _box_at(page, end - 1, into_box)
            left, baseline = x.value - crop_left, y.value - crop_bottom
            if turns == SLANTED or not (-2 <= left <= width and -2 <= baseline <= height):
                continue
            if turns == 0:
                right = box.right - crop_left
            elif turns == 1:
                left, right, baseline = baseline, box.top - crop_bottom, width - left
            elif turns == 2:
                left, right, baseline = width - left, crop_right - box.left, height - baseline
            else:
                left, right, baseline = height - baseline, crop_top - box.bottom, left
            spaced = start > 0 and text[start - 1] in _SPACES
            fields = text[start:end], left, right if right > left else left, baseline + lift, font, spaced
            found[turns].append(tuple.__new__(Word, fields))  # Three times as fast as Word(*fields).
        return found

    def _text(self) -> str:
        """One item per character of PDFium's, so that their indexes agree."""
        count = max(0, pdfium.FPDFText_CountChars(self._page))
        units = (ctypes.c_ushort * (2 * count + 1))()
        if pdfium.FPDFText_GetText(self._page, 0, count, units) == count + 1:
            text = bytes(units)[: 2 * count].decode("utf-16-le", "surrogatepass")
            return text if len(text) == count else "".join(map(chr, units[:count]))
        text = "".join([chr(min(_code_at(self._address, index), 0x10FFFF)) for index in range(count)])
        return re.sub("\x02", lambda at: "\ufffe" if pdfium.FPDFText_IsHyphen(self._page, at.start()) else at[0], text)

    def _runs(self, text: str) -> Iterator[_Run]:
        """The parts of each word that are in one font."""
        page, styles, previous = self._address, self._by_object, -1
        for token in _TOKEN.finditer(text):
            start, end = token.span()
            last = _object_at(page, end - 1)
            style = styles.get(last) or self._style(last, end - 1)
            # An object's characters are consecutive: if it drew the end of the word before, it drew all of this one.
            if last != previous and end - start > 1 and _object_at(page, start) != last:
                yield from self._mixed_runs(text, start, end)
            elif not _DIGIT.search(text, start, end):
                yield start, end, style, 0
            else:
                yield from self._with_superiors(text, start, end, style)
            previous = last

    def _mixed_runs(self, text: str, start: int, end: int) -> Iterator[_Run]:
        objects = [_object_at(self._address, index) for index in range(start, end)]
        styles = [self._by_object.get(each) or self._style(each, index) for index, each in enumerate(objects, start)]
        for style, run in groupby(styles):
            stop = start + len(list(run))
            yield from self._with_superiors(text, start, stop, style)
            start = stop

    def _with_superiors(self, text: str, start: int, end: int, style: _Style) -> list[_Run]:
        """A font's own superior figures have the size and baseline of the text. Only their ink is higher."""
        font, turns = style
        # The comma of "2,3" may come from another font, and so part the run from its word.
        follows_comma = text[max(0, start - 3) : start].rstrip().endswith((",", "–", "-", ".", ")"))
        numbers = _AFTER_WORD.search(text, start, end) or (follows_comma and _NUMBERS.match(text, start, end))
        if numbers and turns == 0:
            first, last = numbers.span(1)
            left, right, bottom, top, baseline = (ctypes.c_double() for _ in range(5))
            pdfium.FPDFText_GetCharBox(self._page, first, left, right, bottom, top)
            pdfium.FPDFText_GetCharOrigin(self._page, first, left, baseline)
            if bottom.value - baseline.value > 0.2 * font.size:
                small = font._replace(size=round(0.7 * font.size, 1)), turns
                runs = [(start, first, style, 0.0), (first, last, small, 0.35 * font.size), (last, end, style, 0.0)]
                return [run for run in runs if run[0] < run[1]]
        return [(start, end, style, 0)]

    def _style(self, text_object: int | None, index: int) -> _Style:
        _matrix_at(self._address, index, self._matrix)
        size = _size_at(self._address, index)
        setting = _font_of(ctypes.c_void_p(text_object)), size, bytes(self._matrix)[:16]
        if setting not in self._by_setting:
            name, flags = ctypes.create_string_buffer(256), ctypes.c_int()
            pdfium.FPDFText_GetFontInfo(self._page, index, name, len(name), flags)
            a, b, c, d = self._matrix[:4]
            # Most publishers set a size of 1 and scale by the matrix.
            size = round(abs(size * (a * d - b * c)) / (math.hypot(a, b) or 1), 1)
            quarters = math.atan2(b, a) / (math.pi / 2)
            is_square = math.isfinite(quarters + size) and size >= 1 and abs(quarters - round(quarters)) < 0.06
            font = _font(name.value.decode("latin-1"), size, bool(flags.value & _ITALIC_FLAG))
            self._by_setting[setting] = font, round(quarters) % 4 if is_square else SLANTED
        style = self._by_object[text_object] = self._by_setting[setting]
        return style


@lru_cache(maxsize=4096)
def _font(name: str, size: float, is_italic: bool) -> Font:
    # Each subset of one font has a tag of its own.
    name = re.sub(r"^[A-Z]{6}\+|^[A-Z][a-z]{5}(?=Adv)|\+\w{1,2}$", "", name)
    return Font(
        name, size, bool(_BOLD.search(name)), is_italic or bool(_ITALIC.search(name)), bool(_MATHS.search(name))
    )
