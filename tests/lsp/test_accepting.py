import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from lsp_client import Editor
from support import write_files

from citegist.lsp.appending import append_entry

ROOFS = r"A white coating lowers the indoor temperature \cite{‸}."


def keys_in(path):
    return [line.split("{")[1].split(",")[0] for line in path.read_text("utf-8").splitlines() if line.startswith("@")]


def test_a_new_paper_is_appended_once(editor, tex, bib):
    before = bib.read_bytes()
    editor.open(*tex(ROOFS)).accept("roofs2019")
    assert editor.menu()[0].command is None
    assert bib.read_bytes().startswith(before + b"\n")
    assert keys_in(bib) == ["Oka18", "atlas", "roofs2019"]
    assert "Reflective Roofs and Indoor Temperature" in bib.read_text("utf-8").replace("{", "").replace("}", "")


def test_the_bibliography_s_own_key_is_used(editor, tex, bib):
    before = bib.read_bytes()
    assert "trees2018" not in editor.open(*tex(ROOFS)).menu_keys()
    assert r"\cite{Oka18}" in editor.accept("Oka18")
    assert bib.read_bytes() == before


def test_a_key_that_means_another_work_is_not_reused(editor, tex, bib):
    bib.write_text("@book{Roofs2019, author={Zhou, Li}, title={Thatching for Beginners}, year=1950}\n")
    assert editor.open(*tex(ROOFS)).menu_keys()[0] == "roofs2019-2"
    editor.accept("roofs2019-2")
    assert keys_in(bib) == ["Roofs2019", "roofs2019-2"]


def test_an_editor_that_runs_no_commands(running, tex, bib):
    eglot = running("utf-32")
    eglot.open(*tex(ROOFS)).accept("roofs2019", run_command=False)
    eglot.until(lambda: keys_in(bib) == ["Oka18", "atlas", "roofs2019"])


def test_looking_through_the_menu_adds_nothing_until_the_draft_is_saved(editor, tex, bib):
    editor.open(*tex(ROOFS)).accept("roofs2019", run_command=False)
    editor.until(lambda: editor.flagged() == ["roofs2019"])
    assert keys_in(bib) == ["Oka18", "atlas"]
    editor.save()
    editor.until(lambda: editor.flagged() == [])
    assert keys_in(bib) == ["Oka18", "atlas", "roofs2019"]


def test_an_open_bib_is_edited_in_the_editor(editor, tex, bib):
    before = bib.read_text()
    uri = editor.open(bib, before + "% unsaved").uri
    editor.open(*tex(ROOFS)).accept("roofs2019")
    assert editor.texts[uri].startswith(before + "% unsaved\n\n") and "{roofs2019," in editor.texts[uri]
    assert bib.read_text() == before


@pytest.mark.parametrize(
    ("named", "target", "is_told"),
    [("refs,citegist", "citegist.bib", False), ("strings,refs", "refs.bib", False), ("new", "new.bib", False),
     ("", "citegist.bib", True)],
)  # fmt: skip
def test_which_file_gets_the_entry(editor, tmp_path, bib, named, target, is_told):
    (tmp_path / "strings.bib").write_text("@string{j = {Journal}}\n")
    listing = (
        rf"\bibliography{{{named}}}" if named else r"\begin{thebibliography}{9}\bibitem{a} A.\end{thebibliography}"
    )
    editor.messages.clear()
    editor.open(tmp_path / "main.tex", f"{ROOFS}\n\n{listing}").accept("roofs2019")
    assert [path.name for path in tmp_path.glob("*.bib") if "roofs2019" in path.read_text("utf-8")] == [target]
    assert bool(editor.messages) == is_told


@pytest.mark.parametrize(
    ("before", "added"),
    [
        (b"% caf\xe9\r\n", b"\r\n@misc{k,\r\n\xfc L}\r\n"),
        (b"\xef\xbb\xbf% no line end", "\n\n@misc{k,\nü Ł}\n".encode()),
        ("\ufeff%\n".encode("utf-16-be"), "\n@misc{k,\nü Ł}\n".encode("utf-16-be")),
        (b"@book{ k ,}", b""),
    ],
)
def test_the_file_s_encoding_and_line_ends_are_kept(tmp_path, before, added):
    path = tmp_path / "a.bib"
    path.write_bytes(before)
    append_entry(path, "k", "@misc{k,\nü Ł}\n")
    assert path.read_bytes() == before + added


@pytest.mark.skipif(sys.platform == "win32", reason="there every test has a drive letter")
def test_a_drive_letter_in_any_spelling_names_one_file(small_library, tmp_path, monkeypatch):
    """Elsewhere than on Windows, "c:" is a folder in the server's working directory."""
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path / "c:" / "my thesis", {"refs.bib": ""})
    spelled = {"a.md": "file:///c%3A/my%20thesis/a.md", "refs.bib": "file:///C:/my%20thesis/refs.bib"}
    monkeypatch.setattr("lsp_client.uris", SimpleNamespace(from_fs_path=lambda path: spelled[Path(path).name]))
    editor = Editor("--library", small_library, "--sync-every", 0)
    editor.open(tmp_path / "c:" / "my thesis" / "refs.bib", "% Mine.\r\n")
    editor.open(tmp_path / "c:" / "my thesis" / "a.md", "So [@gone].\r\n\r\nMeasure theory [@fol‸].\r\n")
    assert editor.accept("book0007") == "So [@gone].\r\n\r\nMeasure theory [@book0007].\r\n"
    assert "{book0007," in editor.texts[spelled["refs.bib"]]
    editor.until(lambda: editor.flagged() == ["gone"])
    editor.quit()
