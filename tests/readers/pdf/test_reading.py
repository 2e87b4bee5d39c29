import random
import textwrap

import pypdfium2
import pytest
from pdf_maker import Sheet, write_paper, write_pdf
from support import markers_of, sentences_of

from citegist.readers import pdf

TITLE = "How roots find water in a dry year"
FILLER = "Roots follow the water that is left deep in the soil after the last of the rains has ended."
TEXT = " ".join([FILLER] * 3)
ENTRIES = [
    "Kim, B., & Wu, C. (2018). Clay holds more water than sand does, and gives it up to roots far more slowly "
    "in the summer. Soil Science, 12, 45–67. https://doi.org/10.5555/clay.1",
    "Lee, A. (2019). Deep roots. Plant Letters, 3, 1–9.",
    "Park, D., Wu, C., & Lee, A. (2020). A survey of wells, springs and streams in three dry valleys over "
    "twenty years of drought. Water Notes, 8, 10–20.",
]


def read(path):
    (entry,) = pdf.read(path)
    return entry.paper


@pytest.fixture
def read_sheets(tmp_path):
    return lambda *sheets: read(write_pdf(tmp_path / "a.pdf", sheets))


def opening():
    return Sheet().line(TITLE, size=17, font="bold").heading("1 Introduction")


def test_a_plain_paper(tmp_path):
    sections = {
        "1 Introduction": f"{TEXT} Clay helps (Kim & Wu, 2018), as Park et al. (2020) found.",
        "2 Methods": TEXT,
        "2.1 Wells": TEXT,
        "Acknowledgments": "We thank the farmers of the three valleys for their time and for all of their patience.",
    }
    abstract = f"We dug up the roots of many plants in a year of drought. {FILLER}"
    note = "© 2021 The Authors. https://doi.org/10.5555/roots.7"
    paper = read(write_paper(tmp_path / "a.pdf", TITLE, "Ana Lee and Bo van Dijk", abstract, sections, ENTRIES, note))
    assert (paper.title, paper.authors) == (TITLE, ("Lee, Ana", "van Dijk, Bo"))
    assert (paper.year, paper.doi) == (2021, "10.5555/roots.7")
    assert paper.abstract == ("We dug up the roots of many plants in a year of drought.", FILLER)
    assert [(s.heading, s.level) for s in paper.sections] == [("1 Introduction", 1), ("2 Methods", 1), ("2.1 Wells", 2)]
    assert paper.sections[2].sentences == (FILLER,) * 3
    assert [reference.text for reference in paper.references] == ENTRIES
    assert paper.references[0].doi == "10.5555/clay.1"
    assert markers_of(paper) == [("Kim & Wu, 2018", 0), ("Park et al. (2020)", 2)]


def test_a_sentence_is_rejoined_across_floats_footnotes_and_pages(read_sheets):
    first = opening().paragraph(TEXT)
    first.line(
        "When the topsoil has dried out in the heat of the summer, the finest of the roots begin a slow ex-", skip=6
    )
    first.put(
        72, 90, ("1", "raised"), "This note is about the way that the wells were dug and lined with stone.", size=8
    )
    second = Sheet().line("Table 1: Depth of the roots at each of the sites, in the dry year and in the year after it.")
    for site in ("Upper valley", "Lower valley", "Open plain"):
        second.line(site).put(250, second.y, "1.5").put(420, second.y, "dry sand")
    second.line("ploration of the clay below.", skip=24).paragraph(TEXT)
    for number, sheet in enumerate((first, second), 1):
        sheet.put(72, 760, f"Plant Letters 3 (2021), page {number}").put(300, 40, str(number))
    paper = read_sheets(first, second)
    joined = (
        "When the topsoil has dried out in the heat of the summer, the finest of the roots begin a slow "
        "exploration of the clay below."
    )
    assert sentences_of(paper) == [FILLER] * 3 + [joined] + [FILLER] * 3
    assert paper.sections[0].pages == (1, 1, 1, 1, 2, 2, 2)
    assert [box.page for box in paper.sections[0].boxes[3]] == [1, 2]


