import pytest
from support import citing, paper, write_jsonl

from citegist import CitegistError

TITLE = "Street trees cool the night air of dense cities"


def ids(library):
    return sorted((found.id, *found.aliases) for found in library.papers())


def test_a_merge_outlives_a_changed_file_and_split_undoes_it(library, tmp_path):
    papers = [paper("a", TITLE), paper("b", "Night air under trees"), citing("c", "Roofs", "Trees cool.", "b")]
    file = write_jsonl(tmp_path / "papers.jsonl", papers)
    library.add(file)
    library.merge("a", "b")
    library.add(write_jsonl(file, [item | {"year": 2021} for item in papers]))
    assert ids(library) == [("a", "b"), ("c",)]
    assert library.get("c").references[0].paper == "a"
    library.split("a")
    assert ids(library) == [("a",), ("b",), ("c",)]
    assert library.get("c").references[0].paper == "b"


def test_a_split_outlives_removal_and_adding_again(library, tmp_path):
    file = write_jsonl(tmp_path / "papers.jsonl", [paper(key, TITLE) for key in "abc"])
    library.add(file)
    assert [found.id for found in library.split("a", "c")] == ["a", "c"]
    library.remove("a", "c")
    library.add(file)
    assert ids(library) == [("a", "b"), ("c",)]


def test_an_edit_keeps_old_keys_and_resolves_references(library, tmp_path):
    papers = [paper("a", "Untitled"), citing("c", "Roofs", "Trees cool.", {"title": TITLE, "year": 2020})]
    file = write_jsonl(tmp_path / "papers.jsonl", papers)
    library.add(file)
    library.edit("a", key="first", title=TITLE)
    library.edit("first", key="second")
    library.add(write_jsonl(file, [papers[0] | {"venue": "Urban Air"}, papers[1]]))
    found = library.get("a")
    assert (found.id, sorted(found.aliases), found.title, found.venue) == ("second", ["a", "first"], TITLE, "Urban Air")
    assert library.get("c").references[0].paper == "second"
    assert library.edit("second", key="a").id == "a"


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda library: library.edit("a", key="b"), "names another paper"),
        (lambda library: library.edit("a", key="two words", title="New"), "cannot be a citation key"),
        (lambda library: library.edit("a"), "Say what to change"),
        (lambda library: library.edit("a", doi="none"), "not a DOI"),
        (lambda library: library.merge("a", "a"), "two different papers"),
        (lambda library: library.split("a"), "as it is"),
        (lambda library: library.remove("a", "nobody"), "nobody is neither"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(library, add_papers, mistake, message):
    add_papers(paper("a", TITLE), paper("b", "Roofs"))
    with pytest.raises(CitegistError, match=message):
        mistake(library)
    assert [(found.id, found.title) for found in library.papers()] == [("a", TITLE), ("b", "Roofs")]


def test_removing_a_file_takes_out_only_what_came_from_it(cli, library, add_papers, tmp_path):
    add_papers(paper("a", "Elms in the streets of northern towns", doi="10.5555/a"))
    add_papers(paper("a2", "Elms in the streets of northern towns", doi="10.5555/a"), paper("b", "Oaks"))
    assert "an id is needed" in cli("related", tmp_path / "papers1.jsonl").err
    library.remove(str(tmp_path / "papers1.jsonl"))
    library.sync()
    assert [each.id for each in library.papers()] == ["a"]
    assert "No paper in the library came from" in cli("remove", tmp_path / "papers1.jsonl").err
