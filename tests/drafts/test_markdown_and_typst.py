import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import prose

from citegist.drafts.model import PLACEHOLDER
from citegist.drafts.parsing import parse


@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        (
            "markdown",
            "A **bold** [link](http://x.org/@a) in my_file -- $x^2$ [@a].",
            ["A bold link in my_file – x² [C]."],
        ),
        ("markdown", "It costs $5 or $10^[A note.] at 2 * 3 [1].", ["It costs $5 or $10 at 2 * 3 [1]."]),
        ("markdown", "One\n<!-- no -->\ntwo.\n\n```\ncode\n```\n\n    code\n\n- a\n- b", ["One two.", "a", "b"]),
        ("markdown", "a | b\n--|--\n1 | 2\n\n: Caption\n\n![Caption](x.png){#fig-a}\n\nSee @fig-a.", ["See [R]."]),
        ("markdown", "  A     B\n----- -----\n  1     2\n\n> Quoted\n> words.", ["Quoted words."]),
        ("markdown", "Text.[^1]\n\n[^1]: A note.\n\n    More of it.\n\nAfter.", ["Text.", "After."]),
        ("typst", "A *bold* #emph[word] // no\nin $alpha^2$ @a @b.", ["A bold word in α² [C]."]),
        (
            "typst",
            '#let n = "Net"\n#set text(size: 9pt)\nOur #n#footnote[No.] at #link("http://x")[home].',
            ["Our Net at home."],
        ),
        ("typst", "#figure(table([a]), caption: [No.]) <t>\nSee @t.\n- one\n- two", ["See [R].", "one", "two"]),
        ("markdown", "Term\n:   Its meaning.", ["Term", "Its meaning."]),
        ("typst", "#align(center, text(17pt)[Title])\nKnown@a.", ["Known[C]."]),
        ("typst", "So\n$ x = 1 $\nholds, at https://x.org/a_b.", ["So holds, at https://x.org/a_b."]),
    ],
)
def test_prose(language, source, expected):
    assert prose(source, language) == expected


@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        ("markdown", "[see @a, p. 3;\n-@b] and @c [p. 4] and @{d.e.}.", ["a", "b", "c", "d.e."]),
        ("markdown", "me@x.org `@a` $@b$ <!-- @c --> \\@d @sec-e [@fig:f] <https://x.org/@g>\n\n```\n@h\n```", []),
        ("markdown", "![From @a](x.png)\n\n| x |\n|---|\n| [@b] |\n\n[^1]: See @c.", ["a", "b", "c"]),
        ("markdown", "Typing [@a; @b and on", ["a", "b"]),
        ("markdown", "[@doi:10.5555/a.b-1; @url:https://x.org/a].", ["doi:10.5555/a.b-1", "url:https://x.org/a"]),
        (
            "typst",
            '@a[p. 3], #cite(<b>, form: "prose") #cite(label("c/d")) #figure([], caption: [@e])',
            ["a", "b", "c/d", "e"],
        ),
        ("typst", '#import "@preview/x:1": y\nme@x.org \\@a `@b` /* @c */ $@d$ @later\n= Title <later>', []),
    ],
)
def test_keys(language, source, expected):
    found = [key for cite in parse(source, language).cites for key in cite.keys]
    assert [key.name for key in found] == [source[key.start : key.end] for key in found] == expected


def test_an_opened_markdown_citation():
    (cite,) = parse("Known [@", "markdown").cites
    assert (cite.keys, cite.start, cite.is_closed) == ((), 6, False)


@pytest.mark.parametrize(
    ("language", "source"),
    [
        (
            "markdown",
            "---\ntitle: Cool: *Roofs*\nauthor:\n- name: Ana Lee\n- Bo Kim\nabstract: |\n  Roofs\n  cool.\n"
            "bibliography: [a.bib]\n---\n\nStart\n=====\n\n{{< include one >}}\n",
        ),
        (
            "typst",
            '#show: x.with(title: [Cool: _Roofs_], authors: ((name: "Ana Lee", at: [Here]), "Bo Kim"),\n'
            '  abstract: [Roofs\n cool.], bibliography: bibliography("a.bib"))\n= Start\n#include "one"',
        ),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_title_page_and_files(language, source, line_end):
    draft = parse(source.replace("\n", line_end), language)
    assert (draft.title, draft.authors) == ("Cool: Roofs", ["Lee, Ana", "Kim, Bo"])
    assert [paragraph.text for paragraph in draft.paragraphs] == [draft.abstract[0].text] == ["Roofs cool."]
    assert [(heading.text, heading.level) for heading in draft.headings] == [("Start", 1)]
    assert (draft.bibliographies, [include.target for include in draft.includes]) == (["a.bib"], ["one"])


PIECES = [*'{}[]()<>$%@#*_`"\\,;:=|-^!~ ', "\n", "\n\n", "word", "---\n", "title: ", "```", "[@", "#let a = ", "#cite("]
PIECES += [
    "#show: a(",
    "#figure(",
    "authors:",
    r"\cite",
    r"\begin{abstract}",
    r"\begin{figure}",
    r"\end{figure}",
    r"\a",
]
PIECES += [r"\def\a", r"\footnote", r"\section", r"\author", r"\bibitem", r"\begin{document}", r"\[", r"\item", "#a"]


@pytest.mark.parametrize("language", ["latex", "markdown", "typst"])
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_parses_with_offsets_inside_it(language, source):
    draft = parse(source, language)
    for paragraph in draft.paragraphs:
        assert len(paragraph.offsets) == len(paragraph.text)
        assert paragraph.text.count(PLACEHOLDER) == len(paragraph.marks)
        assert max(paragraph.offsets) < len(source)
    assert all(0 <= cite.start < cite.end <= len(source) for cite in draft.cites)
