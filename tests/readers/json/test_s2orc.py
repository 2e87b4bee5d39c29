import json

import pytest

AUTHORS = [{"first": "Ana", "middle": ["B"], "last": "Lee", "suffix": ""}]
METADATA = {"title": "Tides", "authors": AUTHORS, "year": "2020-03"}
PARSE = {
    "abstract": [{"text": "We time tides.", "cite_spans": []}],
    "body_text": [
        {"text": "We time tides.", "section": None},
        {
            "text": "Waves break. Tides rise (Lee, 2001; Kim, 2003).",
            "section": "Gauges",
            "cite_spans": [{"start": 24, "end": 35, "ref_id": "BIBREF4"}, {"start": 36, "end": 46, "ref_id": None}],
        },
        {"text": "They fall.", "section": "Gauges"},
    ],
    "bib_entries": {"BIBREF4": {"title": "Neap tides", "year": 2001, "other_ids": {"DOI": ["10.5555/n"]}, "link": "9"}},
}


@pytest.mark.parametrize(
    "record",
    [
        {"metadata": METADATA, "grobid_parse": PARSE, "latex_parse": None},
        {"metadata": METADATA, "grobid_parse": None, "latex_parse": PARSE},
        {"metadata": METADATA, **PARSE},
        {**METADATA, "abstract": "We time tides.", "pdf_parse": PARSE},
    ],
)
def test_each_generation(read, record):
    (paper,) = read({"paper_id": "7"} | record)
    assert (paper.id, paper.title, paper.authors, paper.year) == ("7", "Tides", ("Lee, Ana B",), 2020)
    assert paper.abstract == ("We time tides.",)
    (section,) = paper.sections
    assert (section.heading, len(section.sentences), section.paragraph_starts) == ("Gauges", 3, (0, 2))
    markers = [(section.sentences[c.sentence][c.start : c.end], c.reference) for c in paper.citations]
    assert markers == [("Lee, 2001", 0), ("Kim, 2003", None)]
    assert [(each.title, each.doi, each.key) for each in paper.references] == [("Neap tides", "10.5555/n", "9")]


def test_the_release_that_keeps_metadata_and_text_apart(read):
    head, text = read([{"paper_id": "7", **METADATA, "outbound_citations": ["9"]}, {"paper_id": "7", **PARSE}])
    assert (head.id, head.title, head.references[0].key) == ("7", "Tides", "9")
    assert (text.id, text.title, text.has_body) == ("7", None, True)


def test_a_file_name_cut_to_its_year_is_no_id(read):
    assert read({"paper_id": "2020", "header": {}, "pdf_parse": PARSE})[0].id == ""


def test_the_annotated_text_of_the_dataset_api(read):
    text = "Tides\nGauges\nWaves break [1].\nLee A. Neap tides. Shore. 2001."

    def span(words, **attributes):
        return json.dumps(
            [{"start": text.index(words), "end": text.index(words) + len(words), "attributes": attributes}]
        )

    annotations = {"title": span("Tides"), "sectionheader": span("Gauges", n="2"), "abstract": None}
    annotations |= {"paragraph": span("Waves break [1]."), "bibref": span("[1]", ref_id="b0")}
    annotations |= {"bibentry": span("Lee A. Neap tides. Shore. 2001.", id="b0", matched_paper_id=9)}
    (paper,) = read({"corpusid": 7, "content": {"text": text, "annotations": annotations}})
    assert (paper.id, paper.title, paper.sections[0].heading) == ("7", "Tides", "2 Gauges")
    assert [(c.start, c.end, c.reference) for c in paper.citations] == [(12, 15, 0)]
    assert (paper.references[0].title, paper.references[0].key) == ("Neap tides", "9")
