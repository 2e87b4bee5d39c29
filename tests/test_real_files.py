"""Real users' files, end to end. These skip without ../shared/data."""

from zotero_maker import ZoteroMaker


def test_a_zotero_library_of_900_items_with_a_real_reading_list(library, shared_data, tmp_path):
    pdfs = sorted((shared_data / "files" / "pdf_nlp").glob("*.pdf"))
    with ZoteroMaker(tmp_path / "Zotero", running=True) as zotero:
        for number in range(900):
            title = pdfs[number].stem if number < len(pdfs) else f"Field notes on plot {number}"
            item = zotero.item(title=title, citationKey=f"item{number}")
            if number < len(pdfs):
                zotero.attach(item, pdfs[number])
        report = library.add(tmp_path / "Zotero")
    assert (report.papers, report.attachments_found, report.failures) == (900, 40, [])
    assert report.links > 75
    assert all(library.get(f"item{number}").references for number in range(40))
    missing = [work.title.lower() for work in library.missing()]
    assert len(set(missing)) == 20
    assert "long short-term memory" in missing[:3]
    answer = library.suggest(
        "We put a CRF on a bidirectional LSTM with character embeddings to tag named entities [CITE]."
    )
    assert answer.suggestions[0].title.startswith(("Neural Architectures for Named", "End-to-end Sequence"))


def test_every_other_file_goes_in_with_no_error(library, shared_data):
    folders = [folder for folder in (shared_data / "files").iterdir() if folder.is_dir() and "pdf" not in folder.name]
    report = library.add(*folders)
    assert report.papers > 5800
    assert report.failures == []
