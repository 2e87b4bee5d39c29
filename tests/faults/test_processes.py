"""Faults of processes: kills, rivals, no network, narrow consoles, and readers that crash."""

import os
import random
import re
import socket
import subprocess
import sys
from contextlib import closing
from itertools import cycle
from pathlib import Path

import httpx
import pytest
from corpus_maker import made_up_papers
from faulty import faulty_reader
from lsp_client import Editor
from pdf_maker import Sheet, write_pdf
from support import graph_of, paper, write_jsonl

from citegist import Library
from citegist.ingest import importing, reading
from citegist.store.database import Database

COMMAND = [sys.executable, "-m", "citegist"]
# Imports once, then forks a child for each kill. Small batches make many moments to be killed at.
KILLER = """
import os, signal, sys, time
from citegist import Library
from citegist.ingest import writer
writer._BATCH_WEIGHT = 30
source, folder = sys.argv[1:]
def add(name):
    with Library(f"{folder}/{name}") as library:
        library.add(source)
add("warm")
start = time.monotonic()
add("whole")
seconds = time.monotonic() - start
for number, share in enumerate(map(float, input().split())):
    if not (child := os.fork()):
        add(number)
        os._exit(0)
    time.sleep(share * seconds)
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
"""


def state(folder):
    with closing(Database(folder)) as database, Library(folder) as library:
        assert database.value("PRAGMA integrity_check") == "ok"
        return graph_of(database), library.suggest("Others found that trees alter sleep [CITE].")


@pytest.fixture
def sources(tmp_path):
    (tmp_path / "sources").mkdir()
    papers = made_up_papers(18)
    for number in range(3):
        write_jsonl(tmp_path / "sources" / f"{number}.jsonl", papers[number::3])
    return tmp_path / "sources"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks, to start fifty imports quickly")
def test_add_killed_at_fifty_moments(sources, tmp_path):
    draw = random.Random(0)
    moments = " ".join(str(draw.random()) for _ in range(50))
    subprocess.run([sys.executable, "-c", KILLER, sources, tmp_path], input=moments, text=True, check=True)
    whole, sizes = state(tmp_path / "whole"), set()
    for number in range(50):
        with Library(tmp_path / str(number)) as library:
            sizes.add(len(library))
            assert library.add(sources).failures == []
        assert state(tmp_path / str(number)) == whole
    assert sizes - {0, 18}


@pytest.fixture
def page():
    """A client of a real `citegist serve`."""
    with subprocess.Popen([*COMMAND, "serve", "--port", "0", "--no-browser"], stderr=subprocess.PIPE) as server:
        address = re.search(r"http://\S+", server.stderr.readline().decode())[0]
        with httpx.Client(base_url=f"{address}api", timeout=60, trust_env=False) as client:
            yield client
        server.terminate()


def test_two_adds_at_once_with_the_language_server_and_the_page_reading(sources, tmp_path, library, page):
    editor = Editor("--sync-every", 0).open(tmp_path / "draft" / "a.md", "Others found that trees alter sleep [@‸")

    def read():
        listed = page.get("/papers").raise_for_status().json()["papers"]
        return {paper["id"] for paper in listed}, set(editor.menu_keys())

    assert read() == (set(), set())
    adds = [subprocess.Popen([*COMMAND, "add", sources], stdout=subprocess.DEVNULL) for _ in range(2)]
    while any(add.poll() is None for add in adds):
        assert all(id in library for id in set.union(*read()))
    listed, offered = read()
    editor.quit()
    assert ([add.returncode for add in adds], len(listed), len(offered), editor.messages) == ([0, 0], 18, 10, [])
    with Library(tmp_path / "alone") as alone:
        alone.add(sources)
    assert state(library.folder) == state(tmp_path / "alone")


