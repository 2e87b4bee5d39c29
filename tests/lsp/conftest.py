import pytest
from lsp_client import Editor
from support import citing, paper, write_jsonl

from citegist import Library

PAPERS = [
    paper(
        "book0007",
        "Real Analysis",
        authors=["Folland, Gerald"],
        year=1999,
        abstract=["Lebesgue measure and integration are developed from the start."],
    ),
    paper(
        "trees2018",
        "Street Trees and Afternoon Heat",
        "We measured the air under street trees in forty towns during one hot summer.",
        "A dense canopy of street trees cools the afternoon air by two degrees.",
        authors=["Okafor, Chidi"],
        year=2018,
        doi="10.5555/trees",
    ),
    paper(
        "roofs2019",
        "Reflective Roofs and Indoor Temperature",
        authors=["Müller, Jörg"],
        year=2019,
        abstract=["A white coating lowers the indoor temperature, as ![this](chart.png) shows for <b>flats</b>."],
    ),
    citing(
        "sleep2020",
        "Warm Nights and Sleep",
        "The shade of a canopy is known to be the cheapest remedy for hot streets [1].",
        {"title": "Street Trees and Afternoon Heat", "doi": "10.5555/trees"},
        authors=["Raman, Priya"],
        abstract=["People sleep less in a warm bedroom."],
    ),
]


@pytest.fixture(scope="session")
def small_library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lsp")
    with Library(folder / "library") as library:
        library.add(write_jsonl(folder / "papers.jsonl", PAPERS))
    return folder / "library"


@pytest.fixture(scope="session")
def running(small_library):
    """A server takes a second or two to start, so tests share one for each kind of editor."""
    editors = {}
    names = {"utf-8": "helix", "utf-16": "Neovim", "utf-32": "Eglot"}

    def editor(encoding):
        if encoding not in editors:
            options = ("--library", small_library, "--sync-every", 0)
            editors[encoding] = Editor(*options, encoding=encoding, name=names[encoding])
        editors[encoding].close_all()
        return editors[encoding]

    yield editor
    for each in editors.values():
        each.quit()


@pytest.fixture
def editor(running):
    return running("utf-16")


@pytest.fixture(params=["utf-8", "utf-16", "utf-32"])
def any_editor(running, request):
    return running(request.param)


@pytest.fixture
def bib(tmp_path):
    """It has one of the library's papers under a key of its own, and one work that the library lacks."""
    path = tmp_path / "refs.bib"
    path.write_bytes(
        b"% Mine.\n@article{Oka18, author={Okafor, C.}, title={Street trees and afternoon heat}, year=2018}\n"
        b"@book{atlas, author={Zhou, Li}, title={An Atlas of Winds}, year=2001}\n"
    )
    return path


@pytest.fixture
def tex(tmp_path, bib):
    """The path and text of a LaTeX draft with this body."""
    frame = "\\documentclass{article}\n\\begin{document}\n%s\n\n\\bibliography{refs}\n\\end{document}\n"
    return lambda body: (tmp_path / "main.tex", frame % body)
