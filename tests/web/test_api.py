import io
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pypdfium2
import pytest
from pdf_maker import write_paper
from PIL import Image
from support import paper, write_jsonl

from citegist import Library
from citegist.errors import UnreadableFile
from citegist.highlight.pages import page_sizes

TREES = "okafor2018trees"
CLAIM = {"files": {"": "Street trees cool the afternoon air once canopy cover is high."}}


def ids(listing):
    return [row["id"] for row in listing["papers"]]


def test_listing_is_paged_sorted_and_searched(site):
    everything = site.json("papers", sort="year")
    assert everything["total"] == 14
    assert (ids(everything)[0], ids(everything)[-1]) == ("10.5555/html", "plain2001")
    assert ids(site.json("papers", sort="year", start=3, count=2)) == ids(everything)[3:5]
    assert site.json("papers", sort="author")["papers"][1]["id"] == "albrecht2017pavements"
    titles = [row["title"].lower() for row in site.json("papers", sort="title")["papers"]]
    assert titles == sorted(titles)
    counts = [row["cited_by"] for row in site.json("papers", sort="cited")["papers"]]
    assert counts == sorted(counts, reverse=True) and counts[0] >= 4
    assert ids(site.json("papers", search="fountains")) == ["plain2001", "10.5555/html"]
    assert ids(site.json("papers", search="fountains", sort="year")) == ["10.5555/html", "plain2001"]
    assert ids(site.json("papers", search="Founta")) == ["plain2001"]
    assert site.json("papers", search="zebra") == {"total": 0, "papers": []}


def test_a_paper_comes_with_its_pages_markers_and_citers(site):
    found = site.json("paper", id=TREES)
    assert {quote["from"] for quote in found["cited_for"]} <= {each["id"] for each in found["cited_by"]} != set()
    picture = Image.open(io.BytesIO(site.get("/api/page", params={"id": TREES, "number": 1, "width": 400}).content))
    width, height = found["pdf"]["sizes"][0]
    assert picture.size == pytest.approx((400, 400 * height / width), abs=1.5)
    assert picture.convert("L").getextrema()[0] < 100
    assert site.json("markers", id=TREES, page=1)["markers"]
    copy = pypdfium2.PdfDocument(site.get("/api/highlighted", params={"id": TREES}).content)
    assert len(copy) == len(found["pdf"]["sizes"])
    assert site.json("paper", id="10.5555/html")["pdf"] is None


def test_the_map_sets_missing_works_apart(site):
    whole = site.json("map")
    communities = [ids(community) for community in whole["communities"]]
    assert sorted(id for members in communities for id in members) == sorted(ids(site.json("papers")))
    assert any({"plain2001", "10.5555/html"} <= set(members) and TREES not in members for members in communities)
    assert ["10.5555/html", "plain2001"] in whole["links"]
    counts = [len(work["cited_by"]) for work in whole["missing"]]
    assert counts == sorted(counts, reverse=True) and whole["missing"][0]["bibtex"].startswith("@")
    assert site.json("map", id="plain2001")["links"] == [["10.5555/html", "plain2001"]]


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("papers?sort=colour", 400, "cannot be sorted by 'colour'"),
        ("papers?count=0", 400, "count:"),
        (f"summary?id={TREES}&method=magic", 400, "no summary method"),
        (f"page?id={TREES}&number=99", 404, "no page 99"),
        ("page?id=plain2001&number=1", 422, "has no PDF"),
        ("paper?id=nobody", 404, "no paper with the id nobody"),
    ],
)
def test_errors_name_their_cause(site, path, status, cause):
    answer = site.get(f"/api/{path}")
    assert answer.status_code == status and cause in answer.json()["error"]


def test_uploads_come_in_and_failures_are_named(empty_site):
    site = empty_site
    assert site.json("map") == {"communities": [], "links": [], "missing": []}
    assert site.send_json("draft/suggest", CLAIM)["suggestions"] == []
    site.upload("papers", "export.bib", "@article{a, title={Alpha rays}, year=2001}")
    site.upload("papers", "export.bib", "@article{b, title={Beta blockers}, year=2002}")
    site.upload("papers", "torn.pdf", b"%PDF-1.4 nothing")
    assert site.upload("papers", "photo.jpg", b"x").status_code == 422
    status = site.status_when()
    assert (status["papers"], [failure["file"] for failure in status["failures"]]) == (2, ["torn.pdf"])
    assert not list(site.desk.library.folder.rglob("*.pdf"))
    assert site.delete("/api/paper?id=a").status_code == 204
    assert ids(site.json("papers")) == ["b"] and site.json("status")["revision"] != status["revision"]


def test_it_keeps_up_with_sources_and_other_programs(monkeypatch, request, tmp_path):
    monkeypatch.setattr("citegist.web.intake._SYNC_SECONDS", 0)
    monkeypatch.setattr("citegist.web.intake._LONGEST_PAUSE_SECONDS", 0)
    site = request.getfixturevalue("empty_site")
    (folder := tmp_path / "papers").mkdir()
    write_jsonl(folder / "one.jsonl", [paper("one", "Alpha rays")])
    with Library(site.desk.library.folder) as other:
        other.add(folder)
    assert ids(site.json("papers")) == ["one"]
    write_jsonl(tmp_path / "two.jsonl", [paper("two", "Beta blockers")]).rename(folder / "two.jsonl")
    site.status_when(lambda status: status["papers"] == 2)


def test_a_pdf_that_has_gone_leaves_its_text(empty_site, tmp_path):
    pdf = write_paper(
        tmp_path / "a.pdf", "Shade in Squares", sections={"1 Introduction": "Awnings cool a square. " * 20}
    )
    empty_site.desk.library.add(pdf)
    pdf.unlink()
    found = empty_site.json("paper", id=ids(empty_site.json("papers"))[0])
    assert "no longer where" in found["pdf"]["error"] and found["sections"][0]["sentences"]


def test_the_pdf_worker_is_replaced_when_it_dies(site, examples):
    pdf = next((examples / "library").glob("Okafor*"))
    with pytest.raises(UnreadableFile, match="crashed"):
        site.desk.on_pdf(sys.exit, pdf)
    assert site.desk.on_pdf(page_sizes, pdf)


def test_eight_clients_get_answers_during_an_import(empty_site, examples, monkeypatch):
    site = empty_site
    trees = next((examples / "library").glob("Okafor*"))
    site.desk.library.add(trees)
    [id] = ids(site.json("papers"))
    is_reading, may_go_on = threading.Event(), threading.Event()

    def pause_halfway(task, done, total):
        if task == "Reading PDFs" and done == 1:
            is_reading.set()
            may_go_on.wait(120)

    monkeypatch.setattr(site.desk.library, "_progress", pause_halfway)
    for pdf in sorted(set((examples / "library").glob("*.pdf")) - {trees})[:2]:
        site.upload("papers", pdf.name, pdf.read_bytes())

    def use_everything(_):
        site.json("papers", sort="cited"), site.json("map"), site.json("summary", id=id)
        site.get("/api/page", params={"id": id, "number": 1, "width": 100}).raise_for_status()
        return site.send_json("draft/suggest", CLAIM)["suggestions"][0]["id"]

    with ThreadPoolExecutor(8) as clients:
        assert is_reading.wait(120)
        assert set(clients.map(use_everything, range(8))) == {id}
        assert site.json("status")["waiting"]
        may_go_on.set()
        while site.json("status")["waiting"]:
            assert set(clients.map(use_everything, range(8))) == {id}
    assert (site.json("status")["papers"], site.json("status")["failures"]) == (3, [])
