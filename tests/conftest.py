from itertools import count
from pathlib import Path

import pytest
from corpus_maker import made_up_papers, write_tiny_bert
from hypothesis import settings
from support import Outcome, write_jsonl

from citegist import Library
from citegist.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def shared_data():
    """Other people's papers and files, which are not part of the project."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real corpora in ../shared/data are absent")
    return folder


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(autouse=True)
def _own_library(tmp_path, monkeypatch):
    """No test may touch the library of the person who runs it."""
    monkeypatch.setenv("CITEGIST_LIBRARY", str(tmp_path / "library"))


@pytest.fixture
def library():
    with Library() as opened:
        yield opened


@pytest.fixture
def add_papers(library, tmp_path):
    """Adds papers, given as JSON objects, from a new file each time."""
    numbers = count()
    return lambda *papers: library.add(write_jsonl(tmp_path / f"papers{next(numbers)}.jsonl", papers))


@pytest.fixture(scope="session")
def example_library(tmp_path_factory, examples):
    """For tests that only read."""
    with Library(tmp_path_factory.mktemp("examples")) as opened:
        assert not opened.add(examples / "library").failures
        yield opened


@pytest.fixture
def cli(monkeypatch, capsys):
    """Runs the command in this process."""

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["citegist", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """Converted encoders and working libraries go here. The downloaded encoder stays where it is."""
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("platformdirs.user_cache_path", lambda *_, **__: folder)
        yield


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    return write_tiny_bert(tmp_path_factory.mktemp("bert"))


@pytest.fixture(scope="session")
def corpus_file(tmp_path_factory):
    return write_jsonl(tmp_path_factory.mktemp("corpus") / "papers.jsonl", made_up_papers())
