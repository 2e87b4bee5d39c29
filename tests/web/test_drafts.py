import pytest
from support import zipped

TREES = "Street trees cool the afternoon air once canopy cover is high"
SLEEP = "People sleep less in a warm bedroom, and older adults lose the most sleep"
BIB = """@article{mine, author={Okafor, Ngozi}, year=2018, title={%s}}
@book{ferreira2019roofs, author={Other, Ann}, title={A history of thatch}, year=1950}"""


@pytest.fixture
def overleaf(site):
    files = {
        "paper/main.tex": "\\documentclass{article}\\begin{document}\\input{one}\\bibliography{refs}\\end{document}",
        "paper/one.tex": f"\\section{{Introduction}}\n{TREES}.\n",
        "paper/refs.bib": BIB % site.json("paper", id="okafor2018trees")["title"],
    }
    return site.upload("drafts", "project.zip", zipped(files)).json()


def test_suggestions_follow_the_cursor(site):
    text = f"😀 {TREES}.\n\n{SLEEP}."
    first = site.send_json("draft/suggest", {"files": {"": text}, "cursor": len(TREES) + 2})
    last = site.send_json("draft/suggest", {"files": {"": text}})
    assert first["suggestions"][0]["id"] == "okafor2018trees" and TREES in " ".join(first["context"])
    assert last["suggestions"][0]["id"].startswith("raman2020") and f"{SLEEP} [CITE]." in last["context"]


def test_a_projects_own_keys_are_used(site, overleaf):
    assert (overleaf["main"], list(overleaf["files"])) == ("paper/main.tex", ["paper/main.tex", "paper/one.tex"])
    found = site.send_json("draft/suggest", overleaf | {"file": "paper/one.tex", "top": 14})["suggestions"]
    assert (found[0]["id"], found[0]["key"], found[0]["is_cited"]) == ("okafor2018trees", "mine", False)
    assert {each["id"]: each["key"] for each in found}["ferreira2019roofs"] == "ferreira2019roofs-2"


def test_only_lacking_entries_are_given(site, overleaf):
    overleaf["files"]["paper/one.tex"] += "See \\cite{mine,ferreira2019roofs-2,plain2001,nobody}."
    bibtex = site.send_json("draft/entries", overleaf | {"inserted": ["ito2014shields", "gone"]})
    assert bibtex["keys"] == ["ferreira2019roofs-2", "plain2001", "ito2014shields"]
    assert "{ferreira2019roofs-2," in bibtex["text"] and "thatch" not in bibtex["text"]
    assert site.send_json("draft/entries", overleaf, format="ris")["text"].count("ER  -") == 2


def test_check_sees_unsaved_edits(site, overleaf):
    overleaf["files"]["paper/one.tex"] += "Shade helps \\cite{mien}.\n"
    findings = site.send_json("draft/check", overleaf)["findings"]
    unknown = [(each["file"], each["line"], each["text"]) for each in findings if each["kind"] == "unknown-key"]
    assert unknown == [("paper/one.tex", 3, "mien")]


def test_a_bib_joins_typed_text(site):
    opened = site.upload("drafts", "refs.bib", BIB % site.json("paper", id="okafor2018trees")["title"]).json()
    found = site.send_json("draft/suggest", {"token": opened["token"], "files": {"": TREES}})
    assert (opened["main"], found["suggestions"][0]["key"]) == ("", "mine")


def test_a_word_document_opens_as_text(site):
    def paragraph(text, properties=""):
        return f"<w:p><w:r>{properties}<w:t>{text}</w:t></w:r></w:p>"

    title = site.json("paper", id="okafor2018trees")["title"]
    bold = "<w:rPr><w:b/></w:rPr>"
    body = [paragraph("Heat in Town", bold), paragraph("1 Introduction", bold), paragraph(f"{TREES} [1]. {SLEEP}.")]
    body += [paragraph("References", bold), paragraph(f"[1] N. Okafor. {title}. Urban Air, 2018.")]
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<w:document xmlns:w="{space}"><w:body>{"".join(body)}</w:body></w:document>'
    opened = site.upload("drafts", "My paper.docx", zipped({"word/document.xml": document})).json()
    assert f"1 Introduction\n\n{TREES} [1]. {SLEEP}.\n" in opened["files"]["My paper.md"]
    assert opened["cited"] == ["okafor2018trees"]
    assert site.send_json("draft/entries", opened | {"inserted": ["okafor2018trees"]})["keys"] == []


@pytest.mark.parametrize(
    ("name", "cause"),
    [("a.zip", "a.zip is empty, cut short"), ("a.docx", "a.docx is empty"), ("a.png", "a.png is not")],
)
def test_a_bad_draft_is_named_without_its_path(site, name, cause):
    answer = site.upload("drafts", name, b"nothing")
    assert answer.status_code == 422 and answer.json()["error"].startswith(cause)
