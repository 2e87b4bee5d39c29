import pytest

from citegist.readers import bibtex


@pytest.mark.parametrize(
    ("written", "paths"),
    [
        (
            "Full Text:files/1/Lee - Tides.pdf:application/pdf;Snapshot:files/2/a.html:text/html",
            ["files/1/Lee - Tides.pdf"],
        ),
        (
            r"Text:C\:\\Zotero\\storage\\AB\\Tides\; waves.pdf:application/pdf",
            [r"C:\Zotero\storage\AB\Tides; waves.pdf"],
        ),
        ("/papers/a.pdf;/papers/b; c.pdf", ["/papers/a.pdf", "/papers/b; c.pdf"]),
        (r"C:\Papers\tides.pdf", [r"C:\Papers\tides.pdf"]),
        (":lee.pdf:PDF;Slides:talk.pptx:PowerPoint", ["lee.pdf"]),
        (r":C\:/Papers/lee.pdf:PDF", ["C:/Papers/lee.pdf"]),
        (r":lee.pdf:PDF:https\://example.org/lee.pdf", ["lee.pdf"]),
        (r":https\://example.org/lee.pdf:PDF", []),
        (r":C$\backslash$:/Papers/M{\"{u}}ller{\_}2020.pdf:pdf", ["C:/Papers/Müller_2020.pdf"]),
        (":Users/ana/Lee.pdf:pdf", ["Users/ana/Lee.pdf"]),
        ("file:///Users/ana/My%20Papers/lee.pdf", ["/Users/ana/My Papers/lee.pdf"]),
        ("", []),
    ],
)
def test_the_file_fields_of_zotero_jabref_and_mendeley(written, paths):
    (entry,) = bibtex.parse(f"@article{{a, file = {{{written}}}}}")
    assert list(entry.attachments) == paths


def test_repeated_file_fields_add_up():
    (entry,) = bibtex.parse("@article{a, file = {a.pdf}, file = {b.pdf}}")
    assert entry.attachments == ("a.pdf", "b.pdf")
