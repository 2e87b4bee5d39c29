import os
import shutil
import sys

from lsp_client import Editor
from support import paper
from zotero_maker import ZoteroMaker


def test_from_no_library_to_one_that_grows(tmp_path, monkeypatch, examples, tex, bib, library, add_papers):
    """One story, since each step needs the server of the step before."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    shutil.copy(examples / "library" / "Haddad 2021 - Park irrigation.pdf", tmp_path / "h.pdf")
    bib.write_text(bib.read_text() + "@article{h21, author={Haddad, S.}, year=2021, file={h.pdf}}\n")
    before = bib.read_bytes()
    (unused := tmp_path / "cache" / "citegist" / "drafts" / "unused").mkdir(parents=True)
    os.utime(unused, (0, 0))
    editor = Editor("--sync-every", 0.1, "--append-to", "extra.bib")
    try:
        editor.open(*tex(r"Deficit irrigation keeps most of the cooling effect of a park \cite{‸}."))
        assert sorted(editor.menu_keys()) == ["Oka18", "atlas", "h21"]
        editor.until(lambda: "(p. 2)" in (best := editor.menu()[0]).documentation.value and best.label == "h21")
        assert not library.folder.exists()
        editor.until(lambda: sys.platform != "linux" or not unused.exists())

        add_papers(paper("parks2022", "Deficit Irrigation of Parks"))
        assert editor.menu_keys() == ["parks2022", "Oka18", "atlas", "h21"]

        with ZoteroMaker(tmp_path / "Zotero", running=True) as zotero:
            library.add(zotero.path)
            zotero.item(title="Lawns in a Drought", citationKey="lawns")
            editor.until(lambda: "lawns" in editor.menu_keys())

        editor.accept("lawns")
        assert "{lawns," in (tmp_path / "extra.bib").read_text() and bib.read_bytes() == before
        assert editor.messages == ["citegist: New entries go to extra.bib. Name it among the draft's bibliographies."]
    finally:
        editor.quit()
