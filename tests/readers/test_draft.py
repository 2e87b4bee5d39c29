import pytest
from support import zipped

from citegist.errors import NotAPaper, UnreadableFile
from citegist.readers import archive, draft

FILES = {
    "main.tex": r"""\documentclass{article}\newtheorem{thm}{Theorem}[section]\newtheorem{lem}[thm]{Lemma}
        \title{Cool Roofs}\author{Ana Lee}
        \begin{document}\maketitle\begin{abstract}\input{abstract}\end{abstract}\input{body}
        \bibliography{refs}\end{document}""",
    "abstract.tex": "Roofs cool. Trees too.",
    "body.tex": r"""\section{Start}\label{s}
        \citet{kim} agree~\citep[see][p.~3]{ode,ode2}. Kim et al.\ \cite{kim} show \cref{f} (after \cite{lost}).
        \begin{figure}\includegraphics{plot}\caption{From \cite{aside}.}\label{f}\end{figure}
        \section{End}\begin{thm}\end{thm}\begin{lem}\label{l}See Lemma~\ref{l} and \autoref{s}.\end{lem}""",
    "refs.bib": """@article{kim, author={Kim, Bo and others}, title={Nights}, year=2019}
        @book{ode, author={Ode, A. and Fry, B.}, title={Shade}, year=2001}
        @book{ode2, author={Ode, A. and Fry, B.}, title={Sun}, year=2001}
        @book{aside, title={Plots}} @book{unused, title={Other}}""",
    "supplement.tex": r"\documentclass{article}\begin{document}More.\end{document}",
    "drawing.tex": r"\documentclass{standalone}\begin{document}x\end{document}",
    "README.md": "# Introduction\n\nHow to build [@x].",
    "ideas.md": "# Ideas\n\nAsk @bo about it.",
    **dict.fromkeys(("main.pdf", "figures/plot.pdf", "another paper.pdf"), ""),
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "paper/figures").mkdir(parents=True)
    for name, text in FILES.items():
        (tmp_path / "paper" / name).write_text(text, encoding="utf-8")
    return tmp_path / "paper"


def write_zip(path, files):
    path.write_bytes(zipped(files))
    return path


def test_a_project_is_one_paper_with_readable_markers(folder):
    (entry,) = draft.read(folder / "main.tex")
    paper = entry.paper
    assert (paper.title, paper.authors, paper.abstract) == ("Cool Roofs", ("Lee, Ana",), ("Roofs cool.", "Trees too."))
    assert [section.sentences for section in paper.sections] == [
        (
            "Kim et al. (2019) agree (see Ode and Fry, 2001a; Ode and Fry, 2001b, p. 3).",
            "Kim et al. (2019) show Figure 1 (after lost).",
        ),
        ("See Lemma 2.2 and Section 1.",),
    ]
    assert {each.key: each.title for each in paper.references} == {
        "kim": "Nights",
        "ode": "Shade",
        "ode2": "Sun",
        "lost": None,
        "aside": "Plots",
    }
    first = paper.citations[0]
    assert (first.sentence, first.start, first.end, paper.references[first.reference].key) == (0, 0, 17, "kim")
    assert len(paper.citations) == 5


def test_the_folder_and_its_zip_read_the_same(folder, tmp_path):
    packed = write_zip(tmp_path / "a.zip", {f"top/{name}": text for name, text in FILES.items()} | {"../out.tex": "x"})
    assert list(draft.read(packed)) == list(draft.read(folder)) == list(draft.read(folder / "main.tex"))


def test_only_the_main_file_is_a_paper_and_the_rest_are_its_parts(folder):
    assert [name for name in FILES if draft.is_main(folder / name)] == ["main.tex"]
    assert sorted(part.name for part in draft.parts(folder / "main.tex")) == [
        *("abstract.tex", "body.tex", "main.pdf", "plot.pdf", "refs.bib", "supplement.tex")
    ]


def test_a_missing_chapter_is_named(folder):
    (folder / "body.tex").unlink()
    _, problem = draft.read(folder)
    assert problem.cause == "main.tex includes body, which is missing"


def test_markdown_with_a_typed_reference_list(tmp_path):
    path = tmp_path / "a.md"
    path.write_text(
        "# Cool Roofs\n\n## Abstract\n\nRoofs cool.\n\n## Introduction\n\nNights are warm [2].\n\n## References\n\n"
        "1. Ode A. Shade in streets. Heat. 2001;3:1-9.\n2. Kim B. Warm nights. Heat. 2019;4:2-8.\n"
    )
    (entry,) = draft.read(path)
    paper = entry.paper
    assert (paper.title, paper.abstract, draft.is_main(path)) == ("Cool Roofs", ("Roofs cool.",), True)
    assert [paper.references[citation.reference].title for citation in paper.citations] == ["Warm nights"]


def test_refusals(tmp_path, monkeypatch):
    with pytest.raises(NotAPaper, match="no main file"):
        list(draft.read(write_zip(tmp_path / "data.zip", {"a.csv": "1,2"})))
    (tmp_path / "cut.zip").write_bytes(b"PK\x03\x04")
    with pytest.raises(UnreadableFile, match="cut short"):
        list(draft.read(tmp_path / "cut.zip"))
    monkeypatch.setattr(archive, "MAX_EXPANDED_BYTES", 1_000_000)
    with pytest.raises(UnreadableFile, match="expands to more than 1 MB"):
        list(draft.read(write_zip(tmp_path / "big.zip", {"a.tex": " " * 1_000_001})))


@pytest.mark.parametrize("name", ["refs.bib", "refs.bibtex", "refs.biblatex"])
def test_a_bibliography_is_read_under_each_of_its_endings_also_from_a_zip(tmp_path, name):
    main = (
        rf"\documentclass{{article}}\addbibresource{{{name}}}\begin{{document}}Trees cool \cite{{lee}}.\end{{document}}"
    )
    (entry,) = draft.read(write_zip(tmp_path / "a.zip", {"main.tex": main, name: "@article{lee, title={Elms}}"}))
    assert [reference.title for reference in entry.paper.references] == ["Elms"]