@pytest.mark.parametrize("order", ["by column", "right first", "by row"])
def test_two_columns_in_any_drawing_order(read_sheets, order):
    expected = [
        f"In week {week} the roots went on down through the clay and into the sand below." for week in range(12)
    ]
    rows = textwrap.wrap(" ".join(expected), 52)
    half = len(rows) // 2
    placed = [(72 if n < half else 320, 660 - 12 * (n if n < half else n - half), text) for n, text in enumerate(rows)]
    keys = {"by column": lambda at: at[0], "right first": lambda at: -at[0], "by row": lambda at: -at[1]}
    sheet = opening()
    for x, y, text in sorted(placed, key=keys[order]):
        sheet.put(x, y, text)
    assert sentences_of(read_sheets(sheet)) == expected


def test_a_box_in_the_middle_of_a_sentence_is_left_out(read_sheets):
    row = "the roots go down through the clay and the roots go on down through the sand and the stones and"
    first = opening().paragraph(TEXT).line(f"In {row}", skip=6).line(f"in {row}")
    second = Sheet().paragraph("This box says in a few plain words what the reader of the paper should take home.")
    second.line(f"in {row}", skip=30).line("so on.")
    assert sentences_of(read_sheets(first, second))[3:] == [f"In {row} in {row} in {row} so on."]


def test_a_display_formula_is_left_out_of_its_sentence(read_sheets):
    sheet = (
        opening()
        .paragraph(TEXT)
        .line("The depth that the roots of one plant reach by the end of the summer is", skip=6)
    )
    sheet.line("d = a + b r", x=230, skip=8).put(460, sheet.y, "(1)").line("where r is the rain.", skip=8)
    last = "The depth that the roots of one plant reach by the end of the summer is where r is the rain."
    assert sentences_of(read_sheets(sheet)) == [FILLER] * 3 + [last]


def test_line_numbers_are_dropped(read_sheets):
    sheet = opening()
    for number, text in enumerate(textwrap.wrap(f"{TEXT} {TEXT}", 80), 1):
        sheet.put(40, sheet.y - 24, str(number)).line(text, skip=12)
    assert sentences_of(read_sheets(sheet)) == [FILLER] * 6


def test_the_unsteady_sizes_of_ocr_lose_no_line(read_sheets):
    sheet, sizes = opening(), random.Random(0)
    for index, text in enumerate(textwrap.wrap(" ".join([FILLER] * 30), 90)):
        sheet.put(72, 660 - 12 * index, text, size=round(sizes.uniform(9.2, 10.8), 1))
    assert sentences_of(read_sheets(sheet)) == [FILLER] * 30


def test_a_heading_may_run_into_its_paragraph(read_sheets):
    sheet = opening().paragraph(TEXT)
    sheet.line(
        ("Deep wells. ", "bold"), "We dug them by hand in the spring, when the ground was soft enough for", skip=8
    )
    section = read_sheets(sheet.line("a spade.")).sections[1]
    assert (section.heading, section.level) == ("Deep wells", 2)
    assert section.sentences == ("We dug them by hand in the spring, when the ground was soft enough for a spade.",)


def test_superscripts_cite_a_list_with_no_heading(read_sheets):
    sheet = opening().paragraph(TEXT)
    sheet.line(
        "Clay holds water.", ("1–3", "raised"), " Each plot of the survey had 4 m", ("2", "raised"), " of it.", skip=6
    )
    sheet.y -= 30
    for number, entry in enumerate(ENTRIES, 1):
        sheet.paragraph(f"{number}. {entry}", size=8, hanging=10, skip=0)
    paper = read_sheets(sheet)
    assert sentences_of(paper)[3:] == ["Clay holds water.1–3", "Each plot of the survey had 4 m² of it."]
    assert markers_of(paper) == [("1–3", 0), ("1–3", 1), ("1–3", 2)]
    assert [reference.text for reference in paper.references] == ENTRIES


def test_a_footnote_mark_is_dropped(read_sheets):
    sheet = opening().paragraph(TEXT)
    sheet.line("Clay holds water", ("1", "raised"), ". Sand does not hold it for more than a few days.", skip=6)
    assert sentences_of(read_sheets(sheet))[3:] == [
        "Clay holds water.",
        "Sand does not hold it for more than a few days.",
    ]


