import pytest

from citegist.errors import NotAPaper
from citegist.readers import medline, ris
from citegist.readers.entry import Entry

RIS = """Provider: Shore Press

TY  - JOUR
ID  - lee2020
AU  - Núñez, Ana
AU  - Shore Group,
AU  - Kim BJ
TI  - Tides of <i>Ulva</i> on the
      Baltic coast
T2  - Shore Letters
PY  - 2020///
VL  - 4
SP  - 10
EP  - 19
KW  - sea
moon
AB  - We time tides in the
UK - and beyond. They vary.
UR  - https://doi.org/10.5555/T
L1  - file:///C:/My%20Papers/lee.pdf
L1  - internal-pdf://123/lee.pdf
L2  - https://example.org/lee.pdf
C5  - shelf 3
ER  -
"""
MEDLINE = """PMID- 123
DP  - 2020 Feb
TI  - [Tides on the
      Baltic coast].
PG  - 10-9
LID - S123 [pii]
LID - 10.5555/T [doi]
AB  - We time tides. They
      vary.
FAU - Lee, Ana B
AU  - Lee AB
CN  - Shore Group
PT  - Journal Article
JT  - Shore letters
MH  - *Moon/physiology

PMID- 124
BTI - The Sea
AU  - van Dam JK
"""


@pytest.fixture
def read(tmp_path):
    def read_text(text, encoding="utf-8", newline="\n"):
        (tmp_path / "export.ris").write_text(text, encoding, newline=newline)
        return list(ris.read(tmp_path / "export.ris"))

    return read_text


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_fields(read, encoding, newline):
    (entry,) = read(RIS, encoding, newline)
    paper = entry.paper
    assert (paper.id, paper.title, paper.year) == ("lee2020", "Tides of Ulva on the Baltic coast", 2020)
    assert paper.authors == ("Núñez, Ana", "Shore Group", "Kim, BJ")
    assert (paper.type, paper.venue, paper.pages, paper.doi) == (
        "article-journal",
        "Shore Letters",
        "10-19",
        "10.5555/t",
    )
    assert paper.keywords == ("sea", "moon")
    assert paper.abstract == ("We time tides in the UK - and beyond.", "They vary.")
    assert entry.attachments == ("C:/My Papers/lee.pdf", "123/lee.pdf")
    assert (paper.original.type, paper.original.fields["C5"], paper.original.fields["KW"]) == (
        "JOUR",
        "shelf 3",
        "sea\nmoon",
    )


@pytest.mark.parametrize(
    "text",
    [
        "TY  - JOUR\nTI  - A\nTY  - BOOK\nBT  - B\nER  -",
        "TY - JOUR\nT1 - A\nER -\n2.\nTY - JOUR\nT1 - B\nER -",
        "TY  - JOUR\nTI  - A\nER  - TY  - JOUR\nTI  - B\nER  -",
        "TY  - JOUR\nTI  - A\nER  -\ufeffTY  - JOUR\nTI  - B\nER  -",
        "TY  – JOUR\nTI  – A\nER  –\nTY  - JOUR\nTI  - B\nER  -",
        "TI  - A\nTY  - JOUR\nER  -\nTI  - B\nTY  - JOUR\nER  -",
    ],
)
def test_loosely_written_records(read, text):
    assert [entry.paper.title for entry in read(text)] == ["A", "B"]


def test_an_empty_record_and_a_cut_one_are_named(read):
    empty, whole, cut, warning = read("TY  - JOUR\nER  -\nTY  - JOUR\nTI  - A\nER  -\nTY  - JOUR\nTI  - B")
    assert empty.cause.startswith("line 1: the record has no title")
    assert (whole.paper.title, cut.paper.title) == ("A", "B")
    assert warning.cause.startswith("line 6") and "cut short" in warning.cause


def test_medline_is_known_by_its_content(read):
    article, book = read(MEDLINE)
    paper = article.paper
    assert (article.entry_id, paper.id, paper.title, paper.year) == ("123", "", "Tides on the Baltic coast", 2020)
    assert (paper.authors, paper.doi, paper.keywords) == (("Lee, Ana B", "Shore Group"), "10.5555/t", ("Moon",))
    assert paper.abstract == ("We time tides.", "They vary.")
    assert (paper.original.format, paper.original.fields["LID"]) == ("medline", "S123 [pii]\n10.5555/T [doi]")
    assert (book.paper.type, book.paper.title, book.paper.authors) == ("book", "The Sea", ("van Dam, JK",))


def test_other_text_is_not_recognised(read):
    prose = "Notes\nPMID- 123 is worth a read.\nQUALITY  - high"
    assert [ris.matches(text) for text in (RIS, MEDLINE, prose)] == [True, True, False]
    assert [medline.matches(text) for text in (RIS, MEDLINE, prose)] == [False, True, False]
    with pytest.raises(NotAPaper):
        read(prose)


def test_real_exports_give_every_record(shared_data):
    for path in (shared_data / "files" / "ris").iterdir():
        text, entries = path.read_text("utf-8"), list(ris.read(path))
        assert len(entries) == text.count("TY  - ") + text.count("PMID- ")
        assert all(isinstance(entry, Entry) and entry.paper.title and entry.paper.year for entry in entries)
