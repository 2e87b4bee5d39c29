import tarfile

import pytest
from support import markers_of, sentences_of

from citegist.errors import NotAPaper, UnreadableFile
from citegist.readers import xml

DOCTYPE = '<!DOCTYPE article PUBLIC "-//NLM//DTD JATS//EN" "JATS-archivearticle1.dtd" [{}]>'
NUMBERED = "".join(
    f'<ref id="r{n}"><label>{n}.</label><mixed-citation>Lee A. Study number {n}. Tides. 2001;4:1-9.</mixed-citation>'
    "</ref>"
    for n in range(1, 7)
)


def article(body="", meta="", references=NUMBERED, title="Tides", after=""):
    return (
        '<article xmlns:m="http://www.w3.org/1998/Math/MathML"><front>'
        "<journal-meta><journal-title>Shore Letters</journal-title></journal-meta>"
        f"<article-meta><title-group><article-title>{title}</article-title></title-group>{meta}</article-meta></front>"
        f"<body>{body}</body><back><ack><p>We thank Bo.</p></ack><ref-list>{references}</ref-list></back>{after}"
        "</article>"
    )


def cite(targets, text):
    return f'<xref ref-type="bibr" rid="{targets}">{text}</xref>'


@pytest.fixture
def read(tmp_path):
    def read_text(text, encoding="utf-8"):
        path = tmp_path / "paper.xml"
        path.write_text(text, encoding)
        (entry,) = xml.read(path)
        return entry.paper

    return read_text


def test_front_matter(read):
    paper = read(
        article(
            title='Tides of <italic>Ulva</italic><xref ref-type="fn" rid="f">†</xref>',
            meta="""<article-id pub-id-type="doi">10.5555/Tide.1</article-id>
            <contrib-group><contrib contrib-type="author"><name><surname>Núñez</surname><given-names>Ana</given-names>
            </name></contrib><contrib contrib-type="author"><collab>Shore Group<contrib-group><contrib><name>
            <surname>Member</surname></name></contrib></contrib-group></collab></contrib>
            <contrib contrib-type="editor"><name><surname>Editor</surname></name></contrib></contrib-group>
            <pub-date pub-type="epub"><year>2019</year></pub-date><pub-date pub-type="ppub"><year>2020</year></pub-date>
            <volume>4</volume><fpage>10</fpage><lpage>19</lpage><kwd-group><kwd>algae</kwd></kwd-group>""",
        )
    )
    assert (paper.id, paper.title, paper.year, paper.doi) == ("", "Tides of Ulva", 2020, "10.5555/tide.1")
    assert paper.authors == ("Núñez, Ana", "Shore Group")
    assert (paper.venue, paper.volume, paper.pages, paper.keywords) == ("Shore Letters", "4", "10-19", ("algae",))


def test_digests_and_letters_are_neither_abstract_nor_body(read):
    paper = read(
        article(
            body="<p>Tides rise.</p>",
            meta="""<abstract abstract-type="executive-summary"><p>A digest.</p></abstract>
            <abstract><object-id>10.5555/1</object-id><sec><title>Aim</title><p>We time tides. They vary.</p></sec>
            <p><bold>DOI:</bold> http://dx.doi.org/10.5555/1</p></abstract>""",
            after="<sub-article><body><p>Dear authors.</p></body><back><ref><note>A.</note></ref></back></sub-article>",
        )
    )
    assert paper.abstract == ("We time tides.", "They vary.")
    assert sentences_of(paper) == ["Tides rise."]
    assert len(paper.references) == 6


def test_floats_stay_out_of_the_prose(read):
    paper = read(
        article(f"""<sec><label>1</label><title>Methods</title><sec><title>Gauges</title>
        <p>We used 10<sup>5</sup> gauges.<fig><caption><p>A map {cite("r1", 1)}.</p></caption></fig> The height
        <disp-formula>h = 2</disp-formula>grows with <inline-formula><alternatives><tex-math>x^2</tex-math><m:math>
        <m:msup><m:mi>x</m:mi><m:mn>2</m:mn></m:msup></m:math></alternatives></inline-formula> and
        <inline-formula><tex-math>\\alpha</tex-math></inline-formula>.<fn><p>A footnote.</p></fn></p>
        <table-wrap><table><tr><td>Cell</td></tr></table></table-wrap>
        <list><list-item><label>a</label><p>Neap tides</p></list-item></list></sec></sec>""")
    )
    assert [(section.heading, section.level) for section in paper.sections] == [("1 Methods", 1), ("Gauges", 2)]
    assert sentences_of(paper) == ["We used 10⁵ gauges.", "The height grows with x² and α.", "Neap tides"]
    assert paper.sections[1].paragraph_starts == (0, 2)
    assert paper.citations == ()


