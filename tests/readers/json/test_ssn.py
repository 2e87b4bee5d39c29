def test_a_whole_paper(read):
    text = [["tides rise .", "waves break ."], [], ["we stop ."]]
    record = {"paper_id": "7", "title": "tides", "abstract": ["we time tides ."], "domain": ["Physics"]}
    (paper,) = read(record | {"text": text, "section_names": ["introduction", "empty", "end"]})
    assert (paper.id, paper.title, paper.abstract, paper.keywords) == ("7", "tides", ("we time tides .",), ("Physics",))
    assert [(section.heading, list(section.sentences)) for section in paper.sections] == [
        ("introduction", text[0]),
        ("end", text[2]),
    ]


def test_a_split_file(read):
    introduction = "lee et al . time tides . waves break ."
    (paper,) = read({"paper_id": 7, "abstract": "We try. It works.", "introduction": introduction, "references": [8]})
    assert paper.abstract == ("We try.", "It works.")
    assert paper.sections[0].sentences == ("lee et al . time tides .", "waves break .")
    assert [reference.key for reference in paper.references] == ["8"]


def test_relations_count_from_either_end(read):
    papers = read({"1": {"references": ["2"], "cited_by": ["2", "9"]}, "2": {"references": [], "cited_by": ["1"]}})
    assert {paper.id: [reference.key for reference in paper.references] for paper in papers} == {"1": ["2"], "2": ["1"]}
