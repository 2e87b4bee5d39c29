import asyncio

import pytest
from pygls.exceptions import JsonRpcRequestCancelled

ROOFS = "A white coating on the roof lowers the indoor temperature"


def test_the_menu_is_ordered_by_the_sentence(any_editor, tex):
    assert any_editor.capabilities.position_encoding == any_editor.encoding
    assert any_editor.open(*tex(ROOFS + r" \cite{‸}.")).menu_keys()[0] == "roofs2019"
    assert any_editor.open(*tex(r"People sleep less in a warm bedroom \cite{‸}.")).menu_keys()[0] == "sleep2020"


def test_items_keep_their_order_in_any_editor_and_show_evidence(editor, tex):
    editor.open(*tex(r"A dense canopy cools the air \citep{a‸}."))
    answer = editor.wait(editor.complete_async())
    orders = [item.sort_text for item in answer.items]
    assert answer.is_incomplete and len(orders) > 1
    assert orders == sorted(set(orders)) and orders[-1] < "00"
    assert {item.filter_text for item in answer.items} == {"a"}
    assert [item.preselect for item in answer.items] == [True] + [False] * (len(orders) - 1)
    (trees,) = [item for item in answer.items if item.label == "Oka18"]
    assert trees.detail == "Okafor 2018: Street Trees and Afternoon Heat"
    assert "“A dense canopy of street trees cools the afternoon air by two degrees.”" in trees.documentation.value


@pytest.mark.parametrize(
    ("typed", "keys"),
    [("fol", ["book0007"]), ("muller", ["roofs2019"]), ("Mül", ["roofs2019"]), ("book0", ["book0007"]),
     ("warm-ni", ["sleep2020"]), ("okafor2018", ["Oka18"]), ("winds", ["atlas"]), ("qqq", [])],
)  # fmt: skip
def test_typing_narrows_by_key_author_or_title(any_editor, tex, typed, keys):
    assert any_editor.open(*tex(r"It is known \cite{‸")).type(typed).menu_keys() == keys


@pytest.mark.parametrize(
    "cite",
    [r"\cite{Oka18,‸}", "\\citep{Oka18,\n  ‸\n}", r"\parencite[see][p.~3]{Oka18, ‸}", r"\cites{Oka18}[4]{‸}",
     r"\textcite{‸,Oka18}", r"\cite{Oka18,‸"],
)  # fmt: skip
def test_other_keys_are_kept_and_not_offered_again(any_editor, tex, cite):
    any_editor.open(*tex(f"Street trees cool the air {cite}"))
    assert sorted(any_editor.menu_keys()) == ["atlas", "book0007", "roofs2019", "sleep2020"]
    assert any_editor.accept("atlas") == tex("Street trees cool the air " + cite.replace("‸", "atlas"))[1]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_edit_lands_right_after_odd_characters(any_editor, tex, line_end):
    body = "Pasted\x0cfrom\u2028a PDF.\n𝔸 naïve 😀\u2028\x85 wind %s\\cite{%s} blows."
    path, text = tex(body % ("‸", "winds"))
    any_editor.open(path, text.replace("\n", line_end)).type("𝔹é ")
    any_editor.cursor.character += len(r"\cite{wi")
    assert any_editor.accept("atlas") == tex(body % ("𝔹é ", "atlas"))[1].replace("\n", line_end)


@pytest.mark.parametrize(
    ("name", "cite"),
    [("a.md", "[@‸]"), ("a.md", "[@‸"), ("a.qmd", "[see @atlas; @‸, p. 3]"), ("a.md", "@‸"), ("a.typ", "@‸"),
     ("a.typ", "@atlas @‸"), ("a.typ", "#cite(<‸>)")],
)  # fmt: skip
def test_markdown_and_typst(editor, tmp_path, bib, name, cite):
    head = '#bibliography("refs.bib")' if name == "a.typ" else "---\nbibliography: refs.bib\n---"
    text = f"{head}\n\n{ROOFS} {cite} in summer.\n"
    assert editor.open(tmp_path / name, text).menu_keys()[0] == "roofs2019"
    assert editor.accept("roofs2019") == text.replace("‸", "roofs2019")
    assert "{roofs2019," in bib.read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.tex", r"So % \cite{‸}"), ("a.tex", r"See \ref{‸}"), ("a.tex", "One,‸ two"), ("a.tex", r"A \cite[p.‸]{a}"),
     ("a.tex", r"A \cite{a}‸"), ("a.md", "Write to me@‸"), ("a.md", "As in @atlas.‸"), ("a.qmd", "See @fig-‸one."),
     ("a.md", "```python\n" + "x = 1\n\n" * 400 + "@‸\n```"), ("a.typ", '#import "@‸"'), ("a.typ", "// @‸"),
     ("a.txt", r"\cite{‸}")],
    ids=range(12),
)  # fmt: skip
def test_no_menu_outside_a_citation(editor, tmp_path, bib, name, text):
    assert editor.open(tmp_path / name, text).menu_keys() == []


def test_a_chapter_has_its_project_s_macros_and_bibliography(editor, tmp_path, tex):
    main, text = tex("\\newcommand{\\it}{}\\newcommand{\\topic}{the canopy of street trees}\\input{parts/one}")
    main.write_text(text)
    assert editor.open(tmp_path / "parts" / "one.tex", r"Much is known of \topic{} \cite{‸}.").menu_keys()[0] == "Oka18"


def test_a_newer_request_cancels_the_one_before(editor, tex):
    editor.open(*tex(ROOFS + r" \cite{‸}."))

    async def burst():
        return await asyncio.gather(*(editor.complete_async() for _ in range(30)), return_exceptions=True)

    *earlier, last = editor.wait(burst())
    assert any(isinstance(answer, JsonRpcRequestCancelled) for answer in earlier)
    assert last.items[0].label == "roofs2019"
