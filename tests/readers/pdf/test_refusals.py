import pytest
from pdf_maker import Sheet, write_paper, write_pdf

from citegist.errors import NotAPaper, UnreadableFile
from citegist.readers import pdf

TEXT = "Roots follow the water that is left deep in the soil after the rains have ended. " * 4


def refusal(path):
    with pytest.raises(UnreadableFile) as caught:
        list(pdf.read(path))
    assert not isinstance(caught.value, NotAPaper)
    return str(caught.value)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: b"", "is empty"),
        (lambda whole: whole[: len(whole) // 2], "truncated"),
        (lambda whole: whole[:9] + bytes(500) + whole[-7:], "damaged"),
        (lambda whole: b"<!DOCTYPE html><p>Please sign in", "a web page"),
    ],
)
def test_a_spoilt_file_gets_its_cause(tmp_path, spoil, cause):
    path = write_paper(tmp_path / "a.pdf", "How roots find water", sections={"Introduction": TEXT})
    path.write_bytes(spoil(path.read_bytes()))
    assert cause in refusal(path)


def test_missing(tmp_path):
    assert "cannot be opened" in refusal(tmp_path / "absent.pdf")


def test_encrypted(tmp_path):
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >> /ID [<01> <01>]"
    assert "encrypted" in refusal(write_pdf(tmp_path / "a.pdf", [Sheet().paragraph(TEXT)], trailer=lock))


def test_a_scan_is_known_even_with_a_stamp_on_each_page(tmp_path):
    sheets = [Sheet().picture().put(72, 20, "Downloaded on 3 May 2020") for _ in range(3)]
    assert "scan" in refusal(write_pdf(tmp_path / "a.pdf", sheets))


def test_blank(tmp_path):
    assert "blank" in refusal(write_pdf(tmp_path / "a.pdf", [Sheet()]))


def test_too_many_pages(tmp_path):
    assert "3,001 pages" in refusal(write_pdf(tmp_path / "a.pdf", [Sheet()] * 3001))


@pytest.mark.parametrize("labels", [[], ["0.5", "1.0", "Depth of roots (m)", "Days since rain"]])
def test_a_figure_is_not_a_paper(tmp_path, labels):
    sheet = Sheet(width=300, height=200).picture()
    for index, label in enumerate(labels):
        sheet.put(20 + 30 * index, 150 - 35 * index, label)
    with pytest.raises(NotAPaper):
        list(pdf.read(write_pdf(tmp_path / "a.pdf", [sheet])))
