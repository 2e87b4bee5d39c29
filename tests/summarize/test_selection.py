import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citegist import CitegistError, Paper, Section
from citegist.summarize.document import Document
from citegist.summarize.selection import Budget, Ranking, select
from citegist.text.prose import is_prose

GOOD = [
    "Street trees lowered the air temperature by two degrees at night.",
    "Reflective roofs lost a third of their albedo within four years.",
    "People slept less when the bedroom was warmer than usual.",
    "Irrigation of parks kept most of the cooling with half the water.",
]
DEBRIS = [
    "Figure 2: Air temperature along the two streets at night.",
    "Table 1. Sensors and the streets that they stand in.",
    "Oak 12.4 3.1 0.82 Elm 11.9 2.7 0.79 and Ash 9.1 2.2 0.64.",
    "and then fell sharply in the hour after the sun had set.",
    "The cooling of each street is then given by the following:",
    "Let T = a x + b y − c z for x ∈ X , y ∈ Y .",
    "The data are at https://example.org/data for anyone to use.",
]


def chosen(texts, budget, filtered=True):
    document = Document.of(Paper(sections=(Section(sentences=tuple(texts)),)))
    ranking = Ranking(-np.arange(len(texts), dtype=np.float32), filtered)
    return [texts[at] for at in sorted(select(document, ranking, budget))]


@pytest.mark.parametrize("text", DEBRIS)
def test_debris_is_not_prose(text):
    assert not is_prose(text)


@pytest.mark.parametrize("text", [*GOOD, "mRNA levels of the gene rose in all of the mice (Lee et al., 2019)."])
def test_sentences_are_prose(text):
    assert is_prose(text)


def test_debris_and_repeats_are_passed_over():
    repeat = "At night, street trees lowered the air temperature by about two degrees."
    assert chosen([*DEBRIS, GOOD[0], GOOD[0], repeat, GOOD[1]], Budget(sentences=2)) == GOOD[:2]


def test_the_printed_form_filters_nothing():
    assert chosen([*DEBRIS, *GOOD], Budget(sentences=2), filtered=False) == DEBRIS[:2]


def test_three_sentences_asked_for_are_three_given():
    assert chosen([*DEBRIS, GOOD[0]], Budget(sentences=3)) == [*DEBRIS[:2], GOOD[0]]


@given(st.lists(st.sampled_from(GOOD + DEBRIS), min_size=1, max_size=12), st.integers(1, 60))
def test_the_word_limit_is_hard_and_nothing_repeats(texts, words):
    summary = chosen(texts, Budget(words=words))
    assert len(" ".join(summary).split()) <= words
    assert len(set(summary)) == len(summary)
    assert summary or all(len(text.split()) > words for text in texts)


def test_a_section_headed_abstract_is_left_out():
    paper = Paper(sections=(Section(heading="ABSTRACT", sentences=(GOOD[0],)), Section(sentences=(GOOD[1],))))
    assert Document.of(paper).texts == [GOOD[1]]


@pytest.mark.parametrize(("words", "sentences"), [(0, None), (None, -1), (10, 2)])
def test_senseless_budgets_are_refused(words, sentences):
    with pytest.raises(CitegistError):
        Budget(words, sentences)
