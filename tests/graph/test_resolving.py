import pytest
from support import citing, paper

TITLE = "Street trees cool the night air of dense cities"
CITED = paper("lee", TITLE, doi="10.1234/abc", arxiv="1901.00001", volume="12", pages="100-110")
SENTENCE = "Street trees make the air of a city cooler at night."


@pytest.mark.parametrize("cited_first", [True, False])
@pytest.mark.parametrize(
    "reference",
    [
        "lee",
        {"doi": "10.1234/abc"},
        {"arxiv": "1901.00001"},
        {"title": TITLE.lower(), "authors": ["Lee, A."], "year": 2019},
        {"title": TITLE.replace("cities", "citeis"), "authors": ["Lee, A."], "year": 2020},
        {"text": f"A. Lee, {TITLE}, Urban Air 12 (2020)."},
        {"authors": ["Lee, A."], "year": 2020, "volume": "12", "pages": "100"},
    ],
    ids=["key", "doi", "arxiv", "title", "slip", "unparsed", "no-title"],
)
def test_a_reference_resolves_in_either_order(library, add_papers, reference, cited_first):
    for item in [CITED, citing("kim", "Roofs", SENTENCE, reference)][:: 1 if cited_first else -1]:
        add_papers(item)
    found = library.get("kim")
    assert [found.references[0].paper, found.citations[0].paper] == ["lee", "lee"]
    assert library.connections("lee").quotes[0].text == SENTENCE
    assert library.missing() == []


@pytest.mark.parametrize(
    "reference",
    [
        {"title": TITLE.replace("dense", "coastal"), "authors": ["Lee, A."], "year": 2020},
        {"title": TITLE, "authors": ["Okafor, C."], "year": 2020},
        {"title": TITLE, "authors": ["Lee, A."], "year": 2009},
        {"key": "lee", "title": "A grammar of Korean", "authors": ["Lee, Min"], "year": 2020},
    ],
    ids=["other-word", "other-author", "other-year", "reused-key"],
)
def test_a_near_miss_is_an_outside_work(library, add_papers, reference):
    add_papers(CITED, citing("kim", "Roofs", SENTENCE, reference))
    assert library.get("kim").references[0].paper is None
    assert [work.title for work in library.missing()] == [reference["title"]]


def test_references_to_one_missing_work_are_one_node(library, add_papers):
    work = {"title": TITLE, "authors": ["Lee, Ana"], "year": 2020}
    spellings = [work, work, work | {"pages": "7-9"}, work | {"title": TITLE[7:], "pages": "100", "volume": "12"}]
    spellings += [work | {"pages": "100", "volume": "12"}] * 2
    other = {"title": "Roofs that reflect sunlight", "authors": ["Diaz, Eva"], "year": 2001}
    add_papers(*(citing(f"p{n}", f"Study {n}", SENTENCE, spelled) for n, spelled in enumerate([*spellings, other])))
    first, second = library.missing()
    assert (first.title, first.pages, first.doi, len(first.cited_by)) == (TITLE, "100", None, 6)
    assert (second.cited_by, second.quotes[0].text) == (("p6",), SENTENCE)


def test_removing_a_paper_turns_it_into_an_outside_work(library, add_papers):
    add_papers(CITED, citing("kim", "Roofs", SENTENCE, {"title": TITLE, "year": 2020}))
    library.remove("lee")
    assert library.get("kim").citations[0].paper is None
    assert [work.title for work in library.missing()] == [TITLE]
    library.remove("kim")
    assert library.missing() == []
