import pytest

from citegist.readers.pdf.layout import Font, Page, Word
from citegist.readers.pdf.lines import build_lines
from citegist.readers.pdf.passage import Passage
from citegist.readers.pdf.spelling import Speller, restore_ligatures

FONT = Font("Serif", 10)


def row(text, baseline=700):
    words, left = [], 72
    for part in text.split():
        words.append(Word(part, left, left + 5 * len(part), baseline, FONT, bool(words)))
        left += 5 * len(part) + 3
    return words


def page_of(*texts):
    return Page(1, 612, 792, build_lines(1, [word for n, text in enumerate(texts) for word in row(text, 700 - 12 * n)]))


@pytest.mark.parametrize(
    ("lines", "joined"),
    [
        (["the ex-", "periment ran"], "the experiment ran"),
        (["a soil-", "based test"], "a soil-based test"),
        (["co-op or co-", "op"], "co-op or co-op"),
        (["the non-", "European farms"], "the non-European farms"),
        (["pre- or mid-", "and late season"], "pre- or mid- and late season"),
        (["pages 12–", "15"], "pages 12–15"),
        (["at https://doi.org/10.5555/", "ab-", "12.3 and"], "at https://doi.org/10.5555/ab-12.3 and"),
        (["at www.example.org.", "Then we"], "at www.example.org. Then we"),
    ],
)
def test_lines_are_joined(lines, joined):
    page = page_of(*lines)
    assert Passage(page.lines, Speller([page])).text == joined


def test_private_ligatures_are_learned_from_their_words():
    page = page_of("we de\ue001ne a \ue001lter a\ue002er the e\ufb00ect", "of 5 \ue003 2 days")
    restore_ligatures([page])
    assert [line.text for line in page.lines] == ["we define a filter after the effect", "of 5 \ufffd 2 days"]


def test_an_accent_drawn_later_finds_its_letter():
    words = row("by Muller and Lee")
    accent = Word("¨", words[1].left + 8, words[1].left + 12, 700, FONT, True)
    assert [line.text for line in build_lines(1, [*words, accent])] == ["by Müller and Lee"]


def test_spread_letters_are_closed_up():
    assert page_of("R E F E R E N C E S").lines[0].text == "REFERENCES"


def test_a_drop_capital_joins_its_word():
    capital = Word("R", 45, 70, 676, Font("Serif", 36), False)
    assert build_lines(1, [capital, *row("oots grow")])[0].text == "Roots grow"
