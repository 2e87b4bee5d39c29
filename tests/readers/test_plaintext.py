import textwrap

import pytest

from citegist.errors import NotAPaper
from citegist.readers import plaintext

FIRST = "Nights in the old town are much warmer than those in the fields around it (Kim, 2019)."
SECOND = "Ode (2001) found that a row of trees helps, and that white roofs help even more than the trees do."
PARAGRAPHS = [
    "Cool Roofs in Old Towns",
    "Ana Lee, Bo Kim",
    "Abstract",
    "Roofs cool.",
    "1. Introduction",
    f"{FIRST} {SECOND}",
    "1.1 Aims",
    "We test it.",
    "References",
    "Kim, B. (2019). Warm nights in the old towns of the northern coast and its islands. Heat, 4, 2-8.",
    "Ode, A. (2001). Shade in streets. Heat, 3, 1-9.",
]


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
@pytest.mark.parametrize("width", [70, 1000])
def test_a_paper_however_it_is_wrapped(tmp_path, gap, width):
    path = tmp_path / "a.txt"
    path.write_text(gap.join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS))
    (entry,) = plaintext.read(path)
    paper = entry.paper
    assert (paper.title, paper.authors, paper.abstract) == (PARAGRAPHS[0], ("Lee, Ana", "Kim, Bo"), ("Roofs cool.",))
    assert [(section.heading, section.level, section.sentences) for section in paper.sections] == [
        ("1. Introduction", 1, (FIRST, SECOND)),
        ("1.1 Aims", 2, ("We test it.",)),
    ]
    assert [paper.references[citation.reference].year for citation in paper.citations] == [2019, 2001]
    assert plaintext.is_main(path)


def test_data_is_no_paper(tmp_path):
    path = tmp_path / "values.txt"
    path.write_text("day heat\n" + "1 20.5\n" * 50)
    assert not plaintext.is_main(path)
    with pytest.raises(NotAPaper):
        list(plaintext.read(path))
