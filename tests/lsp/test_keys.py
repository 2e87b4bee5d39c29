import pytest


def test_hover_gives_the_summary_and_what_others_cite_it_for(any_editor, tex):
    shown = any_editor.open(*tex(r"😀 Trees \cite{atlas,Ok‸a18}.")).hover().contents.value
    assert shown.startswith("Street Trees and Afternoon Heat\nOkafor · 2018\n\n")
    assert "cools the afternoon air by two degrees." in shown
    assert shown.endswith("cheapest remedy for hot streets [1].” (sleep2020)")


def test_a_paper_s_text_is_never_markup(editor, tex):
    editor.open(*tex(r"A white coating \cite{roofs2019‸}."))
    for shown in (editor.hover().contents, editor.menu()[0].documentation):
        assert shown.kind == "plaintext" and "![this](chart.png)" in shown.value


def test_hover_elsewhere(editor, tmp_path, tex):
    assert editor.open(*tex(r"Tre‸es \cite{Oka18}.")).hover() is None
    assert editor.open(*tex(r"Trees \cite{no‸ne}.")).hover() is None
    shown = editor.open(tmp_path / "a.md", "Winds blow [‸@atlas].").hover().contents.value
    assert shown == "An Atlas of Winds\nZhou · 2001\n\nNot in your library."


def test_definition_opens_the_entry(any_editor, tex, bib):
    place = any_editor.open(*tex(r"Winds \cite{Oka18,‸atlas}.")).definition()
    assert (place.uri, place.range.start.line, place.range.start.character) == (bib.as_uri(), 2, 0)


def test_unknown_keys_are_flagged_until_the_bib_has_them(any_editor, tex, bib):
    body = "𝔸\x0c é \\cite{Oka18, gone,printed,listed} \\label{x} \\ref{y} \\nocite{*} % \\cite{old}\n"
    path, text = tex(body + r"\begin{thebibliography}{9}\bibitem{listed} A.\end{thebibliography}")
    path.with_suffix(".bbl").write_text(r"\begin{thebibliography}{9}\bibitem{printed} B.\end{thebibliography}")
    assert any_editor.open(path, text).flagged() == ["gone"]
    bib.write_text(bib.read_text() + "@misc{gone, title={Back}}\n")
    any_editor.until(lambda: any_editor.flagged() == [])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.qmd", "Mail me@example.org about @fig-map and `@code` [@atlas; @gone]. <!-- @old -->"),
        ("a.typ", '#import "@preview/x:1.0.0"\n= Map <map>\nSee @map, @atlas and @gone. // @old'),
    ],
)
def test_labels_addresses_and_imports_are_not_citations(editor, tmp_path, bib, name, text):
    assert editor.open(tmp_path / name, text).flagged() == ["gone"]


def test_nothing_is_flagged_while_the_bibliography_is_out_of_reach(editor, tmp_path):
    assert editor.open(tmp_path / "a.tex", r"So \cite{a}. \bibliography{elsewhere}").flagged() == []


def test_a_quick_fix_adds_a_key_that_the_library_knows(editor, tex, bib):
    fix = editor.open(*tex(r"Sleep \cite{sle‸ep2020}.")).actions()[0]
    assert fix.title == "Add sleep2020 to the bibliography"
    editor.take(fix)
    assert "{sleep2020," in bib.read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "ending", "cited"),
    [
        ("a.tex", r"\emph{temperature}. Next.", r"\emph{temperature}~\citep{roofs2019}. Next."),
        ("a.tex", r"\emph{temperature} % note", r"\emph{temperature}~\citep{roofs2019} % note"),
        ("a.tex", r"temperature \citep{atlas}.", r"temperature \citep{atlas,roofs2019}."),
        ("a.md", "temperature. Next.", "temperature [@roofs2019]. Next."),
        ("a.md", "temperature [@atlas].", "temperature [@atlas; @roofs2019]."),
        ("a.typ", "temperature.", "temperature @roofs2019."),
    ],
)
def test_a_code_action_cites_for_the_sentence(editor, tmp_path, bib, name, ending, cited):
    cite = {"a.tex": r"\citep{atlas}", "a.md": "[@atlas]", "a.typ": "@atlas"}[name]
    start = f"The wind blows {cite}. A white ‸coating on the roof lowers the indoor "
    action = editor.open(tmp_path / name, start + ending).actions()[0]
    assert action.title == "Cite Müller 2019: Reflective Roofs and Indoor Temperature"
    assert editor.take(action) == start.replace("‸", "") + cited
    assert "{roofs2019," in bib.read_text("utf-8")
