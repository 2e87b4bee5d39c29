import pytest

from citegist.errors import NotAPaper
from citegist.readers import xml

AUTHOR = "<author><persName><forename>Ana</forename><forename>B</forename><surname>Lee</surname></persName></author>"
TEI = f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>Tides</title></titleStmt>
<publicationStmt><date when="2020-03-01"/></publicationStmt><sourceDesc><biblStruct><analytic>{AUTHOR}
<author><affiliation>Shore Institute</affiliation></author></analytic><idno type="DOI">10.5555/own</idno></biblStruct>
</sourceDesc></fileDesc><profileDesc><abstract><div><p><s>We time tides.</s><s>They vary.</s></p></div></abstract>
</profileDesc></teiHeader><text><body><div><head n="2.1">Gauges</head>
<p>Tides rise <ref type="bibr" target="#b0">(Lee, 2001;</ref> <ref type="bibr">Kim, 2003)</ref>.
Waves<ref type="foot">1</ref> break <ref type="bibr" target="#b0">[1,</ref><ref type="bibr" target="#b1">2]</ref>.</p>
<formula>h = 2</formula></div><figure><head>Figure 1</head><figDesc>A map.</figDesc></figure><note>A note.</note></body>
<back><div type="acknowledgement"><p>We thank Bo.</p></div><div><listBibl>
<biblStruct xml:id="b0"><analytic><title>Neap tides</title>{AUTHOR}<idno type="DOI">10.5555/own</idno></analytic>
<monogr><title level="j">Shore Letters</title><imprint><biblScope unit="volume">4</biblScope>
<biblScope unit="page" from="1" to="9"/><date when="2001"/></imprint></monogr></biblStruct>
<biblStruct xml:id="b1"><monogr><title level="m">The Sea</title><idno type="arXiv">arXiv:2001.01234</idno></monogr>
<note type="raw_reference">The Sea, as printed</note></biblStruct></listBibl></div></back></text></TEI>"""


@pytest.fixture
def paper(tmp_path):
    (tmp_path / "paper.tei.xml").write_text(TEI)
    (entry,) = xml.read(tmp_path / "paper.tei.xml")
    return entry.paper


def test_header(paper):
    assert (paper.title, paper.authors, paper.year, paper.doi) == ("Tides", ("Lee, Ana B",), 2020, "10.5555/own")
    assert paper.abstract == ("We time tides.", "They vary.")


def test_body_and_citations(paper):
    (section,) = paper.sections
    assert (section.heading, section.level) == ("2.1 Gauges", 2)
    assert section.sentences == ("Tides rise (Lee, 2001; Kim, 2003).", "Waves break [1,2].")
    markers = [(section.sentences[c.sentence][c.start : c.end], c.reference) for c in paper.citations]
    assert markers == [("Lee, 2001", 0), ("Kim, 2003", None), ("[1,2]", 0), ("[1,2]", 1)]


def test_references_never_take_the_papers_own_doi(paper):
    article, book = paper.references
    assert (article.text, article.doi) == ("Lee, Ana B. 2001. Neap tides. Shore Letters 4:1-9.", None)
    assert (book.title, book.arxiv, book.text) == ("The Sea", "2001.01234", "The Sea, as printed")


def test_the_output_for_a_blank_pdf_is_no_paper(tmp_path):
    (tmp_path / "blank.xml").write_text("<TEI><teiHeader/><text><body/></text></TEI>")
    with pytest.raises(NotAPaper, match="no title, text or references"):
        list(xml.read(tmp_path / "blank.xml"))
