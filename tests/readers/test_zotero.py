import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from zotero_maker import FEED, GROUP, ZoteroMaker

from citegist.errors import NotAPaper, UnreadableFile
from citegist.readers import zotero


@pytest.fixture
def maker(tmp_path):
    with ZoteroMaker(tmp_path / "Zotero") as maker:
        yield maker


def titles(path, **selection):
    return [entry.paper.title for entry in zotero.read(path, **selection)]


def test_fields(maker):
    item = maker.item(
        "conferencePaper",
        title="Tides of <i>Ulva</i>",
        authors=["Lee, Ana", "Shore Group"],
        creators=[("editor", "Kim, Bo")],
        date="2020-03-00 March 2020",
        proceedingsTitle="Shore Meeting",
        volume=4,
        extra="DOI: 10.5555/T\narXiv: 2003.01234",
        abstractNote="We time tides. They vary.",
        tags=["sea"],
    )
    (entry,) = zotero.read(maker.path)
    paper = entry.paper
    assert (entry.entry_id, paper.id, paper.title, paper.year) == (maker.key(item), "", "Tides of Ulva", 2020)
    assert (paper.authors, paper.type, paper.venue) == (
        ("Lee, Ana", "Shore Group"),
        "paper-conference",
        "Shore Meeting",
    )
    assert (paper.volume, paper.doi, paper.arxiv, paper.keywords) == ("4", "10.5555/t", "2003.01234", ("sea",))
    assert paper.abstract == ("We time tides.", "They vary.")
    kept = [paper.original.fields[name] for name in ("proceedingsTitle", "editor", "date")]
    assert kept == ["Shore Meeting", "Kim, Bo", "March 2020"]


def test_types_with_their_own_names_for_title_and_author(maker):
    maker.item("case", caseName="Lee v. Kim")
    maker.item("computerProgram", title="tidetool", creators=[("contributor", "Kim, Bo"), ("programmer", "Lee, Ana")])
    case, program = (entry.paper for entry in zotero.read(maker.path))
    assert (case.title, program.authors) == ("Lee v. Kim", ("Lee, Ana",))


def test_groups_count_but_not_trash_feeds_or_notes(maker):
    maker.item(title="Own")
    maker.item(title="Shared", library=GROUP)
    maker.item(title="News", library=FEED)
    maker.item("note", title="Note")
    maker.item("annotation")
    maker.trash(maker.item(title="Trashed"))
    assert titles(maker.path) == ["Own", "Shared"]


def test_citation_keys_from_each_place(maker):
    maker.better_bibtex_key(maker.item(citationKey="field", extra="Citation Key: old"), "older")
    maker.item(extra="Read twice\nCitation Key: extra")
    maker.better_bibtex_key(maker.item(library=GROUP), "better", library=GROUP)
    assert [entry.paper.id for entry in zotero.read(maker.path)] == ["field", "extra", "better"]


def test_a_damaged_key_database_costs_only_the_keys(maker):
    maker.item(title="Tides")
    (maker.folder / "better-bibtex.sqlite").write_text("not a database " * 20)
    problem, entry = zotero.read(maker.path)
    assert "better-bibtex.sqlite" in problem.cause and entry.paper.title == "Tides"


def test_attachments(maker, tmp_path):
    pdf, page = tmp_path / "tides.pdf", tmp_path / "page.html"
    pdf.write_bytes(b"%PDF")
    page.write_text("<p>")
    item = maker.item(title="Tides")
    stored = maker.attach(item, pdf)
    maker.link(item, "attachments:sea/tides.pdf")
    maker.link(item, r"C:\Papers\tides.pdf")
    maker.attach(item, page, "text/html")
    maker.trash(maker.attach(item, pdf))
    maker.trash(trashed := maker.item(title="Trashed"))
    maker.attach(trashed, pdf)
    maker.attach(None, pdf)
    maker.link(None, tmp_path / "gone.pdf")
    entry, alone = zotero.read(maker.path)
    in_storage = str(maker.folder / "storage" / maker.key(stored) / "tides.pdf")
    assert entry.attachments == (in_storage, "attachments:sea/tides.pdf", r"C:\Papers\tides.pdf")
    assert alone.paper.title is None and Path(*alone.attachments).is_file()


def test_collections_and_tags(maker):
    thesis = maker.collection("Thesis")
    maker.trash_collection(old := maker.collection("Old", thesis))
    maker.item(title="A", collections=[thesis])
    maker.item(title="B", collections=[maker.collection("Methods", thesis)], tags=["Sea"])
    maker.item(title="C", collections=[maker.collection("Methods")], tags=["moon"])
    maker.item(title="D", collections=[old])
    assert titles(maker.path, collections=["thesis"]) == ["A", "B"]
    assert titles(maker.path, collections=["Methods"]) == ["B", "C"]
    assert titles(maker.path, collections=["Thesis/Methods"]) == ["B"]
    assert titles(maker.path, tags=["sea", "moon"]) == ["B", "C"]
    assert titles(maker.path, collections=["Thesis"], tags=["sea", "moon"]) == ["B"]
    with pytest.raises(UnreadableFile, match=r"no collection named 'Old'.*'Methods', 'Thesis', 'Thesis/Methods'$"):
        titles(maker.path, collections=["Old"])
    with pytest.raises(UnreadableFile, match="no tag named 'sun'; its tags are 'moon', 'Sea'"):
        titles(maker.path, tags=["sun"])


def test_while_zotero_runs_the_log_is_read_and_nothing_is_written(tmp_path):
    with ZoteroMaker(tmp_path, running=True) as maker:
        maker.item(title="Only in the log")
        with closing(sqlite3.connect(maker.path, timeout=0)) as other, pytest.raises(sqlite3.Error, match="locked"):
            other.execute("SELECT * FROM items")
        before = {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in tmp_path.iterdir()}
        assert b"Only in the log" not in before[maker.path][0]
        assert titles(maker.path) == ["Only in the log"]
        assert {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in tmp_path.iterdir()} == before
        assert set(before) <= {maker.path, *zotero.parts(maker.path)}


def test_other_files(tmp_path):
    path = tmp_path / "zotero.sqlite"
    with pytest.raises(UnreadableFile, match="cannot be copied"):
        titles(path)
    path.touch()
    with pytest.raises(NotAPaper, match="not a Zotero database"):
        titles(path)
    path.write_text("not a database " * 20)
    with pytest.raises(UnreadableFile, match="damaged"):
        titles(path)


def test_real_databases(shared_data):
    profile = list(zotero.read(shared_data / "files/zotero/bbt-profile/zotero.sqlite"))
    assert len(profile) == 49 and all(entry.paper.id and entry.paper.title for entry in profile)
    folder = list(zotero.read(shared_data / "files/zotero/papis-datadir/zotero.sqlite"))
    assert len(folder) == 5
    assert [Path(pdf).is_file() for entry in folder for pdf in entry.attachments] == [True] * 4
