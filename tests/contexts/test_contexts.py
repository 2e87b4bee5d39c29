import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import paper

from citegist.contexts.methods import chooser
from citegist.contexts.passage import Passage
from citegist.graph.neighbours import citances_of
from citegist.store.database import Database
from citegist.store.papers import find_node

TEXT = "Far.\n\nCities are hot. Roofs help [3]. Trees cool the air [CITE] at night. They need water.\n\nWe stop."


def chosen(name, text=TEXT, annotated=None):
    return " ".join(
        " ".join(piece.text for piece in chooser(name)(Passage.of(text), annotated)).replace(".", "").split()
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("sentence", "Trees cool the air at night"),
        ("window-2", "the air at night"),
        ("1up", "Roofs help Trees cool the air at night"),
        ("0up2down", "Trees cool the air at night They need water We stop"),
        ("paragraph", "Cities are hot Roofs help Trees cool the air at night They need water"),
    ],
)
def test_the_papers_windows(name, expected):
    assert chosen(name) == expected


def test_annotated_sentences_by_sentiment():
    annotated = [("They need water.", "n"), ("Cities are hot.", "o")]
    assert chosen("annotated-n", annotated=annotated) == "Trees cool the air at night They need water"
    assert chosen("annotated-po", annotated=annotated) == "Trees cool the air at night Cities are hot"


@pytest.mark.parametrize(
    "text", ["One came first. Trees cool", "One came first. Trees cool.", "One came first. Trees cool. [cite]\r\n"]
)
def test_without_a_placeholder_the_place_is_the_end_of_the_last_sentence(text):
    assert chosen("sentence", text) == "Trees cool"


def weights(text):
    return {piece.text.strip(". "): piece.weight for piece in chooser("selected")(Passage.of(text), None)}


def test_selected_prefers_the_clause_of_its_own_citation():
    found = weights("Cities have tried reflective roofs [3], street trees [CITE] and shallow ponds [5].")
    assert found["street trees"] > 0.5 > max(found["and shallow ponds"], found["Cities have tried reflective roofs"])


def test_selected_follows_a_pronoun_and_stops_at_another_citation():
    opening = "[CITE] measured the air under street trees. "
    follows = weights(opening + "They found that elms cool most.")["They found that elms cool most"]
    assert follows > 1.5 * weights(opening + "Kim (2018) found that elms cool most.")["found that elms cool most"]


def test_a_profile_holds_the_clauses_about_that_paper(library, add_papers):
    sentence = "Cities have tried street trees [1], reflective roofs [2] and shallow ponds [3]."
    citations = [{"section": 0, "sentence": 0, "start": 31, "end": 34, "paper": "trees"}]
    add_papers(paper("trees", "Elms"), paper("review", "A review", sentence, citations=citations))
    database = Database(library.folder)
    [[citance]] = citances_of(database, [find_node(database, "trees")]).values()
    database.close()
    assert ("street trees" in citance.context, "ponds" in citance.context, citance.quote.text) == (
        True,
        False,
        sentence,
    )


@given(
    st.lists(
        st.sampled_from(["[CITE]", "[3]", "(Lee, 2019)", "Lee", "trees", ".", ",", "(", ")", "\n\n", " ", "é😀"]),
        max_size=14,
    )
)
def test_any_text_has_a_context(pieces):
    passage = Passage.of(" ".join(pieces))
    assert "[CITE]" in passage.sentence.text
    assert all(0 < piece.weight <= 1 for piece in chooser("selected")(passage, None))


@pytest.mark.parametrize("following", ["A roof does too.", "BERT does not.", "Roofs do too."])
def test_a_place_after_a_full_stop_belongs_to_the_sentence_before(following):
    assert chosen("sentence", f"Trees cool. [CITE] {following}") == "Trees cool"
