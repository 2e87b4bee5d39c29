from itertools import pairwise

import pytest
from support import prose

from citegist.drafts.model import Context, Macro
from citegist.drafts.parsing import parse


def keys(source):
    found = [key for cite in parse(source, "latex").cites for key in cite.keys]
    assert all(source[key.start : key.end] == key.name for key in found)
    return [key.name for key in found]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"A \emph{very} ``good'' caf\'e --- 5\% off~\cite{a}.", ["A very “good” café — 5% off [C]."]),
        ("One % not this\n  line.\n% nor this\nSame.\n\nNext.", ["One line. Same.", "Next."]),
        (r"Rain\footnote{A note.} falls.", ["Rain falls."]),
        (r"It \begin{figure}[t]\caption{No.}\end{figure} goes on.", ["It goes on."]),
        (r"We have \[ x = 1. \] Then $\alpha^2$ grows.", ["We have", "Then α² grows."]),
        (r"\def\be{\begin{equation}}\def\ee{\end{equation}}So \be x \ee holds.", ["So holds."]),
        (
            r"\newcommand{\m}[2][big]{#1 #2 net\xspace}A \m{red} and a \m[tiny]{blue}.",
            ["A big red net and a tiny blue net."],
        ),
        (r"\def\a{x\b}\def\b{y\a}Loop \a.", ["Loop xy."]),
        (r"See \verb|\cite{a} 5%| and \url{http://x.org/a%20b}.", [r"See \cite{a} 5% and http://x.org/a%20b."]),
        (r"Yes \iffalse no \ifx a b \fi no \else and \fi more.", ["Yes and more."]),
        (r"\begin{itemize}[nosep]\item One.\item[(b)] Two.\end{itemize}", ["One.", "Two."]),
        (r"At \SI{5}{\milli\meter}\vspace{2pt} in Fig.~\ref{f}.", ["At 5 mm in Fig. [R]."]),
        (r"\newacronym{h}{HMM}{hidden Markov model}Two \glspl{h}.", ["Two HMMs."]),
        (r"\newif\ifold\oldfalse\newif\ifnew\newtrue A \ifold no\else b\fi{} \ifnew c\else no\fi.", ["A b c."]),
        (
            r"\newcommand\rev[1]{\ifdraft\hl{#1}\else#1\fi}\def\etal{et al.\@}Lee \etal{} \rev{did}.",
            ["Lee et al. did."],
        ),
        ("Lost \\[ x\n\nFound.", ["Lost", "Found."]),
    ],
)
def test_prose(source, expected):
    assert prose(source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("\\citep[see][p.~3]{a,\n  b, % c,\n  d}", ["a", "b", "d"]),
        ("A \\citep[see]\r\n{a,\r\n b}", ["a", "b"]),
        (r"\Textcite{a} \parencites[1]{b}[2]{c} \nocite{*} \citeauthor*{d}", ["a", "b", "c", "d"]),
        ("% \\cite{a}\n\\begin{verbatim}\\cite{b}\\end{verbatim} \\label{c} \\ref{d}", []),
        (r"\begin{table}\caption{From \cite{a}.}\end{table}\footnote{\cite{b}}", ["a", "b"]),
        (r"\newcommand{\see}[1]{see \citep{#1}}\let\c\citet \see{a}", ["a"]),
        (r"\newcommand{\mine}{\citep}\mine{a} $^{\cite{b}}$", ["a", "b"]),
        (r"As \cite{a, and so on. \emph{More}.", ["a"]),
        ("As \\cite{a,fol\nand more", ["a", "fol"]),
    ],
)
def test_keys(source, expected):
    assert keys(source) == expected


def test_a_citation_that_is_being_typed():
    source = "\U0001d465 is useful \\citet{a,"
    draft = parse(source, "latex")
    cite = draft.cite_at(len(source))
    assert (cite.is_closed, cite.is_narrative, cite.start) == (False, True, 12)
    assert draft.paragraph_at(len(source)).marks == (cite,)


def test_each_character_is_traced_to_its_source():
    source = "% x\nThe \\net{} is \\textbf{fast}."
    (paragraph,) = parse(source, "latex", Context({"net": Macro("Net")})).paragraphs
    assert paragraph.text == "The Net is fast."
    assert paragraph.offsets[4] == source.index("\\net")
    assert paragraph.offsets[11] == source.index("fast")
    assert paragraph.index_at(source.index("fast")) == 11


def test_title_page_and_files():
    draft = parse(
        r"""\documentclass{article}\addbibresource{a.bib}
        \title[Short]{Cool\\ Roofs\thanks{Funded.}}
        \author{Ana Lee$^1$, Bo Kim$^2$\\ $^1$Dunmere College \and Cy van Dam\\ Some Firm}
        \begin{abstract}Roofs cool.\end{abstract}
        \begin{document}A notice.\maketitle\section*{Start}\label{s}\input{one}\input two.tex
        \bibliography{b,c}\end{document}Left over.""",
        "latex",
    )
    assert (draft.title, draft.authors) == ("Cool Roofs", ["Lee, Ana", "Kim, Bo", "van Dam, Cy"])
    assert [(p.role, p.text) for p in draft.paragraphs if p.role != "aside"] == [("abstract", "Roofs cool.")]
    assert [heading.text for heading in draft.headings] == ["Start"]
    assert [include.target for include in draft.includes] == ["one", "two.tex"]
    assert draft.bibliographies == ["a.bib", "b", "c"]
    assert [label.name for label in draft.labels] == ["s"]


def test_printed_bibliographies():
    natbib = r"\bibitem[Lee(2019)]{lee} A.~Lee. \newblock Trees vs. roofs. A trial. \newblock {\em Heat}, 3:1--9, 2019."
    biblatex = r"""\entry{kim}{article}{}
      \name{author}{1}{}{{{hash=1}{family={Kim}, familyi={K\bibinitperiod}, given={Bo\bibnamedelima Ra}}}}
      \field{title}{Warm nights}\field{year}{2020}
      \verb{doi}
      \verb 10.5555/x_1
      \endverb \endentry"""
    (lee,), (kim,) = ([each.reference for each in parse(text, "latex").defined] for text in (natbib, biblatex))
    assert (lee.key, lee.authors, lee.year, lee.title) == ("lee", ("Lee, A.",), 2019, "Trees vs. roofs. A trial")
    assert (kim.key, kim.authors, kim.title, kim.doi) == ("kim", ("Kim, Bo Ra",), "Warm nights", "10.5555/x_1")


def test_macros_that_multiply_are_cut_off():
    letters = "abcdefghijklmnop"
    source = "".join(rf"\def\x{a}{{{(chr(92) + 'x' + b + ' ') * 9}}}" for a, b in pairwise(letters))
    assert prose(source + r"\xa Still here.")[-1].endswith("Still here.")
