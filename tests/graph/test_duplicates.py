import pytest
from support import paper

TITLE = "Street trees cool the night air of dense cities"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({}, {"title": TITLE.upper() + ".", "authors": ["Lee, A."]}),
        ({"year": 2018, "arxiv": "1801.00001"}, {"doi": "10.1234/abc", "venue": "Urban Air"}),
        ({"year": 2019, "doi": "10.1101/2019.01.01.123", "venue": "bioRxiv"}, {"doi": "10.1234/abc"}),
        ({"doi": "10.1234/abc"}, {"doi": "10.1234/ABC", "title": f"{TITLE}: a field study", "authors": []}),
    ],
    ids=["spelling", "arxiv", "biorxiv", "doi"],
)
def test_one_work_is_one_paper_with_both_keys(library, add_papers, first, second):
    add_papers(paper("first", TITLE) | first)
    add_papers(paper("second", TITLE) | second)
    assert [(found.id, found.aliases) for found in library.papers()] == [("first", ("second",))]
    assert library.get("second").id == "first"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"title": f"{TITLE}, part I"}, {"title": f"{TITLE}, part II"}),
        ({"title": "Sleep and heat stress in aged mice"}, {"title": "Sleep and heat stress in aged rats"}),
        ({"title": "Editorial"}, {"title": "Editorial"}),
        ({"doi": "10.1145/nnnnnnn.nnnnnnn"}, {"doi": "10.1145/nnnnnnn.nnnnnnn", "title": "Roofs that reflect"}),
        ({"doi": "10.1234/a"}, {"doi": "10.1234/b"}),
        ({}, {"authors": ["Okafor, Chidi"]}),
        ({"year": 2012, "venue": "Workshop"}, {"venue": "Journal"}),
    ],
    ids=["parts", "one-word", "generic", "template-doi", "two-dois", "other-authors", "other-years"],
)
def test_different_works_stay_apart(library, add_papers, first, second):
    add_papers(paper("first", TITLE) | first)
    add_papers(paper("second", TITLE) | second)
    assert [(found.id, found.aliases) for found in library.papers()] == [("first", ()), ("second", ())]


def test_a_second_smith_2020_leaves_the_first_key_alone(library, tmp_path):
    for number, title in enumerate(["Heat in towns", "Heat at sea"]):
        file = tmp_path / f"{9 - number}.ris"
        file.write_text(f"TY  - JOUR\nAU  - Smith, Jo\nPY  - 2020\nTI  - {title}\nER  - \n")
        library.add(file)
    assert {found.id: found.title for found in library.papers()} == {
        "smith2020heat": "Heat in towns",
        "smith2020heata": "Heat at sea",
    }


def test_an_entry_and_its_pdf_are_one_paper(example_library):
    found = example_library.get("okafor2018trees")
    assert found.has_body
    assert found.original.format == "bibtex"
    assert len(example_library) == 12
