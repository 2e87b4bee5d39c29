import base64
import json
import zipfile
from xml.sax.saxutils import escape

import pytest

from citegist.errors import UnreadableFile
from citegist.readers import docx

NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
ITEM = {
    "id": 7,
    "title": "Warm nights",
    "author": [{"family": "Kim", "given": "Bo"}],
    "issued": {"date-parts": [[2019]]},
}
CSL = json.dumps({"citationItems": [{"itemData": ITEM}]})
ENDNOTE = (
    "<EndNote><Cite><record><contributors><authors><author>Kim, Bo</author></authors></contributors>"
    "<titles><title><style>Warm nights</style></title></titles>"
    "<dates><year>2019</year></dates></record></Cite></EndNote>"
)


def run(text, looks=""):
    return f"<w:r><w:rPr>{looks}</w:rPr><w:t>{escape(text)}</w:t></w:r>"


def paragraph(*runs, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{"".join(runs)}</w:p>'


def field(instruction, result, data="", nested=""):
    def mark(kind, inside=""):
        return f'<w:r><w:fldChar w:fldCharType="{kind}">{inside}</w:fldChar></w:r>'

    code = f"<w:r><w:instrText>{escape(instruction)}</w:instrText></w:r>"
    shown = mark("separate") + run(result) if result else ""
    return mark("begin", f"<w:fldData>{data}</w:fldData>") + code + nested + shown + mark("end")


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def read(tmp_path, *blocks, doctype=""):
    path = tmp_path / "a.docx"
    style = '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
    with zipfile.ZipFile(path, "w") as opened:
        body = f"<w:body>{''.join(blocks)}</w:body>"
        opened.writestr("word/document.xml", f"{doctype}<w:document {NAMESPACE}>{body}</w:document>")
        opened.writestr("word/styles.xml", f"<w:styles {NAMESPACE}>{style}</w:styles>")
    (entry,) = docx.read(path)
    return entry.paper


def cited(paper):
    return [
        (
            paper.sections[each.section].sentences[each.sentence][each.start : each.end],
            paper.references[each.reference].title,
        )
        for each in paper.citations
    ]


@pytest.mark.parametrize(
    "citation",
    [
        field(f"ADDIN ZOTERO_ITEM CSL_CITATION {CSL}", "(Kim, 2019)"),
        field(f"ADDIN CSL_CITATION {CSL}", "(Kim, 2019)"),
        field(f"ADDIN ZOTERO_ITEM CSL_CITATION {CSL}", "<Do Zotero Refresh: [@kim]>"),
        f'<w:sdt><w:sdtPr><w:tag w:val="MENDELEY_CITATION_v3_{encoded(CSL)}"/></w:sdtPr>'
        f"<w:sdtContent>{run('(Kim, 2019)')}</w:sdtContent></w:sdt>",
        field(f"ADDIN EN.CITE {ENDNOTE}", "(Kim, 2019)"),
        field("ADDIN EN.CITE", "(Kim, 2019)", nested=field("ADDIN EN.CITE.DATA", "", encoded(ENDNOTE + "\0"))),
    ],
    ids=["zotero", "mendeley", "better-bibtex", "mendeley-cite", "endnote", "endnote-data"],
)
def test_fields_become_citations(tmp_path, citation):
    paper = read(tmp_path, paragraph(run("Nights are warm "), citation, run(". Again "), citation, run(".")))
    assert cited(paper) == [("(Kim, 2019)", "Warm nights")] * 2
    assert [(each.key, each.authors, each.year) for each in paper.references] == [(None, ("Kim, Bo",), 2019)]


def test_structure_and_tracked_changes(tmp_path):
    paper = read(
        tmp_path,
        paragraph(run("Cool Roofs"), style="Title"),
        paragraph(run("Ana Lee and Bo Kim")),
        paragraph(run("Dunmere College")),
        paragraph(run("Abstract"), style="berschrift1"),
        paragraph(run("Roofs cool.")),
        paragraph(run("Start"), style="berschrift1"),
        paragraph(run("Roofs are "), f"<w:del>{run('black')}</w:del><w:ins>{run('white')}</w:ins>", run(".")),
        f"<w:tbl><w:tr><w:tc>{paragraph(run('A cell.'))}</w:tc></w:tr></w:tbl>",
        paragraph(run("Table 1. Cells.")),
    )
    assert (paper.title, paper.authors, paper.abstract) == ("Cool Roofs", ("Lee, Ana", "Kim, Bo"), ("Roofs cool.",))
    assert [(section.heading, section.sentences) for section in paper.sections] == [("Start", ("Roofs are white.",))]


def test_typed_headings_markers_and_list(tmp_path):
    paper = read(
        tmp_path,
        paragraph(run("Cool Roofs", "<w:b/>")),
        paragraph(run("Why roofs matter", "<w:b/>")),
        paragraph(run("Nights are warm."), run("2", '<w:vertAlign w:val="superscript"/>'), run(" Days are too.")),
        paragraph(run("References")),
        paragraph(run("1. Ode A. Shade in streets. Heat. 2001;3:1-9.")),
        paragraph(run("2. Kim B. Warm nights. Heat. 2019;4:2-8.")),
    )
    assert (paper.title, [section.heading for section in paper.sections]) == ("Cool Roofs", ["Why roofs matter"])
    assert cited(paper) == [("2", "Warm nights")]


def test_entities_are_not_resolved(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    doctype = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    paper = read(tmp_path, paragraph("<w:r><w:t>Roofs cool.&e;</w:t></w:r>"), doctype=doctype)
    assert paper.sections[0].sentences == ("Roofs cool.",)


@pytest.mark.parametrize(("data", "cause"), [(b"", "empty"), (b"\xd0\xcf\x11\xe0....", "password")])
def test_refusals(tmp_path, data, cause):
    (tmp_path / "a.docx").write_bytes(data)
    with pytest.raises(UnreadableFile, match=cause):
        list(docx.read(tmp_path / "a.docx"))


def test_real_documents_list_each_work_once(shared_data):
    papers = [next(docx.read(path)).paper for path in sorted((shared_data / "files/docx").glob("*.docx"))]
    assert [(len(paper.references), len(paper.citations)) for paper in papers] == [(2, 22), (4, 4), (3, 4)]
