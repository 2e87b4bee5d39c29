"""Words into lines, with their characters in ordinary forms."""

import re
import unicodedata
from itertools import pairwise
from statistics import median

from citegist.readers.pdf.accents import place_accents
from citegist.readers.pdf.layout import Line, Word

_REPLACED = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in [*range(0xFB00, 0xFB07), *range(0x1D400, 0x1D800)]},
    # A glyph with no Unicode value may be a ligature: keep it apart, as a private character, for `Speller`.
    **{code: chr(0xF600 + code) for code in [*range(0x20), *range(0x7F, 0xA0)]},
    **dict.fromkeys([0x200B, 0x200C, 0x200D, 0x2028, 0x2029, 0x2060, 0xFEFF, 0xFFFD, 0xFFFF], ""),
    **dict.fromkeys([0xAD, 0x2010, 0x2011, 0xFFFE], "-"),
}
# TeX's symbol fonts often come with no Unicode table, and PDFium then gives the codes as letters.
_TEX_SYMBOLS = {"CMSY": str.maketrans("0>", "′⊤"), "CMEX": str.maketrans("PXQYRZ", "∑∑∏∏∫∫")}
_SURROGATE = re.compile("[\ud800-\udfff]")


def build_lines(page: int, words: list[Word]) -> list[Line]:
    rows: list[list[Word]] = []
    # The last word of the line's main text, and the last word of all.
    anchor = last = None
    for word in place_accents(words):
        text, left, _, baseline, font, spaced = word
        if font.is_maths and (table := _TEX_SYMBOLS.get(font.name[:4])):
            word = word._replace(text=text.translate(table))
        if not (word.text.isascii() and text.isprintable()):
            word = word._replace(text=_repaired(word.text))
            if not word.text:
                continue
        is_alike = anchor is last and anchor is not None and font is anchor.font and baseline == anchor.baseline
        if anchor is None or last is None or not ((is_alike and left >= last.left) or _continues(anchor, last, word)):
            rows.append([word])
            anchor = last = word
            continue
        gap = (left - last.right) / (font.size if is_alike else max(font.size, anchor.font.size))
        if -0.5 < gap < 0.04 if spaced else gap > 0.17:
            word = word._replace(spaced=not spaced)
        rows[-1].append(word)
        last = word
        if is_alike or (font.size >= anchor.font.size and not font.is_maths):
            anchor = word
    return _mended([Line(page, _unspread(row)) for row in rows])


def _continues(anchor: Word, last: Word, word: Word) -> bool:
    """Whether the word is on the line whose main text so far is like `anchor`."""
    size = max(anchor.font.size, word.font.size)
    reach = 0.9 if word.font.is_maths or anchor.font.is_maths else 0.6
    is_near = word.left > last.left - (2 * size if word.font.size < size or last.font.size < size else 0.7 * size)
    is_drop_capital = anchor.font.size > 2 * word.font.size and len(anchor.text) == 1
    return abs(word.baseline - anchor.baseline) < reach * size and is_near and not is_drop_capital


def _unspread(row: list[Word]) -> list[Word]:
    """Close up "R E F E R E N C E S". Only a space clearly wider than the others parts two words."""
    if len(row) < 4 or len(row[2].text) > 4 or len(row[3].text) > 4:
        return row
    letters = [word for word in row if word.text.isalpha() and not word.font.is_maths]
    short = sum(len(word.text) <= (2 if word.text.isupper() else 1) for word in letters)
    if short < max(4, 0.6 * len(row)):
        return row
    gaps = [(after.left - before.right) / after.font.size for before, after in pairwise(row)]
    usual = median(gaps)
    if usual > 0.6:
        return row
    joined = [row[0]]
    for word, gap in zip(row[1:], gaps, strict=True):
        last = joined[-1]
        if gap < usual + 0.14 and word.font == last.font and word.text[0].isalpha() and last.text.isalpha():
            joined[-1] = last._replace(text=last.text + word.text, right=word.right)
        else:
            joined.append(word)
    return joined


def _mended(lines: list[Line]) -> list[Line]:
    """Rejoin the lines that a fraction or a large operator cut in parts, and give a drop capital to its word."""
    mended: list[Line] = []
    for line in lines:
        if mended and _is_drop_capital(mended[-1], line):
            first = line.words[0]
            joint = " " if mended[-1].text in "AI" and line.text[0].isupper() and not first.text.isupper() else ""
            first = first._replace(text=mended.pop().text + joint + first.text)
            line = Line(line.page, [first, *line.words[1:]])
        for back, earlier in enumerate(reversed(mended[-4:]), 1):
            if abs(earlier.baseline - line.baseline) < 1 and _resumes(mended[-back:], line):
                first = line.words[0]._replace(spaced=line.left - mended[-1].right > 0.15 * line.size)
                words = [word for part in mended[-back:] for word in part.words]
                line = Line(line.page, [*words, first, *line.words[1:]])
                del mended[-back:]
                break
        mended.append(line)
    return mended


def _resumes(parts: list[Line], line: Line) -> bool:
    gap = line.left - max(part.right for part in parts)
    return abs(gap) < line.size and all(len(part.text) < 15 and part.left > parts[0].left for part in parts[1:])


def _is_drop_capital(letter: Line, line: Line) -> bool:
    is_beside = abs(line.left - letter.right) < line.size and 0 <= line.baseline - letter.baseline < 1.2 * letter.size
    return len(letter.text) == 1 and letter.text.isupper() and letter.size > 1.8 * line.size and is_beside


def _repaired(text: str) -> str:
    if _SURROGATE.search(text):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    if "\xad" in text[:-1]:
        text = text[:-1].replace("\xad", "") + text[-1]
    return unicodedata.normalize("NFC", text.translate(_REPLACED))
