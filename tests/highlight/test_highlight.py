"""Poppler, which shares no code with PDFium, says where the words are and draws the marks."""

import re
import shutil
import subprocess

import numpy as np
import pytest
from lxml import html
from pdf_maker import Sheet, write_pdf
from PIL import Image
from support import paper

from citegist.highlight.annotations import Mark, marked_copy
from citegist.highlight.markers import markers_near, place_markers
from citegist.highlight.pages import page_sizes
from citegist.paper import Box

needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="poppler-utils is not installed")
SCALE = 2


def yellow_pages(pdf):
    subprocess.run(["pdftoppm", "-cropbox", "-r", str(72 * SCALE), pdf, pdf.with_name("page")], check=True)
    pictures = (np.asarray(Image.open(path), int) for path in sorted(pdf.parent.glob("page-*.ppm")))
    return [(pixels[..., 0] > 240) & (pixels[..., 0] - pixels[..., 2] > 100) for pixels in pictures]


def words_of(pdf):
    """Each word with its page, left, top, right and bottom, in the order of drawing."""
    listed = html.fromstring(subprocess.check_output(["pdftotext", "-raw", "-bbox", pdf, "-"]).decode())
    return [
        (word.text, number, *(float(word.get(edge)) for edge in ("xmin", "ymin", "xmax", "ymax")))
        for number, page in enumerate(listed.iter("page"), 1)
        for word in page
    ]


def letters(texts):
    return re.sub(r"[\W_]", "", "".join(texts))


@pytest.fixture
def two_columns(examples):
    return next((examples / "library").glob("Okafor*"))


@needs_poppler
def test_marks_cover_the_summary_and_nothing_else(library, two_columns, tmp_path):
    before = two_columns.read_bytes()
    summary = library.highlight(two_columns, tmp_path / "copy.pdf", sentences=10)
    yellow = yellow_pages(tmp_path / "copy.pdf")
    marked = [
        (text, left)
        for text, page, left, top, right, bottom in words_of(two_columns)
        if yellow[page - 1][int(top * SCALE) : int(bottom * SCALE), int(left * SCALE) : int(right * SCALE)].mean() > 0.3
    ]
    assert letters(text for text, _ in marked) == letters(sentence.text for sentence in summary.sentences)
    assert min(left for _, left in marked) < 100 and max(left for _, left in marked) > 450
    assert two_columns.read_bytes() == before
    copy = (tmp_path / "copy.pdf").read_bytes()
    assert copy.startswith(before)
    assert copy.count(b"/Subtype/Highlight") == copy.count(b"/AP<<") >= 10


@needs_poppler
@pytest.mark.parametrize(
    "attributes", ["/CropBox [40 60 500 700]", "/Rotate 90", "/Rotate 270 /CropBox [9 60 500 700]"]
)
def test_boxes_are_on_the_page_as_displayed(tmp_path, attributes):
    pdf = write_pdf(tmp_path / "turned.pdf", [Sheet(attributes).line("Text")])
    pdf.write_bytes(marked_copy(pdf, [Mark("A note", (Box(1, 100, 50, 300, 62),))]))
    [yellow] = yellow_pages(pdf)
    rows, columns = np.nonzero(yellow[::-1])
    found = np.array([columns.min(), rows.min(), columns.max(), rows.max()]) / SCALE
    assert found == pytest.approx([100, 50, 300, 62], abs=4)


@needs_poppler
def test_markers_are_found_where_they_are_printed(library, two_columns):
    markers = markers_near(library.get(two_columns), 1)
    placed, words = place_markers(two_columns, markers, 1), words_of(two_columns)
    height = page_sizes(two_columns)[0][1]
    assert len(placed) == len(markers) > 2
    for marker in placed:
        under = [
            text
            for box in marker.boxes
            for text, page, left, top, right, bottom in words
            if page == 1
            and box.left < (left + right) / 2 < box.right
            and box.bottom < height - (top + bottom) / 2 < box.top
        ]
        assert letters(under) == letters(marker.text)


def test_the_command_never_writes_over_a_source(cli, library, add_papers, two_columns, tmp_path):
    original = tmp_path / "original.pdf"
    shutil.copy(two_columns, original)
    library.add(original)
    [id] = [each.id for each in library.papers()]
    add_papers(paper("bare", "No PDF here", "We have only text."))
    assert "Highlighted 3 sentences" in cli("highlight", id, "-o", tmp_path / "out.pdf", "--sentences", 3).err
    assert b"/Highlight" in (tmp_path / "out.pdf").read_bytes()
    (tmp_path / "draft.tex").write_text("Mine.")
    for name, output, status, cause in [
        (id, tmp_path / "draft.tex", 2, "is no PDF"),
        (id, original, 2, "is the original"),
        (id, tmp_path / "papers0.jsonl", 2, "reads papers from"),
        (id, tmp_path / "absent" / "out.pdf", 2, "a folder that exists"),
        ("bare", tmp_path / "bare.pdf", 1, "has no PDF"),
    ]:
        outcome = cli("highlight", name, "-o", output)
        assert outcome.status == status and cause in outcome.err
    assert original.read_bytes() == two_columns.read_bytes()
