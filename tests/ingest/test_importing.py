import shutil

import pytest
from support import paper, write_jsonl
from zotero_maker import ZoteroMaker

from citegist.ingest import formats
from citegist.text.supplements import is_supplement

TREES, ROOFS = "Okafor 2018 - Street trees.pdf", "Ferreira 2019 - Reflective roofs.pdf"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "papers").mkdir()
    return tmp_path / "papers"


def entry(key, title, file=""):
    return f"@article{{{key}, title={{{title}}}, author={{Lee, Ana}}, year=2020, file={{{file}}}}}\n"


def test_bad_files_are_named_and_the_rest_go_in(library, folder, examples):
    whole = (examples / "library" / TREES).read_bytes()
    (folder / "good.PDF").write_bytes(whole)
    (folder / "cut.pdf").write_bytes(whole[:3000])
    (folder / "empty.pdf").touch()
    (folder / "photo.png").write_bytes(b"\x89PNG")
    (folder / "README.md").write_text("# My papers\n\nThings to read.\n")
    (folder / ".hidden.bib").write_text(entry("hidden", "Hidden"))
    report = library.add(folder, folder / "absent.pdf")
    assert sorted(failure.path for failure in report.failures) == [
        str(folder / f"{n}.pdf") for n in ("absent", "cut", "empty")
    ]
    assert (report.added, report.passed_over) == (1, 2)


def test_a_text_file_in_a_folder_is_a_paper_an_export_or_a_stray(library, folder):
    prose = "Street trees lowered the air temperature of the town by two degrees at night. " * 3
    (folder / "paper.txt").write_text(f"Trees at night\n\nIntroduction\n\n{prose}\n\nConclusion\n\n{prose}\n")
    (folder / "export.txt").write_text("TY  - JOUR\nTI  - Roofs\nER  - \n")
    (folder / "notes.txt").write_text(prose)
    assert library.add(folder).passed_over == 1
    assert {found.title for found in library.papers()} == {"Trees at night", "Roofs"}


def test_a_second_run_skips_what_is_unchanged_until_its_reader_improves(library, folder, monkeypatch):
    file = folder / "a.bib"
    file.write_text(entry("a", "Trees"))
    library.add(folder)
    file.write_text(entry("a", "Trees"))
    report = library.add(folder)
    assert (report.read, report.unchanged) == (0, 1)
    monkeypatch.setattr(formats.BIBTEX.reader, "VERSION", 99)
    assert [ailment.fix for ailment in library.doctor() if ailment.kind == "stale-cache"] == ["Run `citegist sync`."]
    assert library.sync().read == 1


def test_sync_follows_changes_and_respects_removal(library, folder):
    (folder / "a.bib").write_text(entry("a", "Trees") + entry("b", "Roofs") + entry("c", "Parks"))
    library.add(folder)
    library.remove("c")
    (folder / "a.bib").write_text(entry("a", "Street trees") + entry("c", "Parks"))
    (folder / "new.bib").write_text(entry("d", "Sleep"))
    library.sync()
    assert {found.id: found.title for found in library.papers()} == {"a": "Street trees", "d": "Sleep"}
    library.add(folder)
    assert "c" in library


def test_a_file_with_a_damaged_line_loses_no_earlier_entry(library, folder):
    file = write_jsonl(folder / "a.jsonl", [paper("a", "Trees"), paper("b", "Roofs")])
    library.add(file)
    file.write_text(file.read_text()[:-20])
    assert "line 2" in library.add(file).failures[0].cause
    assert len(library) == 2


def test_a_moved_file_keeps_its_id_and_corrections(library, folder, examples):
    shutil.copy(examples / "library" / TREES, folder / "a.pdf")
    library.add(folder)
    library.edit(next(library.papers()).id, key="mine")
    (folder / "a.pdf").rename(folder / "b.pdf")
    assert [ailment.kind for ailment in library.doctor()] == ["moved-file"]
    library.sync()
    assert library.connections("mine").files == (str(folder / "b.pdf"),)
    assert library.doctor() == []


def test_another_paper_under_the_same_file_name_gets_its_own_id(library, folder, examples):
    for name in (TREES, ROOFS):
        shutil.copy(examples / "library" / name, folder / "download.pdf")
        library.add(folder)
    assert [found.id[:12] for found in library.papers()] == ["ferreira2019"]


def test_attachments_are_found_where_they_moved(library, folder, examples, tmp_path):
    file = folder / "a.bib"
    file.write_text(
        entry("trees", "My name for it", f":C\\:/Users/ana/pdfs/{TREES.upper()}:PDF") + entry("b", "B", "gone.pdf")
    )
    report = library.add(file)
    assert (report.attachments_found, report.attachments_missing, len(library)) == (0, 2, 2)
    report = library.add(file, attachments=examples)
    assert (report.attachments_found, report.attachments_missing, len(library)) == (1, 1, 2)
    assert library.get("trees").has_body
    assert library.get("trees").title == "My name for it"


def test_zotero_is_followed_while_it_runs(library, folder, examples):
    with ZoteroMaker(folder, running=True) as zotero:
        thesis = zotero.collection("Thesis")
        trees = zotero.item(title="Trees", citationKey="trees", collections=[thesis])
        zotero.attach(trees, examples / "library" / TREES)
        zotero.attach(zotero.item(title="Roofs", citationKey="roofs"), examples / "library" / ROOFS)
        library.add(folder, collections=["Thesis"])
        assert [(found.id, library.get(found.id).has_body) for found in library.papers()] == [("trees", True)]
        zotero.trash(trees)
        zotero.item(title="Parks", citationKey="parks", collections=[thesis])
        library.sync()
        assert [found.id for found in library.papers()] == ["parks"]


def test_a_latex_project_is_one_paper_and_follows_its_parts(library, folder, examples):
    shutil.copytree(examples / "draft", folder / "draft")
    shutil.copy(examples / "library" / TREES, folder / "draft" / "draft.pdf")
    shutil.copy(examples / "library" / ROOFS, folder / "ferreira_supplementary_material.pdf")
    report = library.add(folder)
    assert (report.added, report.passed_over) == (1, 1)
    with (folder / "draft" / "draft.bib").open("a") as bibliography:
        bibliography.write(entry("new", "New"))
    assert library.sync().read == 1
    assert library.get(folder / "draft").title == next(library.papers()).title


@pytest.mark.parametrize(
    ("title", "name", "expected"),
    [
        ("Supplementary Information for: Trees", "a.pdf", True),
        ("Trees (Supplemental Material)", "a.pdf", True),
        ("Trees", "1-s2.0-S0001-mmc1.pdf", True),
        ("Supplementary motor area and speech", "Supplementary motor area and speech.pdf", False),
        ("Supplement use among athletes", "Vitamin D as a supplement.pdf", False),
    ],
)
def test_supplements_are_told_from_papers(title, name, expected):
    assert is_supplement(title, name) is expected


def test_json_of_odd_types_is_no_fault_of_ours(library, folder):
    (folder / "relations.json").write_text('{"a": {"references": 5, "cited_by": []}}')
    cited = [{"section": 0, "sentence": 0, "paper": "b", "reference": 0.0}]
    write_jsonl(
        folder / "a.jsonl", [paper("a", "Trees", "Cool.", references=[{}], citations=cited), paper("b", "Roofs")]
    )
    report = library.add(folder)
    assert (report.failures, report.passed_over, report.links) == ([], 1, 1)
