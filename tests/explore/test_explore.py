import pytest
from support import citing, paper

from citegist import CitegistError


@pytest.fixture
def small(library, add_papers):
    outside = {"title": "Heat islands of the northern plains", "authors": ["Diaz, Eva"], "year": 1999}
    add_papers(
        paper("trees", "Street trees cool the air", authors=["Müller, Jan", "van Dijk, Els"], year=2015),
        paper("roofs", "Reflective roofs", "Measured in 2015 beside street trees.", year=2018),
        citing("review", "A review", "Both help.", "trees", "roofs", outside, year=2021),
        citing("sleep", "Warm nights", "Cities are hot.", outside, year=2022),
        paper("elms", "Street trees cool the pavement", year=2023),
    )
    return library


@pytest.mark.parametrize(
    ("words", "options", "expected"),
    [
        ("tree air", {}, ["trees"]),
        ("street trees 2015", {}, ["trees"]),
        ("muller", {}, ["trees"]),
        ("roofs", {}, ["roofs"]),
        ("", {"author": "Els van Dijk"}, ["trees"]),
        ("", {"year": "2018-2022"}, ["sleep", "review", "roofs"]),
        ("street", {"year": "2018-"}, ["elms", "roofs"]),
        ('"); DROP TABLE papers; -- *', {}, []),
    ],
)
def test_search(small, words, options, expected):
    assert [found.id for found in small.search(words, **options)] == expected


def test_a_senseless_year_is_refused(small):
    with pytest.raises(CitegistError, match="range of years"):
        small.search(year="recent")


def test_related_gives_its_reasons(small):
    reasons = {other.paper.id: other.reasons for other in small.related("trees")}
    assert reasons["roofs"] == ("cited together by 1",)
    assert reasons["review"] == ("cites trees",)
    assert reasons["elms"][0].startswith("similar text: ")
    assert {other.paper.id: other.reasons for other in small.related("sleep")} == {"review": ("1 shared reference",)}


def test_doctor_suspects_near_duplicates_until_the_user_decides(library, add_papers):
    add_papers(paper("a", "Street trees cool the night air", "Text."), paper("b", "Street trees cool the nights air"))
    assert library.doctor()[0].fix == "If they are one work: citegist merge a b"
    library.merge("a", "b")
    assert library.doctor() == []
    library.split("a")
    assert [(ailment.kind, ailment.subject) for ailment in library.doctor()] == [("no-text", "b")]


def test_missing_ranks_the_example_library(example_library):
    assert [(work.authors[0].split(",")[0], len(work.cited_by)) for work in example_library.missing(top=2)] == [
        ("Verhoef", 5),
        ("Hallam", 3),
    ]


def test_the_doctor_names_a_missing_attachment_and_accepts_an_abstract(library, tmp_path):
    (tmp_path / "a.bib").write_text("@article{a, title={Elms}, abstract={We count elms.}, file={gone/a.pdf}}")
    library.add(tmp_path / "a.bib")
    assert [(ailment.kind, ailment.subject) for ailment in library.doctor()] == [("missing-pdf", "a: gone/a.pdf")]
