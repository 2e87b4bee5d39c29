import pytest
from hypothesis import given
from hypothesis import strategies as st

from citegist.text.markers import find_markers, strip_markers

NAMES = st.sampled_from(["Lee", "Müller", "van der Berg", "O'Neil", "Smith-Jones", "Åström"])
WHO = st.one_of(NAMES, st.builds("{} et al.".format, NAMES), st.builds("{} and {}".format, NAMES, NAMES))
CITED = st.builds("{}{} {}".format, WHO, st.sampled_from([",", ""]), st.integers(1900, 2030))
MARKERS = st.one_of(
    st.lists(CITED, min_size=1, max_size=4).map(lambda cited: f"({'; '.join(cited)})"),
    st.lists(st.integers(1, 300), min_size=1, max_size=5).map(str),
)


def found(text):
    return [text[start:end] for start, end in find_markers(text)]


@pytest.mark.parametrize(
    ("text", "markers", "stripped"),
    [
        ("Priors help [3-5].", ["[3-5]"], "Priors help."),
        ("Priors help [1], [2] a lot.", ["[1]", "[2]"], "Priors help a lot."),
        ("Priors help [Lee19, KW+20].", ["[Lee19, KW+20]"], "Priors help."),
        ("Lee et al. (2019a,b) use priors.", ["Lee et al. (2019a,b)"], "Lee et al. use priors."),
        ("It rains (e.g., Lee & Kim, 2019, p. 4).", ["(e.g., Lee & Kim, 2019, p. 4)"], "It rains."),
        ("It rains (mostly at night; Lee 2019).", ["Lee 2019"], "It rains (mostly at night)."),
    ],
)
def test_markers_are_found_and_stripped(text, markers, stripped):
    assert found(text) == markers
    assert strip_markers(text) == stripped


@pytest.mark.parametrize(
    "text",
    ["Take x ∈ [1, 5].", "Scores lie in [0, 1].", "Read a[2] first.", "It ended (March 2019).", "Few (n = 2019)."],
)
def test_lookalikes_are_left_alone(text):
    assert find_markers(text) == []
    assert strip_markers(text) == text


@given(MARKERS)
def test_a_marker_is_found_whole(marker):
    text = f"Soils dry out {marker}, and crops fail."
    assert found(text) == [marker]
    assert strip_markers(text) == "Soils dry out, and crops fail."


@given(st.lists(st.one_of(MARKERS, st.text("([]),;. aL19-", max_size=8))).map("".join))
def test_spans_are_ordered_and_inside_any_text(text):
    edges = [edge for span in find_markers(text) for edge in span]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)
    assert len(strip_markers(text)) <= len(text)
