import pytest
from support import paper

from citegist import Query

SLEEP = "People sleep less once the bedroom is warmer than 24 degrees [CITE]."


@pytest.mark.parametrize("method", ["ranker", "hybrid", "bm25", "dense"])
@pytest.mark.parametrize(
    ("text", "author"),
    [(SLEEP, "Raman"), ("Dust and algae reduce the albedo of a reflective roof over the years", "Ferreira")],
)
def test_the_right_paper_comes_first(example_library, method, text, author):
    assert example_library.suggest(text, method=method).suggestions[0].authors[0].startswith(author)


def test_evidence_is_a_sentence_of_its_source_on_its_page(example_library):
    answer = example_library.suggest(SLEEP)
    assert answer.fits
    assert answer.context == (SLEEP,)
    chances = [suggestion.probability for suggestion in answer.suggestions]
    assert chances == sorted(chances, reverse=True)
    assert chances[0] > 0.4
    assert len(answer.suggestions[0].evidence) == 2
    for quote in answer.suggestions[0].evidence:
        source = example_library.get(quote.source)
        pages = {text: s.page_of(at) for s in source.sections for at, text in enumerate(s.sentences)}
        assert (pages | dict.fromkeys(source.abstract))[quote.text] == quote.page


@pytest.mark.parametrize("text", ["Quarks are confined inside hadrons by the strong force [CITE].", "[CITE]", "😀"])
def test_nothing_fits_another_field(example_library, text):
    answer = example_library.suggest(text)
    assert (answer.fits, len(answer.suggestions), answer.outside) == (False, 5, ())


def test_filters(example_library):
    best = example_library.suggest(SLEEP).suggestions[0]
    assert best.id not in [
        found.id for found in example_library.suggest(Query(SLEEP, exclude=(best.id,)), top=99).suggestions
    ]
    assert {found.year for found in example_library.suggest(Query(SLEEP, year="2018-2019")).suggestions} == {2018, 2019}
    assert example_library.suggest(Query(SLEEP, year=1800)).suggestions == ()


def test_a_work_that_the_library_lacks_is_offered_apart(example_library):
    [work] = example_library.missing(top=1)
    [offered, *_] = example_library.suggest(f"{work.title} is well studied [CITE].").outside
    assert (offered.title, offered.year, offered.cited_by) == (work.title, work.year, work.cited_by)


def test_a_named_author_breaks_a_tie(library, add_papers):
    add_papers(
        *(
            paper(name, f"Street trees and heat {n}", authors=[f"{name}, A."])
            for n, name in enumerate(["Diaz", "Kim", "Oko"])
        )
    )
    for name in ("Diaz", "Kim", "Oko"):
        assert library.suggest(f"As {name} et al. [CITE] show, street trees lessen heat.").suggestions[0].id == name


def test_dense_says_so_until_the_encoder_has_run(library, add_papers, caplog):
    add_papers(paper("a", "Physicians and illness"), paper("b", "Reflective roofs"))
    library.suggest("doctors treat disease", method="dense")
    assert "citegist encode" in caplog.text
    caplog.clear()
    library.encode()
    assert (library.suggest("doctors treat disease", method="dense").suggestions[0].id, caplog.text) == ("a", "")
