"""Accents that TeX and its like draw apart from their letters. PDFium may report one anywhere in the line."""

import unicodedata
from collections import defaultdict

from citegist.readers.pdf.layout import Word

# Some fonts have their diaeresis where the euro sign should be.
ACCENTS = dict(
    zip(
        "´`¨€ˆ˜ˇ˘˙˚˝¯¸˛",
        "\u0301\u0300\u0308\u0308\u0302\u0303\u030c\u0306\u0307\u030a\u030b\u0304\u0327\u0328",
        strict=True,
    )
)
_WIDTHS = {**dict.fromkeys("iıjlftrI.,;:()[]-’", 0.62), **dict.fromkeys("mwMW", 1.7)}
_LAST_LATIN = 0x17F


def place_accents(words: list[Word]) -> list[Word]:
    """The words, with each accent moved onto the letter under it. One over no letter is dropped."""
    accents = [word for word in words if word.text in ACCENTS]
    if not accents:
        return words
    words = list(words)
    levels = {round(accent.baseline) + shift for accent in accents for shift in range(-4, 2)}
    rows: dict[int, list[int]] = defaultdict(list)
    for index, word in enumerate(words):
        if (level := round(word.baseline)) in levels and word.text not in ACCENTS:
            rows[level].append(index)
    signs: set[Word] = set()
    for accent in accents:
        middle, height = (accent.left + accent.right) / 2, round(accent.baseline)
        near = (index for level in range(height + 1, height - 5, -1) for index in rows.get(level, ()))
        under = next((index for index in near if words[index].left <= middle < words[index].right), None)
        if under is not None:
            words[under] = words[under]._replace(text=_accented(words[under], middle, ACCENTS[accent.text]))
        elif accent.text == "€":
            signs.add(accent)
    return [word for word in words if word.text not in ACCENTS or word in signs]


def _accented(word: Word, position: float, mark: str) -> str:
    """Only the word's ends are known, so take the nearest letter that some language puts this mark on."""
    widths = [_WIDTHS.get(letter, 1.4 if letter.isupper() else 1) for letter in word.text]
    target = sum(widths) * (position - word.left) / (word.right - word.left)
    nearest = sorted(range(len(widths)), key=lambda index: abs(sum(widths[:index]) + widths[index] / 2 - target))
    if mark in "\u0300\u0301\u0302\u0308":
        nearest[:2] = sorted(nearest[:2], key=lambda index: word.text[index].lower() not in "aeiıou")
    for index in nearest[:2]:
        letter = unicodedata.normalize("NFC", word.text[index].replace("ı", "i") + mark)
        if len(letter) == 1 and (ord(letter) <= _LAST_LATIN or len(word.text) == 1):
            return word.text[:index] + letter + word.text[index + 1 :]
    return word.text