def test_each_chapter_of_a_thesis_cites_its_own_list(read_sheets):
    sheets = [Sheet().line(TITLE, size=24, font="bold")]
    for number, name in enumerate(["Clay", "Sand"], 1):
        sheet = Sheet().heading(f"Chapter {number}", size=18).heading(name, size=22).paragraph(f"{TEXT} It is so [2].")
        sheet.heading(f"{number}.1 Wells").paragraph(TEXT).heading("References")
        for label, entry in enumerate(ENTRIES, 1):
            sheet.paragraph(f"[{label}] {entry}", hanging=14)
        sheets.append(sheet)
    paper = read_sheets(*sheets)
    headings = [("Chapter 1 Clay", 1), ("1.1 Wells", 2), ("Chapter 2 Sand", 1), ("2.1 Wells", 2)]
    assert [(section.heading, section.level) for section in paper.sections] == headings
    assert markers_of(paper) == [("[2]", 1), ("[2]", 4)]


def test_a_supplement_says_so_in_its_title(read_sheets):
    sheet = Sheet().line("Supplementary Material for", size=12).line(TITLE, size=17, font="bold", skip=8)
    assert read_sheets(sheet.heading("Methods").paragraph(TEXT)).title == f"Supplementary Material for {TITLE}"


def test_a_stamp_in_the_margin_gives_the_arxiv_id_and_not_the_title(read_sheets):
    sheet = (
        opening().paragraph(TEXT).put(35, 250, "arXiv:1905.01234v2 [q-bio.PE] 3 Jan 2020", size=20, matrix="0 1 -1 0")
    )
    paper = read_sheets(sheet)
    assert (paper.title, paper.arxiv, paper.year) == (TITLE, "1905.01234", 2019)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("matrix", ["1 0 0 1 0 0", "0 1 -1 0 792 0"])
def test_boxes_cover_the_ink_on_the_page_as_shown(tmp_path, rotation, matrix):
    sheet = Sheet(f"/CropBox [20 30 760 770] /Rotate {rotation}", width=792, commands=[f"{matrix} cm"])
    sheet.line(TITLE, size=17, font="bold").paragraph(f"{FILLER} {FILLER}", skip=40)
    path = write_pdf(tmp_path / "a.pdf", [sheet])
    (section,) = read(path).sections
    assert section.sentences == (FILLER, FILLER)
    boxes = [box for sentence in section.boxes for box in sentence]
    with pypdfium2.PdfDocument(path) as document:
        ink = (document[0].render(grayscale=True).to_numpy().squeeze() < 128)[::-1]
    for box in boxes:
        inside = ink[round(box.bottom) : round(box.top), round(box.left) : round(box.right)]
        assert inside.mean() > 0.03
    assert len(boxes) == 3


def test_a_reading_list_of_real_papers(shared_data):
    folder = shared_data / "files/pdf_nlp"
    for name, references in [("Skip-Thought Vectors", 38), ("Attentive Convolution", 50)]:
        paper = read(folder / f"{name}.pdf")
        assert (paper.title, len(paper.references)) == (name, references)


def test_a_title_in_capitals_takes_its_case_from_the_text(read_sheets):
    sheet = Sheet().line("QANET: A READER'S USE OF DNA IN THE SOIL", size=17, font="bold").heading("1 Introduction")
    sheet.paragraph(f"The QANet model reads DNA in the soil. {TEXT}")
    assert read_sheets(sheet).title == "QANet: A Reader's Use of DNA in the Soil"


@pytest.mark.parametrize(
    ("notice", "place"),
    [
        ("Published as a conference paper at ICLR 2017", ("ICLR 2017", None)),
        (
            "Proceedings of the 3rd Soil Workshop, pages 17-25, Oslo, 2017",
            ("Proceedings of the 3rd Soil Workshop", "17-25"),
        ),
    ],
)
def test_a_conference_s_notice_gives_the_venue(read_sheets, notice, place):
    paper = read_sheets(opening().paragraph(TEXT).paragraph(TEXT).put(72, 40, notice, size=8))
    assert (paper.venue, paper.pages, paper.year) == (*place, 2017)
