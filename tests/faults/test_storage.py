"""Faults of the disk, the caches and the library's file. Each loses nothing and is explained."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support import paper, write_jsonl

from citegist import CitegistError, Library
from citegist.store.database import FILE_NAME, Database

RELEASED = Path(__file__).with_name("format-1.sql")
QUERY = "Others found that trees alter sleep [CITE]."


def test_a_library_of_format_1_opens_whole(library):
    """The dump is never edited: every later version must open it."""
    library.folder.mkdir()
    with closing(sqlite3.connect(library.folder / FILE_NAME)) as database:
        database.executescript(RELEASED.read_text("utf-8"))
    assert [(found.id, found.aliases) for found in library.papers()] == [
        ("elms", ("lee2020", "preprint")),
        ("kim2021", ()),
    ]
    elms, kim = library.get("lee2020"), library.get("kim2021")
    assert (elms.title, elms.original.fields["note"], elms.abstract) == (
        "Elms cool streets",
        "Kept",
        ("We count elms.",),
    )
    assert [reference.paper for reference in kim.references] == ["elms", None]
    assert (kim.sections[0].pages, kim.sections[0].boxes[0][0].left) == ((3,), 72)
    assert library.connections("elms").quotes[0].text == library.summarize("kim2021").text
    assert library.missing()[0].title == "Roofs that reflect sunlight"
    assert library.suggest("Elms cool the street").suggestions[0].id == "elms"
    assert [found.id for found in library.split("elms", "preprint")] == ["elms", "preprint"]


def test_a_library_from_a_newer_version_is_refused_untouched(library, add_papers, cli):
    add_papers(paper("a", "Trees"))
    library.close()
    with closing(sqlite3.connect(library.folder / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 99")
    before = (library.folder / FILE_NAME).read_bytes()
    outcome = cli("remove", "a")
    assert (outcome.status, "Upgrade citegist" in outcome.err) == (1, True)
    assert (library.folder / FILE_NAME).read_bytes() == before


def test_a_file_that_is_no_library_is_named(library, cli):
    library.folder.mkdir()
    (library.folder / FILE_NAME).write_text("not a database " * 100)
    assert "is not a citegist library" in cli("list").err


@pytest.mark.parametrize("harm", ["deleted", "emptied", "cut", "overwritten"])
def test_a_harmed_cache_is_made_again(library, corpus_file, harm):
    library.add(corpus_file)
    before = library.suggest(QUERY), library.summarize("p9", method="mus")
    library.close()
    for file in [file for file in (library.folder / "cache").rglob("*") if file.is_file()]:
        content = file.read_bytes()
        file.write_bytes({"cut": content[: len(content) // 2], "overwritten": b"x" * len(content)}.get(harm, b""))
    if harm == "deleted":
        shutil.rmtree(library.folder / "cache")
    assert [ailment.fix for ailment in library.doctor()] == ["Run `citegist sync`."]
    assert (library.suggest(QUERY), library.summarize("p9", method="mus")) == before
    assert library.doctor() == []


def limit_connections(monkeypatch, pragma):
    """SQLite then fails with the very codes that the real fault gives, for any user on any system."""
    plain = Database._open

    def limited(self, address):
        connection = plain(self, address)
        connection.execute(pragma)
        return connection

    monkeypatch.setattr(Database, "_open", limited)


@pytest.mark.parametrize(
    ("pragma", "message"), [("PRAGMA max_page_count = 1", "disk is full"), ("PRAGMA query_only = ON", "read-only")]
)
def test_a_library_that_cannot_be_written_still_reads(library, add_papers, corpus_file, monkeypatch, pragma, message):
    add_papers(paper("a", "Trees"))
    library.close()
    with monkeypatch.context() as patch:
        limit_connections(patch, pragma)
        with pytest.raises(CitegistError, match=message):
            library.add(corpus_file)
        assert [found.id for found in library.suggest("trees").suggestions] == ["a"]
        library.close()
    assert library.add(corpus_file).papers == 61


def test_an_index_that_cannot_be_saved_serves_from_memory(library, corpus_file, monkeypatch, caplog):
    def full(*_, **__):
        raise OSError(28, os.strerror(28))

    with monkeypatch.context() as patch:
        patch.setattr("numpy.save", full)
        library.add(corpus_file)
        from_memory = library.suggest(QUERY)
    assert "cannot be saved" in caplog.text
    with Library() as reopened:
        assert reopened.suggest(QUERY) == from_memory


def test_a_stopped_digest_goes_on_even_after_another(library, corpus_file):
    library.add(
        write_jsonl(
            corpus_file.with_name("some.jsonl"), [paper(f"p{n}", f"Trees {n}", "Trees cool.") for n in range(5)]
        )
    )
    whole, steps = list(library.summarize_all()), []
    stopped = library.summarize_all()
    next(stopped), next(stopped), stopped.close()
    assert len(list(library.summarize_all(words=20))) == 5
    with Library(progress=lambda task, done, total: steps.append(done)) as again:
        assert (list(again.summarize_all()), steps) == (whole, [3, 4, 5])
