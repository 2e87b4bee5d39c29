import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from citegist import Library, Paper
from citegist.export import bibtex, csl, ris
from citegist.export.citable import Citable
from citegist.readers import bibtex as bibtex_reader
from citegist.readers import json as json_reader
from citegist.readers import ris as ris_reader

BIB = r"""
@string{up = "Urban Press"}
@proceedings{vol, title = {Heat in Cities}, editor = {M{\"u}ller, Jo and Kim, Bo}, publisher = up, date = {2020-03}}
@inproceedings{lee2020, author = {Lee, Ana}, title = {{CO$_2$} under trees}, subtitle = {A survey}, crossref = {vol},
  month = mar, mine = {50% read}, file = {C:\a_b.pdf}}
"""
RIS = """TY  - CHAP
ID  - kim2019
A1  - Kim, Bo
A2  - Ray, Al
T1  - Shade at night
T2  - Heat in Towns
Y1  - 2019/05/01
PB  - Urban Press
SN  - 978-3-16-148410-0
KW  - heat
KW  - shade
C1  - mine
ER  -
"""
CSL = {
    "id": "ray2018",
    "type": "chapter",
    "title": "[1]",
    "author": [{"family": "Berg", "non-dropping-particle": "van", "given": "Al"}],
    "editor": [{"family": "Kim", "given": "Bo"}],
    "issued": {"date-parts": [[2018, 4]]},
    "publisher": "Urban Press",
}
CITED = {"title": "Street trees cool the air at night", "authors": ["Lee, Ana"], "year": 2020}
PLACE = {"venue": "Urban Climate", "volume": "3", "issue": "2", "pages": "10-19"}


