import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citegist.paper import Reference
from citegist.text.linking import Linker
from citegist.text.references import parse_reference

NUMBERED = [Reference(text=f"[{number}] An entry.") for number in range(1, 131)]
NAMED = [
    parse_reference(f"{who} ({when}). Dry roots. Soil Science, 1, 2–3.")
    for who, when in [
        ("Lee, A., Kim, B., & Wu, C.", "2019a"),
        ("Lee, A., Wu, C., & Kim, B.", "2019b"),
        ("Lee, A., & Kim, B.", "2019"),
        ("Kim, B.", "2019"),
        ("Kim, B.", "2021"),
        ("van der Berg, Z., & Müller, D.", "2020"),
        ("World Soil Council", "2014"),
    ]
]


def raised(text):
    """The text without its ^{...} marks, and the spans that they enclosed."""
    spans = []
    while found := re.search(r"\^\{(.*?)\}", text):
        text = text[: found.start()] + found[1] + text[found.end() :]
        spans.append((found.start(), found.start() + len(found[1])))
    return text, spans


def cited(linker, text):
    return [marker.reference for marker in linker.markers(*raised(text))]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Roots grow [3-5, 9].", [3, 4, 5, 9]),
        ("Roots grow [3]–[5].", [3, 4, 5]),
        ("Roots grow [123–5].", [123, 124, 125]),
        ("Roots grow [7, p. 12] and [8a,b].", [7, 8]),
        ("Roots grow.^{12,13} Later", [12, 13]),
        ("Roots grow^{2}–^{4} fast", [2, 3, 4]),
        ("Roots grow,^{[6]} as in ref. 9.", [6, 9]),
        ("Roots grow.¹² Later", [12]),
        ("It spread with COVID-19^{5} and vitamin D^{14}.", [5, 14]),
        ("Take x ∈ [1, 5], the span [1, 900] and [0, 1].", []),
        ("We fed ^{13}C to 10^{5} roots on 4 m^{2} with Ca^{2+}, R^{2} = 0.9.", []),
    ],
)
def test_numbers(text, numbers):
    assert cited(Linker(NUMBERED), text) == [number - 1 for number in numbers]


@pytest.mark.parametrize(
    ("text", "markers"),
    [
        ("Lee et al. (2019a,b) agree.", [("Lee et al. (2019a,b)", 0), ("Lee et al. (2019a,b)", 1)]),
        ("Recently, Lee and Kim (2019) agreed.", [("Lee and Kim (2019)", 2)]),
        ("So (Kim 2019, 2021).", [("Kim 2019, 2021", 3), ("Kim 2019, 2021", 4)]),
        ("So (see van der Berg & Muller, 2020; WSC 2014).", [("van der Berg & Muller, 2020", 5), ("WSC 2014", 6)]),
        ("Kim’s (2021) view holds.", [("Kim’s (2021)", 4)]),
        ("In 2019 Kim left (Park, 2019; Kim, 1990).", []),
    ],
)
def test_names_and_years(text, markers):
    assert [(text[start:end], index) for start, end, index in Linker(NAMED).markers(text)] == markers


def test_labels_may_be_keys():
    assert cited(Linker(NAMED[:2], ["LKW19", "LW+19"]), "Roots grow [LW+19, LKW19] in [mm].") == [0, 1]


def test_a_footnote_mark_is_no_citation_in_a_paper_of_another_style():
    linker = Linker(NAMED)
    linker.learn([raised("Roots grow.^{1} They drink (Kim, 2019).")])
    assert cited(linker, "Roots grow.^{1} They drink (Kim, 2019).") == [3]


def test_numbers_in_parentheses_count_only_where_they_are_the_style():
    text = "Roots grow (1, 2) and drink (3–5), by Eq. (6)."
    linker = Linker(NUMBERED)
    assert cited(linker, text) == []
    linker.learn([(text, [])])
    assert cited(linker, text) == [0, 1, 2, 3, 4]


@given(
    st.lists(st.tuples(st.integers(1, 120), st.integers(0, 5)), min_size=1, max_size=6),
    st.sampled_from(["[{}]", "^{{{}}}"]),
    st.sampled_from("-–"),
)
def test_every_number_of_a_list_is_linked(ranges, form, dash):
    marker = form.format(",".join(f"{first}{dash}{first + more}" if more else str(first) for first, more in ranges))
    expected = {first + step - 1 for first, more in ranges for step in range(more + 1)}
    assert cited(Linker(NUMBERED), f"Roots grow{marker} fast.") == sorted(expected)


@given(st.lists(st.sampled_from(["Lee", "Kim", " ", "et al.", "(", ")", "[", "]", "2019", "a", ",", "-", "3", "²"])))
def test_markers_lie_inside_any_text(pieces):
    text = "".join(pieces)
    for start, end, index in Linker(NAMED).markers(text):
        assert 0 <= start < end <= len(text)
        assert 0 <= index < len(NAMED)
