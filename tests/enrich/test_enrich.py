import logging

import pytest
from support import paper

TREES = "Street trees cool the air at night"
ROOFS = "White roofs lower the heat of summer"
PONDS = "Ponds and fountains in dense old towns"


def test_fills_gaps_and_leaves_the_users_fields(library, add_papers, openalex):
    add_papers(paper("trees", TREES, doi="10.5555/t", venue="My Journal"), paper("roofs", ROOFS))
    openalex.add(1, TREES.upper(), doi="10.5555/t", abstract="The trees cool the air. We show it.", cites=[2, 30, 4])
    openalex.add(2, ROOFS, doi="10.5555/r")
    openalex.add(3, PONDS)
    openalex.merged["W30"] = "W3"
    report = library.enrich()

    trees, roofs = library.get("trees"), library.get("roofs")
    assert (trees.title, trees.authors, trees.venue) == (TREES, ("Lee, Ana",), "My Journal")
    assert trees.abstract == ("The trees cool the air.", "We show it.")
    assert [(entry.title, entry.paper) for entry in trees.references] == [(ROOFS, "roofs"), (PONDS, None)]
    assert (roofs.doi, roofs.venue, len(library)) == ("10.5555/r", "Urban Climate", 2)
    assert (report.papers, report.filled) == (2, {"abstract": 1, "references": 1, "doi": 1, "venue": 1})
    assert [work.title for work in library.missing()] == [PONDS]
    assert library.enrich(outside=0).requests == 0


def test_dry_run_shows_exactly_what_a_run_sends(cli, add_papers, openalex):
    add_papers(paper("a", "Heat: NOT (a) myth?"), paper("b", ROOFS, doi="10.5555/r"), paper("c", "Editorial"))
    status, out, err = cli("enrich", "--dry-run")
    assert (status, out.splitlines()) == (0, ["title heat not a myth  (a)", "doi   10.5555/r  (b)"])
    assert "DOIs (1), titles (1)" in err
    assert not openalex.requests
    assert "Sending to http://127.0.0.1" in cli("enrich")[2]
    assert [query.get("search", path) for path, query in openalex.requests] == [
        "/works/doi:10.5555/r",
        "heat not a myth",
    ]


def test_a_manuscript_is_sent_only_when_named(library, tmp_path):
    (tmp_path / "mine.md").write_text(f"# {TREES}\n\n## Introduction\n\nWe measured the air under many trees.\n")
    library.add(tmp_path / "mine.md")
    (mine,) = library.papers()
    assert library.enrich(dry_run=True).questions == []
    assert [asked.value for asked in library.enrich(mine.id, dry_run=True).questions] == [TREES.lower()]


def test_other_works_are_not_taken_and_refresh_asks_again(library, add_papers, openalex):
    add_papers(paper("trees", TREES), paper("roofs", ROOFS, doi="10.5555/typo"))
    others = [{"author": {"display_name": "Bo Kim"}}]
    openalex.add(1, TREES, doi="10.5555/t", authorships=others)
    openalex.add(2, PONDS, doi="10.5555/typo", authorships=others)
    assert (library.enrich().not_found, library.get("trees").doi, library.get("roofs").venue) == (2, None, None)
    openalex.add(3, TREES, doi="10.5555/right")
    assert library.enrich().requests == 0
    library.enrich(refresh=True)
    assert library.get("trees").doi == "10.5555/right"


def test_dois_go_in_batches_and_pages(library, add_papers, openalex):
    dois = [f"10.5555/{number}" for number in range(120)] + ["10.5555/a,b"]
    add_papers(*({"id": f"p{number}", "doi": doi} for number, doi in enumerate(dois)))
    for number, doi in enumerate([dois[0], *dois]):
        openalex.add(number, f"Study {number}", doi=doi, venue="Heat" if doi in (dois[99], dois[-1]) else None)
    report = library.enrich()
    assert (report.not_found, library.get("p99").venue, library.get("p120").venue) == (0, "Heat", "Heat")
    assert [query.get("cursor") for _, query in openalex.requests] == ["*", "100", "*", None]


