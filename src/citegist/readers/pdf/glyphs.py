"""The words of a page, from PDFium, in the order that the file draws them.

A call into PDFium costs more than the rest of the reader spends on a character, so only the ends of a word are
asked about, unless they were drawn by different text objects.
"""

import ctypes
import math
import re
from collections import defaultdict
from functools import lru_cache
from typing import Any

import pypdfium2.raw as pdfium

from citegist.readers.pdf.layout import Font, Rectangle, Word

_SPACES = " \t\xa0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u3000"
# PDFium puts U+FFFE for a hyphen that ends a line, and no line break after it.
_TOKEN = re.compile(f"[^{_SPACES}\r\n\ufffe]+\ufffe?|\ufffe")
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

_Style = tuple[Font, int]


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
        text, crop = self._text(), self._crop
        width, height = crop.right - crop.left, crop.top - crop.bottom
        x, y, box = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
        into_x, into_y, into_box = map(ctypes.byref, (x, y, box))
        found: dict[int, list[Word]] = defaultdict(list)
        for token in _TOKEN.finditer(text):
            for start, end, (font, turns) in self._runs(*token.span()):
                _origin_at(self._address, start, into_x, into_y)
                _box_at(self._address, end - 1, into_box)
                left, baseline = x.value - crop.left, y.value - crop.bottom
                if turns == SLANTED or font.size < 1 or not (-2 <= left <= width and -2 <= baseline <= height):
                    continue
                if turns == 0:
                    right = box.right - crop.left
                elif turns == 1:
                    left, right, baseline = baseline, box.top - crop.bottom, width - left
                elif turns == 2:
                    left, right, baseline = width - left, crop.right - box.left, height - baseline
                else:
                    left, right, baseline = height - baseline, crop.top - box.bottom, left
                spaced = start > 0 and text[start - 1] in _SPACES
                found[turns].append(Word(text[start:end], left, max(left, right), baseline, font, spaced))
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

    def _runs(self, start: int, end: int) -> list[tuple[int, int, _Style]]:
        """The parts of a word that are each in one font."""
        first = _object_at(self._address, start)
        style = self._by_object.get(first) or self._style(first, start)
        if end - start == 1 or _object_at(self._address, end - 1) == first:
            return [(start, end, style)]
        runs = []
        for index in range(start + 1, end):
            text_object = _object_at(self._address, index)
            other = self._by_object.get(text_object) or self._style(text_object, index)
            if other != style:
                runs.append((start, index, style))
                start, style = index, other
        return [*runs, (start, end, style)]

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
            is_square = math.isfinite(quarters + size) and abs(quarters - round(quarters)) < 0.06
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