@pytest.mark.parametrize(
    ("written", "marker", "references"),
    [
        (f"[{cite('r2', 2)}]", "[2]", [1]),
        (f"[{cite('r1', 1)}, {cite('r3', 3)}–{cite('r5', 5)}]", "[1, 3–5]", [0, 2, 3, 4]),
        (f"{cite('r1', '[1]')}–{cite('r3', '[3]')}", "[1]–[3]", [0, 1, 2]),
        (f"[{cite('r1', 1)}]–[{cite('r3', 3)}]", "[1]–[3]", [0, 1, 2]),
        (f"<sup>{cite('r2', '2–4,6')}</sup>", "2–4,6", [1, 2, 3, 5]),
        (cite("r1 r2 r3", "<sup>1-3</sup>"), "1-3", [0, 1, 2]),
        (f"(Lee et al. {cite('r4', 2001)})", "Lee et al. 2001", [3]),
        (f"as Lee and Kim ({cite('r4', 2001)}) say", "Lee and Kim (2001)", [3]),
        (f"({cite('r4', 'Lee, 2001')}; see below)", "Lee, 2001", [3]),
        (f"[{cite('gone', 9)}]", "[9]", [None]),
    ],
)
def test_citations(read, written, marker, references):
    paper = read(article(f"<p>Waves break.\n   Tides   rise {written}.</p>"))
    assert markers_of(paper) == [(marker, reference) for reference in references]


def test_a_raised_citation_after_a_full_stop_ends_the_sentence(read):
    paper = read(article(f"<p>Tides rise.<sup>{cite('r1', 1)},{cite('r2', 2)}</sup> Waves break.</p>"))
    assert sentences_of(paper) == ["Tides rise.1,2", "Waves break."]


def test_references_have_fields_and_a_printed_text(read):
    name = "<name><surname>Lee</surname><given-names>A</given-names></name>"
    tagged, book, plain = read(
        article(
            references=f"""<ref><element-citation publication-type="journal"><person-group>{name}</person-group>
            <year>2001a</year><article-title>Neap tides</article-title><source>Tides</source><volume>4</volume>
            <fpage>1</fpage><lpage>9</lpage><pub-id pub-id-type="doi">10.5555/N</pub-id></element-citation></ref>
            <ref><mixed-citation publication-type="book">{name}{name} (<year>1999</year>) <source>The Sea</source>.
            <pub-id pub-id-type="pmid">123</pub-id></mixed-citation></ref>
            <ref><mixed-citation>Kim B. Spring tides. Tides. 2003;5:2-7.</mixed-citation></ref>"""
        )
    ).references
    assert tagged.text == "Lee, A. 2001. Neap tides. Tides 4:1-9. doi:10.5555/n"
    assert (tagged.title, tagged.authors, tagged.year, tagged.key) == ("Neap tides", ("Lee, A",), 2001, None)
    assert (book.text, book.title, book.venue) == ("Lee A, Lee A (1999) The Sea.", "The Sea", None)
    assert (plain.title, plain.year) == ("Spring tides", 2003)


def test_an_entry_of_several_works_cites_each(read):
    work = "<element-citation><source>{}</source><volume>1</volume></element-citation>"
    references = f'<ref id="r1"><label>1</label>{work.format("Tides")}{work.format("Waves")}</ref>'
    paper = read(article(f"<p>Tides rise [{cite('r1', 1)}].</p>", references=references))
    assert [(reference.title, reference.venue) for reference in paper.references] == [(None, "Tides"), (None, "Waves")]
    assert markers_of(paper) == [("[1]", 0), ("[1]", 1)]


def test_an_empty_entry_heads_the_lettered_ones_after_it(read):
    entry = '<ref id="r{0}"><label>{0}</label><mixed-citation>{1}</mixed-citation></ref>'
    references = "".join(entry.format(*each) for each in [(1, ""), ("1a", "Tides."), ("1b", "Waves."), (2, "Sand.")])
    paper = read(article(f"<p>Tides rise [{cite('r1', 1)}].</p>", references=references))
    assert markers_of(paper) == [("[1]", 0), ("[1]", 1)]


def test_named_characters_survive(read):
    text = DOCTYPE.format('<!ENTITY sea "Baltic">') + article(title="&sea; 1&ndash;2 &alpha; &unheard;")
    assert read(text).title == "Baltic 1–2 α &unheard;"


def test_an_outside_entity_is_not_followed(read, tmp_path):
    (tmp_path / "other.txt").write_text("private")
    declaration = f'<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">'
    assert read(DOCTYPE.format(declaration) + article(title="A &other;")).title == "A &other;"


def test_an_entity_bomb_is_refused(read):
    levels = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(UnreadableFile, match="not well-formed"):
        read(DOCTYPE.format(levels) + article(title="&e10;"))


@pytest.mark.parametrize("encoding", ["utf-16", "iso-8859-1"])
def test_the_declared_encoding_counts(read, encoding):
    assert read(f'<?xml version="1.0" encoding="{encoding}"?>' + article(title="Marée"), encoding).title == "Marée"


@pytest.mark.parametrize("text", ["<svg/>", "<article><title>DocBook</title></article>"])
def test_other_xml_is_no_paper(read, text):
    with pytest.raises(NotAPaper, match="not a JATS article"):
        read(text)


def test_a_cut_file_is_named_as_damaged(read):
    with pytest.raises(UnreadableFile, match=r"not well-formed XML.*line 1"):
        read(article()[:-30])


def test_real_articles(shared_data, tmp_path):
    with tarfile.open(shared_data / "elife" / "elife.tar.xz") as archive:
        first = next(member for member in archive if member.isfile())
        (tmp_path / "elife.xml").write_bytes(archive.extractfile(first).read())
    for path in [tmp_path / "elife.xml", *(shared_data / "files" / "jats").iterdir()]:
        (entry,) = xml.read(path)
        assert entry.paper.title and entry.paper.abstract and entry.paper.citations
        assert len(entry.paper.references) >= path.read_text("utf-8").count("</ref>")