def test_null_fields(library, add_papers, openalex):
    add_papers(paper("trees", TREES, doi="10.5555/t"))
    nulls = ("publication_year", "type", "authorships", "primary_location", "biblio", "referenced_works")
    openalex.add(1, None, doi="10.5555/t", abstract="Trees cool.", **dict.fromkeys(nulls))
    assert library.enrich().filled == {"abstract": 1}


def test_a_spent_budget_stops_the_run_and_the_next_resumes(cli, library, add_papers, openalex):
    add_papers(paper("trees", TREES), paper("roofs", ROOFS))
    openalex.add(1, TREES)
    openalex.add(2, ROOFS)
    openalex.credits = 10
    status, _, err = cli("enrich")
    assert (status, openalex.waits, library.get("trees").venue) == (1, [], "Urban Climate")
    assert "budget is spent" in err
    assert "in about 2 h" in err
    openalex.credits = 10
    assert (library.enrich().requests, library.get("roofs").venue) == (1, "Urban Climate")


@pytest.mark.parametrize(
    ("failures", "waits", "stopped"),
    [
        ([(429, {"Retry-After": 3}), (500, {}), (403, {})], [3, 2, 4], None),
        ([(503, {})] * 6, [1, 2, 4, 8, 16], "OpenAlex keeps answering HTTP 503."),
    ],
)
def test_backoff(library, add_papers, openalex, failures, waits, stopped):
    add_papers(paper("trees", TREES))
    openalex.failures = list(failures)
    assert (library.enrich().stopped, openalex.waits) == (stopped, waits)


def test_the_key_is_sent_but_never_shown_or_stored(cli, library, add_papers, openalex, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("OPENALEX_API_KEY", "s3cret")
    add_papers(paper("trees", TREES, doi="10.5555/old"), paper("roofs", ROOFS))
    openalex.add(1, TREES)
    openalex.merged["doi:10.5555/old"] = "W1"
    outcome = cli("enrich")
    assert [query["api_key"] for _, query in openalex.requests] == ["s3cret"] * 3
    assert "s3cret" not in repr(outcome) + caplog.text
    assert not any(b"s3cret" in file.read_bytes() for file in library.folder.glob("library.sqlite*"))


def test_outside_works_keep_what_they_got(library, add_papers, openalex):
    cited = {"title": PONDS, "authors": ["Lee, A."], "year": 2020}
    add_papers({"id": "a", "references": [cited]})
    openalex.add(1, PONDS, doi="10.5555/p")
    assert library.enrich().outside == 1
    add_papers({"id": "b", "references": [cited]})
    assert [(work.doi, work.cited_by) for work in library.missing()] == [("10.5555/p", ("a", "b"))]
    assert library.enrich().requests == 0


def test_two_papers_that_openalex_takes_for_one_stay_apart(library, add_papers, openalex):
    add_papers(paper("short", "Cool trees", year=None), paper("long", "Cool trees", authors=[], doi="10.5555/t"))
    openalex.add(1, "Cool trees", doi="10.5555/t")
    assert library.enrich().papers == 2
    assert [found.id for found in library.papers()] == ["short", "long"]


def test_the_answer_is_exported_outlives_a_sync_and_leaves_with_the_entry(library, tmp_path, openalex):
    file = tmp_path / "mine.bib"
    other = f"@misc{{roofs, title = {{{ROOFS}}}}}\n"
    file.write_text(f"@article{{trees, title = {{{TREES}}}, author = {{Lee, A.}}}}\n{other}")
    library.add(file)
    openalex.add(1, TREES, doi="10.5555/t")
    library.enrich()
    library.sync()
    assert "  doi = {10.5555/t},\n" in library.entry("trees")
    assert not [ailment for ailment in library.doctor() if "openalex" in repr(ailment)]
    file.write_text(other)
    library.sync()
    assert [found.id for found in library.papers()] == ["roofs"]
