"""The four views in headless Chromium."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

TREES = "Street trees cool the afternoon air once canopy cover is high"
SLEEP = "People sleep less in a warm bedroom, and older adults lose the most sleep"
DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return Path(download.value.path()).read_bytes()


def test_library_takes_drops_and_removes(visit, empty_site):
    page = visit(empty_site, "library")
    expect(page.get_by_role("heading")).to_have_text("Your library is empty")
    entries = "".join(f"@article{{k{n}, title={{Study {n} of kind{n}}}, year={1900 + n}}}\n" for n in range(60))
    page.evaluate(DROP, {"many.bib": entries, "torn.pdf": "%PDF-1.4"})
    expect(page.get_by_role("alert")).to_contain_text("torn.pdf")
    page.get_by_label("Sort by").select_option("year")
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".pager")).to_contain_text("51–60 of 60 papers")
    expect(page.locator(".title").last).to_have_text("Study 0 of kind0")
    page.keyboard.press("/")
    page.keyboard.type("kind42")
    expect(page.locator(".title")).to_have_text(["Study 42 of kind42"])
    page.get_by_role("button", name="Remove Study 42").click()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.locator("#state")).to_have_text("59 papers")
    expect(page.get_by_role("heading")).to_have_text("Nothing matches")


def test_read_marks_the_summary_on_the_pages(visit, site):
    page = visit(site, "read?id=okafor2018trees")
    paper = site.json("paper", id="okafor2018trees")
    page.get_by_label("Length in words").fill("75")
    sentences = site.json("summary", id=paper["id"], words=75)["sentences"]
    expect(page.locator(".summary .sentence")).to_have_text([each["text"] for each in sentences])
    boxes = [box for each in sentences for box in paper["sections"][each["section"]]["boxes"][each["sentence"]]]
    expect(page.locator(".page mark")).to_have_count(len(boxes))
    number, left, _, _, top = boxes[0]
    sheet, mark = page.locator(".page").nth(number - 1).bounding_box(), page.locator(".page mark").first.bounding_box()
    width, height = paper["pdf"]["sizes"][number - 1]
    place = (mark["x"] - sheet["x"]) / sheet["width"], (mark["y"] - sheet["y"]) / sheet["height"]
    assert place == pytest.approx((left / width, 1 - top / height), abs=0.002)
    page.get_by_text("Why?").first.click()
    expect(page.locator(".why").first).to_contain_text(sentences[0]["reasons"][0], ignore_case=True)
    expect(page.locator("blockquote").first).to_contain_text(paper["cited_for"][0]["text"])
    assert b"/Highlight" in downloaded(page, "Save highlighted PDF")

    page.get_by_role("button", name="Lindqvist").first.click()
    cited = site.json("papers", search="Lindqvist sensors 2016")["papers"][0]
    expect(page.get_by_role("dialog")).to_contain_text(
        site.json("summary", id=cited["id"], sentences=2)["sentences"][0]["text"]
    )
    page.get_by_role("dialog").get_by_role("link", name="Read").click()
    expect(page.locator("h1")).to_have_text(cited["title"])


def test_a_title_of_html_is_text_in_every_view(visit, site, html_title):
    page = visit(site, "library")
    page.get_by_role("link", name=html_title).click()
    expect(page.locator("h1")).to_have_text([html_title] * 2)
    expect(page.locator(".prose .chosen")).to_contain_text("<script>window.broken=1</script>")
    expect(page.locator(".prose .marker")).to_have_text("[1]")
    page.locator(".prose .marker").click()
    expect(page.get_by_role("dialog")).to_contain_text("We measured the spray of forty fountains")
    page.get_by_role("link", name="Neighbourhood").click()
    expect(page.locator(".side .title")).to_have_text(html_title)
    expect(page.locator(".node.chosen text")).to_have_text("<i>Evil</i> 2024")
    page.keyboard.press("Alt+3")
    page.get_by_label("Your draft").fill("Fountains cool a square at noon.")
    expect(page.locator(".suggestion").get_by_role("link", name=html_title)).to_be_visible()
    expect(page.locator("main").locator("img, b, i, script")).to_have_count(0)


def test_write_suggests_inserts_and_survives_a_reload(visit, site):
    page = visit(site, "write")
    text, best = page.get_by_label("Your draft"), page.locator(".suggestion").first
    text.fill(f"{TREES}.\n\n{SLEEP}.")
    expect(best).to_contain_text("Raman")
    expect(page.locator(".context")).to_contain_text(SLEEP)
    for key in ("Control+Home", "End"):
        page.keyboard.press(key)
    expect(best).to_contain_text("okafor2018trees")

    doi = site.json("paper", id="okafor2018trees")["doi"]
    for style, citation in {
        "pandoc": "[@okafor2018trees]",
        "doi": f"https://doi.org/{doi}",
        "endnote": "{Okafor, 2018}",
    }.items():
        page.get_by_role("combobox", name="Cite as").select_option(style)
        best.get_by_role("button", name="Copy").click()
        expect(page.locator("#toast")).to_have_text(f"Copied {citation}")
        assert page.evaluate("navigator.clipboard.readText()") == citation
    page.get_by_role("combobox", name="Cite as").select_option("latex")
    text.press("Control+Enter")
    written = f"{TREES} \\cite{{okafor2018trees}}.\n\n{SLEEP}."
    expect(text).to_have_value(written)
    page.reload()
    expect(text).to_have_value(written)
    assert downloaded(page, "entries as BibTeX").startswith(b"@article{okafor2018trees,")
    best.locator(".origin", has_text="p. ").first.click()
    expect(page.locator(".page .pointed").first).to_be_in_viewport()


def test_write_opens_and_checks_a_draft(visit, site, examples):
    page = visit(site, "write")
    page.locator("input[type=file]").set_input_files(sorted((examples / "draft").iterdir()))
    text = page.get_by_label("Your draft")
    expect(text).to_have_value(re.compile("Old Harbour"))
    text.fill(text.input_value().replace("{okafor2018trees}", "{okafor2081trees}", 1))
    page.get_by_role("tab", name="Check").click()
    page.get_by_role("button", name="okafor2081trees").click()
    assert text.evaluate("area => area.value.slice(area.selectionStart, area.selectionEnd)") == "okafor2081trees"
    page.get_by_role("tab", name="Abstract").click()
    expect(page.locator(".abstract p")).to_contain_text("we propose a five-year trial")


def test_a_citation_goes_where_an_author_would_put_it(visit, site):
    cases = [
        ("latex", "Trees cool.|", "Trees cool \\cite{k}."),
        ("latex", "Tre|es cool \\citep{a}", "Trees \\citep{k} cool \\citep{a}"),
        ("latex", "Trees \\citep{a}. |", "Trees \\citep{a,k}. "),
        ("latex", "Trees \\cite{|}", "Trees \\cite{k}"),
        ("latex", "Trees \\cite{|", "Trees \\cite{k}"),
        ("latex", "Trees \\cite{a|b}", "Trees \\cite{ab,k}"),
        ("pandoc", "Trees [@a]| cool", "Trees [@a; @k] cool"),
        ("text", "Trees |cool", "Trees (Lee and Kim, 2020) cool"),
    ]
    insert = """async cases => {
        const { insertion, STYLES } = await import("/js/write/styles.js");
        const work = { key: "k", authors: ["Lee, Ana", "Kim, Ben"], year: 2020 };
        return cases.map(([style, marked]) => {
            const before = marked.replace("|", "");
            const { at, text } = insertion(STYLES[style], work, before, marked.indexOf("|"));
            return before.slice(0, at) + text + before.slice(at);
        });
    }"""
    assert visit(site, "write").evaluate(insert, cases) == [after for _, _, after in cases]


@pytest.mark.parametrize("width", [1280, 380])
def test_graph_is_legible_and_leads_to_read(visit, site, width):
    page = visit(site, "graph")
    page.set_viewport_size({"width": width, "height": 800})
    page.reload()
    found = site.json("map")
    expect(page.locator(".node")).to_have_count(14 + len(found["missing"]))
    expect(page.locator(".lacking .node")).to_have_count(len(found["missing"]))
    labels = page.locator(".node text").evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")
    for at, a in enumerate(labels):
        assert a["right"] <= width
        assert not any(a["y"] == b["y"] and a["left"] < b["right"] and b["left"] < a["right"] for b in labels[:at])
    dots = page.locator(".node").evaluate_all("all => all.map(n => [n.lastChild.textContent.slice(-4), n.getCTM().e])")
    assert [x for _, x in sorted(dots)] == sorted(x for _, x in dots)
    page.locator(".node", has_text="Okafor 2018").click()
    expect(page.locator(".link.cited-by")).to_have_count(sum(cited == "okafor2018trees" for _, cited in found["links"]))
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("read\\?id=okafor2018trees"))
    expect(page.locator(".summary li").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_the_theme_follows_the_system_until_it_is_switched(visit, site):
    page = visit(site, "library")
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".bar")).to_have_css("background-color", "rgb(29, 33, 37)")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator(".bar")).to_have_css("background-color", "rgb(255, 255, 255)")