@pytest.fixture
def add_text(library, tmp_path):
    def add(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        assert not library.add(tmp_path / name).failures

    return add


def fields_of(text):
    (entry,) = bibtex_reader.parse(text)
    return entry.paper.original.fields


def test_bibtex_keeps_every_field_and_takes_corrections(library, add_text):
    add_text("mine.bib", BIB)
    came = library.get("lee2020").original.fields
    assert fields_of(library.entry("lee2020")) == came | {"year": "2020"}
    assert (came["publisher"], came["booktitle"]) == ("Urban Press", "Heat in Cities")
    assert "  month = mar,\n" in library.entry("lee2020")

    library.edit("lee2020", key="lee21", title="R&D on DNA", year=2021)
    text = library.export("lee2020").text
    kept = {name: value for name, value in came.items() if name not in ("subtitle", "date")}
    assert text.startswith("@inproceedings{lee21,")
    assert fields_of(text) == kept | {"title": r"R\&D on {DNA}", "year": "2021", "ids": "lee2020"}


def test_ris_keeps_every_tag_and_takes_corrections(library, add_text):
    add_text("mine.ris", RIS)
    assert library.entry("kim2019", format="ris").split() == RIS.split()
    library.edit("kim2019", title="Shade by day", authors=["Bo Park"])
    lines = set(library.entry("kim2019", format="ris").splitlines())
    assert lines - set(RIS.splitlines()) == {"TI  - Shade by day", "AU  - Park, Bo", "ER  - "}
    assert set(RIS.splitlines()) - lines == {"T1  - Shade at night", "A1  - Kim, Bo", "ER  -"}


def test_csl_keeps_every_variable_and_takes_corrections(library, add_text):
    add_text("mine.json", json.dumps([CSL]))
    assert json.loads(library.export(format="csl").text) == [CSL]
    library.edit("ray2018", year=2017)
    assert json.loads(library.export(format="csl").text) == [CSL | {"issued": {"date-parts": [[2017]]}}]


def test_publisher_and_editors_cross_formats(library, add_text):
    for name, text in (("a.bib", BIB), ("a.ris", RIS), ("a.json", json.dumps([CSL]))):
        add_text(name, text)
    fields = fields_of(library.entry("kim2019"))
    assert (fields["editor"], fields["publisher"], fields["isbn"]) == ("Ray, Al", "Urban Press", "978-3-16-148410-0")
    assert "issn" not in fields
    assert {"A2  - Kim, Bo", "PB  - Urban Press"} < set(library.entry("ray2018", format="ris").splitlines())
    (volume,) = json.loads(library.entry("vol", format="csl"))
    assert (volume["editor"][0], "author" in volume) == ({"family": "Müller", "given": "Jo"}, False)


def test_a_bare_paper_is_flagged_until_references_complete_it(library, add_papers, caplog):
    add_papers({"id": "lee", **CITED})
    result = library.export()
    assert result.text.startswith("% Incomplete: no venue.\n@misc{lee,")
    assert result.incomplete == {"lee": ("venue",)}
    assert len([record for record in caplog.records if "Incomplete" in record.message]) == 1
    assert "N1  - Incomplete: no venue." in library.entry("lee", format="ris")

    add_papers({"id": "citer", "references": [CITED | PLACE]})
    result = library.export("lee")
    assert result.text.startswith("@article{lee,")
    assert not result.incomplete
    assert [fields_of(result.text)[name] for name in ("journal", "volume", "number", "pages")] == [
        *("Urban Climate", "3", "2", "10--19")
    ]


def test_a_work_that_the_library_lacks_has_an_entry(library, add_papers):
    add_papers({"id": "citer", "references": [CITED | PLACE]})
    (work,) = library.missing()
    assert library.entry(work).startswith("@article{lee2020street,\n  author = {Lee, Ana},")
    assert "ID  - mine\n" in library.entry(work, format="ris", key="mine")


def test_keys_that_bibtex_cannot_take_are_replaced(library, add_papers):
    add_papers({"id": "a b,}", "title": "One"}, {"id": "Lee", "title": "Two"}, {"id": "lee", "title": "Three"})
    assert [entry.paper.id for entry in bibtex_reader.parse(library.export().text)] == ["a_b_", "Lee", "lee-2"]


def test_json_lines_read_back_whole(example_library, tmp_path):
    def whole(library, id):
        paper = library.get(id)
        return replace(paper, references=tuple(replace(entry, key=None) for entry in paper.references))

    example_library.export(file=tmp_path / "all.jsonl")
    with Library(tmp_path / "copy") as copy:
        assert not copy.add(tmp_path / "all.jsonl").failures
        assert len(copy) == len(example_library) > 0
        for paper in example_library.papers():
            assert whole(copy, paper.id) == whole(example_library, paper.id)


def test_graphml_has_the_edges_among_the_chosen_papers(library, add_papers):
    add_papers({"id": "a", "title": "<x> & \x01y", "references": ["b", "c"]}, {"id": "b", "year": 2020}, {"id": "c"})
    root = etree.fromstring(library.export("a", "b", format="graphml").text.encode())
    assert [dict(edge.attrib) for edge in root.iter("{*}edge")] == [{"source": "a", "target": "b"}]
    assert [data.text for data in root.iter("{*}data")] == ["a", "<x> & y", "b", "2020"]


def test_command_spares_sources_and_names_unknown_ids(cli, library, add_text, tmp_path):
    add_text("mine.bib", BIB)
    assert cli("export", "-o", tmp_path / "mine.bib")[0] == 2
    assert cli("export", "-o", library.folder / "library.sqlite", "--format", "ris", "--force")[0] == 2
    assert cli("export", "-o", tmp_path / "out.doc")[0] == 2
    assert (tmp_path / "mine.bib").read_text() == BIB
    status, out, err = cli("export", "nobody", "lee2020", "-o", tmp_path / "out.ris")
    assert (status, out, "nobody is neither" in err) == (1, "", True)
    assert (tmp_path / "out.ris").read_text("utf-8").count("TY  - ") == 1
    assert cli("export", "-o", tmp_path / "mine.bib", "--force")[0] == 0
    assert (tmp_path / "mine.bib").read_text("utf-8") == cli("export")[1] != BIB


WORDS = st.text("abXY19{}\\%&$#_^~@\"'`-=,|éÉßαΔ中", min_size=1, max_size=8)
TEXTS = st.lists(WORDS, min_size=1, max_size=4).map(" ".join)
NAMES = st.sampled_from(["Lee, Ana", "van Berg, Émile", "王, 明", "Food and Drug Agency", "O'Hara, J.-P.", "Plato"])
PAPERS = st.builds(
    Paper,
    id=st.just("key"),
    title=TEXTS,
    authors=st.lists(NAMES, max_size=3).map(tuple),
    year=st.none() | st.integers(1500, 2099),
    type=st.sampled_from(["article-journal", "paper-conference", "chapter"]),
    venue=TEXTS,
    volume=st.none() | st.just("12"),
    pages=st.sampled_from([None, "e12", "3-14"]),
    doi=st.sampled_from([None, "10.5555/a_b-c"]),
)


@pytest.mark.parametrize(("writer", "reader"), [(bibtex, bibtex_reader), (ris, ris_reader), (csl, json_reader)])
@given(paper=PAPERS)
def test_our_readers_get_back_what_was_written(tmp_path_factory, writer, reader, paper):
    file = tmp_path_factory.getbasetemp() / "round-trip.json"
    file.write_text("".join(writer.write([Citable.of(paper)])), "utf-8")
    (entry,) = reader.read(file)
    assert replace(entry.paper, original=None) == paper


def test_only_an_export_of_the_same_papers_is_replaced_unasked(cli, add_papers, tmp_path):
    add_papers({"id": "a", "title": "Elms", "year": 2020}, {"id": "b", "title": "Oaks", "year": 2021})
    for name in ("out.bib", "out.ris", "out.json", "out.jsonl"):
        assert [cli("export", *ids, "-o", tmp_path / name).status for ids in (["a"], [], [], ["a"])] == [0, 0, 0, 2]
        assert "Oaks" in (tmp_path / name).read_text()
    (tmp_path / "draft.tex").write_text("Mine.")
    assert cli("export", "--format", "bibtex", "-o", tmp_path / "draft.tex").status == 2
    assert (tmp_path / "draft.tex").read_text() == "Mine."


def test_biblatex_names_get_their_classic_ones(library, add_text):
    add_text("a.bib", "@article{a, title={Cocoa}, author={Lee, Ana}, journaltitle={Circulation}, date={2009-03-17}}")
    fields = fields_of(library.entry("a"))
    assert (fields["journal"], fields["year"], fields["date"]) == ("Circulation", "2009", "2009-03-17")


def test_a_body_with_commas_is_one_name(library, add_papers):
    body = "National Academies of Sciences, Engineering, and Medicine"
    add_papers({"id": "a", "title": "Heat", "authors": [body]})
    assert fields_of(library.entry("a"))["author"] == f"{{{body}}}"
    assert f'"literal": "{body}"' in library.entry("a", format="csl")


def test_edit_fills_what_an_entry_is_flagged_for(cli, library, add_papers):
    add_papers({"id": "lee", **CITED, "venue": "Urban Climate"})
    assert "lee (pages)" in cli("export").err
    assert cli("edit", "lee", "--pages", "10 -- 19", "--volume", "3", "--issue", "2").status == 0
    assert [fields_of(library.entry("lee"))[name] for name in ("volume", "number", "pages")] == ["3", "2", "10--19"]
