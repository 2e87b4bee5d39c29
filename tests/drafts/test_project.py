import pytest
from support import write_files

from citegist.drafts.bibliography import gather_bibliography
from citegist.drafts.discovery import find_main
from citegist.drafts.model import Paragraph
from citegist.drafts.project import load_project


def texts(project):
    return [block.text for _, block, _ in project.blocks() if isinstance(block, Paragraph)]


def unknown_keys(project):
    bibliography = gather_bibliography(project)
    return [key.name for _, cite in project.cites() for key in cite.keys if not bibliography.find(key.name)]


@pytest.fixture
def thesis(tmp_path):
    write_files(
        tmp_path,
        {
            "secret.tex": "Outside.",
            "all.bib": "% mine\n@book{lee, title={Heat}, ids={old}}",
            "p/thesis.tex": r"\documentclass{book}\usepackage{mine}\begin{document}Our \net.\input{parts/one}"
            r"\input{../secret}\input{gone}\bibliography{../all}\end{document}",
            "p/mine.sty": r"\newcommand{\net}{Net}",
            "p/parts/one.tex": r"One \net.\input{parts/two}",
            "p/parts/two.tex": r"Two.\nocite{lee,old,new}\input{parts/one}",
        },
    )
    return tmp_path / "p" / "thesis.tex"


def test_includes_are_followed_but_not_in_loops_or_out_of_the_project(thesis):
    project = load_project(thesis)
    assert texts(project) == ["Our Net.", "One Net.", "Two."]
    assert sorted((include.target, cause) for _, include, cause in project.skipped) == [
        ("../secret", "is outside the project"),
        ("gone", "is missing"),
        ("parts/one", "is included already"),
    ]


def test_a_bibliography_above_the_project_is_read(thesis):
    project = load_project(thesis)
    assert unknown_keys(project) == ["new"]
    assert gather_bibliography(project).entries["lee"][1:3] == (thesis.parent.parent / "all.bib", 7)


def test_unsaved_text_stands_in_for_a_file(thesis):
    assert texts(load_project(thesis, {thesis.parent / "parts/one.tex": r"New \net."})) == ["Our Net.", "New Net."]


@pytest.mark.parametrize("member", [".", "thesis.tex", "parts/two.tex"])
def test_the_main_file_is_found(thesis, member):
    assert find_main(thesis.parent / member) == thesis


def test_typst_labels_of_other_files_are_no_citations(tmp_path):
    write_files(
        tmp_path,
        {
            "main.typ": 'See @methods and @lee.\n#include "c/m.typ"\n#bibliography("w.yml")',
            "c/m.typ": "= Methods <methods>",
            "w.yml": "lee:\n  title: Heat\n  author: ['Lee, Ana']\n  date: 2019-05-01\n",
        },
    )
    project = load_project(find_main(tmp_path / "c/m.typ"))
    assert [key.name for _, cite in project.cites() for key in cite.keys] == ["lee"]
    lee = gather_bibliography(project).find("lee")
    assert (lee.title, lee.authors, lee.year) == ("Heat", ("Lee, Ana",), 2019)


def test_a_quarto_book(tmp_path):
    write_files(
        tmp_path,
        {
            "_quarto.yml": "book:\n  title: Heat\n  chapters: [index.qmd, {part: A, chapters: [b.qmd]}]\n"
            "bibliography: r.json",
            "index.qmd": "First.",
            "b.qmd": "@lee",
            "r.json": '[{"id": "lee", "author": [{"family": "Lee"}], "issued": {"date-parts": [[2019]]}}]',
        },
    )
    project = load_project(find_main(tmp_path / "b.qmd"))
    assert (project.settings.draft.title, len(texts(project))) == ("Heat", 2)
    assert gather_bibliography(project).find("lee").year == 2019


def test_no_real_draft_has_an_unknown_key(shared_data):
    folders = [*(shared_data / "files/latex").iterdir(), *(shared_data / "files/drafts").iterdir()]
    assert {folder.name: unknown_keys(load_project(find_main(folder))) for folder in folders} == {
        folder.name: [] for folder in folders
    }
