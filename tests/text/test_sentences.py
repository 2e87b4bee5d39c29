import pytest

from citegist.text.sentences import sentence_spans, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Lee et al. (2019) use priors (e.g. Fig. 2)."],
        ["We grew E. coli overnight.", "mRNA levels rose.", "It took 5 min.", "The rest died."],
        ["It is the state of the art.", "We beat it."],
        ["This holds for all n.", "The proof is short (see Sec. 2. It is easy)."],
    ],
)
def test_splits_where_a_reader_would(sentences):
    assert list(split_sentences("  ".join(sentences))) == sentences


@pytest.mark.parametrize(
    ("first", "markers"),
    [
        ("Costs rose sharply.12,13", [(19, 24)]),
        ("Costs rose sharply.12,13", [(19, 21), (22, 24)]),
        ("Costs rose sharply.[1]", [(19, 22)]),
        ("Costs rose sharply. [1]", [(20, 23)]),
    ],
)
def test_a_marker_after_the_full_stop_stays_with_its_sentence(first, markers):
    text = f"{first} Later they fell."
    assert [text[start:end] for start, end in sentence_spans(text, markers)] == [first, "Later they fell."]


@pytest.mark.parametrize(
    "sentences",
    [
        ("Elms give shade.", "A pilot showed it."),
        ("We lost one of ten.", "Previous studies lost more."),
        ("It stood for 2 h.", "Fig. 3a presents the result."),
        ("We thank Prof. Lee for the sensors.",),
    ],
)
def test_ordinary_words_that_the_splitter_takes_for_abbreviations(sentences):
    assert split_sentences(" ".join(sentences)) == sentences