def test_the_main_job_needs_no_network_and_the_encoder_only_once(library, examples, monkeypatch):
    library.summarize(examples / "draft", method="mus")
    library.close()
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("a connection was opened"))
    library.add(examples / "library" / "reading-list.bib")
    assert library.suggest("street trees").suggestions
    assert library.summarize("okafor2018trees", method="gss").sentences


def test_no_network_and_no_encoder_is_explained(add_papers, tmp_path):
    add_papers(made_up_papers(1)[0])
    offline = os.environ | {
        "HF_HOME": str(tmp_path / "empty"),
        "HF_HUB_CACHE": str(tmp_path / "empty"),
        "HF_HUB_OFFLINE": "1",
    }
    default, encoded = (
        subprocess.run([*COMMAND, "summarize", "p0", *method], env=offline, capture_output=True, text=True, check=False)
        for method in ([], ["--method", "mus"])
    )
    assert (default.returncode, encoded.returncode) == (0, 1)
    assert "could not be downloaded" in encoded.stderr
    assert "Traceback" not in encoded.stderr


def test_a_cp1252_console_gets_text_and_json_stays_utf8(add_papers):
    add_papers(paper("a", "Müller’s α-trees 樹"))
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    text, as_json = (subprocess.check_output([*COMMAND, "list", *flag], env=narrow) for flag in ([], ["--json"]))
    assert "Müller’s ?-trees ?" in text.decode("cp1252")
    assert "Müller’s α-trees 樹" in as_json.decode()


def test_a_pdf_that_hangs_or_crashes_costs_only_itself(library, tmp_path, monkeypatch):
    for name in ("crashes", "fine", "hangs", "later"):
        (tmp_path / f"{name}.pdf").write_text(name)
    monkeypatch.setattr(importing, "read_rows", faulty_reader)
    monkeypatch.setattr(importing, "READ_SECONDS", 8)
    report = library.add(*sorted(tmp_path.glob("*.pdf")))
    assert [(Path(failure.path).stem, failure.cause) for failure in report.failures] == [
        ("crashes", "crashed its reader"),
        ("hangs", "took more than 8 seconds"),
    ]
    assert [found.title for found in library.papers()] == ["fine", "later"]


def test_a_thesis_of_a_thousand_pages_is_within_the_limits(library, tmp_path):
    texts = (" ".join(each["sections"][0]["sentences"]) for each in cycle(made_up_papers(41)))
    sheets = [Sheet().paragraph(next(texts)).paragraph(next(texts)) for _ in range(1000)]
    assert library.add(write_pdf(tmp_path / "thesis.pdf", sheets)).failures == []
    thesis = library.get(next(library.papers()).id)
    assert max(page for section in thesis.sections for page in section.pages) == 1000
    assert library.summarize(thesis).sentences


@pytest.mark.skipif(sys.platform != "linux", reason="sets limits on the process")
def test_input_past_the_limits_is_refused_under_a_cap(tmp_path):
    import resource

    folder = tmp_path / "large"
    folder.mkdir()
    with (folder / "huge.bib").open("wb") as sparse:
        sparse.truncate(reading.MAX_FILE_BYTES + 1)
    write_pdf(folder / "long.pdf", [Sheet()] * 3001)
    (folder / "deep.json").write_text("[" * 100_000)
    (folder / "deep.xml").write_text("<article>" * 100_000)
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    (folder / "laughs.xml").write_text(f'<!DOCTYPE article [<!ENTITY e0 "ha">{entities}]><article>&e12;</article>')

    def capped():
        resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    def run(*arguments):
        one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        return subprocess.run(
            [*COMMAND, *arguments], capture_output=True, text=True, preexec_fn=capped, env=one_thread, check=False
        )

    added = run("add", *folder.iterdir())
    assert (added.returncode, added.stderr.count("error: ")) == (1, 5)
    assert "500 MB" in added.stderr
    assert "3,000" in added.stderr
    assert "crashed" not in added.stderr
    assert "by a fault" not in added.stderr
    assert "100,000 characters" in run("suggest", "word " * 20_001).stderr
