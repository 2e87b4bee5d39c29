import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citegist.errors import NotAPaper
from citegist.readers import bibtex
from citegist.readers.entry import Entry, Problem

BEFORE = "@book{before,\n  title = {Before},\n  year = 1999\n}\n"
AFTER = "\n@book{after,\n  title = {After},\n  year = 2001\n}\n"


def papers(text):
    return [entry.paper for entry in bibtex.parse(text)]


def test_fields():
    (paper,) = papers(r"""@Article{Lee:2020, Title = {Tides of \emph{Ulva} in {\O}resund}, subtitle = "A 50% rise",
        author = {N{\'u}\~nez, Ana and Kim, Bo}, journal = {Shore \& Sea}, date = {2020-03/2021}, number = 2,
        pages = {10 -- 19}, doi = {https://doi.org/10.5555/T\_1}, keywords = {sea; moon}, ids = {old},
        abstract = {<p>Abstract: We time tides. They vary.</p>}, shelf = {{\"o} 3}}""")
    assert (paper.id, paper.aliases, paper.type, paper.year) == ("Lee:2020", ("old",), "article-journal", 2020)
    assert (paper.title, paper.authors) == ("Tides of Ulva in Øresund: A 50% rise", ("Núñez, Ana", "Kim, Bo"))
    assert (paper.venue, paper.issue, paper.pages, paper.doi) == ("Shore & Sea", "2", "10-19", "10.5555/t_1")
    assert (paper.keywords, paper.abstract) == (("sea", "moon"), ("We time tides.", "They vary."))
    assert (paper.original.type, paper.original.fields["shelf"]) == ("article", r"{\"o} 3")


@pytest.mark.parametrize(
    ("written", "authors"),
    [
        ("Ana Lee and Ludwig van Beethoven and others", ("Lee, Ana", "van Beethoven, Ludwig")),
        ("{Shore and Sea, Inc.} and Kim, Bo", ("Shore and Sea, Inc.", "Kim, Bo")),
        ("Lee, Jr., Al", ("Lee Jr., Al",)),
        ("Al B. Lee, Jr. and Bo Kim", ("Lee Jr., Al B.", "Kim, Bo")),
        ("Lee, Al B., Jr.", ("Lee Jr., Al B.",)),
        ("Ana Lee AND Bo Kim et al.", ("Lee, Ana", "Kim, Bo")),
        ("Ana Lee, Bo Kim, Cy Dam", ("Lee, Ana", "Kim, Bo", "Dam, Cy")),
        ("Ana Lee, Bo Kim, and Cy Dam", ("Lee, Ana", "Kim, Bo", "Dam, Cy")),
        ("Garcia Lopez, Ana Maria and Kim, Bo", ("Garcia Lopez, Ana Maria", "Kim, Bo")),
        ("family=Dam, given=Jo, prefix=van, useprefix=true", ("van Dam, Jo",)),
        (r"{\'E}mile Zola and\n J.~R. M\"uller".replace(r"\n", "\n"), ("Zola, Émile", "Müller, J. R.")),
        ("王小明", ("王小明",)),
    ],
)
def test_names(written, authors):
    assert papers(f"@book{{a, author = {{{written}}}}}")[0].authors == authors


@pytest.mark.parametrize(
    ("fields", "arxiv"),
    [
        ("eprint = {2003.01234v2}, archiveprefix = {arXiv}", "2003.01234"),
        ("journal = {CoRR}, volume = {abs/2003.01234}", "2003.01234"),
        ("journal = {arXiv preprint arXiv:cs/0301001}", "cs/0301001"),
        ("eprint = {2003.01234}, eprinttype = {hdl}", None),
        ("url = {https://example.org/abs/2003.01234}", None),
    ],
)
def test_arxiv_ids(fields, arxiv):
    assert papers(f"@misc{{a, {fields}}}")[0].arxiv == arxiv


def test_strings():
    (paper,) = papers("""@STRING(sl = "Shore " # {Letters}) @preamble{"x"}
        @article(a, journal = SL # " B", title = later, month = mar, publisher = unheard)
        @string{later = {Tides}}""")
    assert (paper.venue, paper.title) == ("Shore Letters B", "Tides")
    assert (paper.original.fields["month"], paper.original.fields["publisher"]) == ("March", "unheard")


def test_crossref_and_xdata():
    part, whole = papers("""@inproceedings{a, title = {Tides}, crossref = {Meeting}, xdata = {press}}
        @proceedings{meeting, title = {Shore Meeting}, year = 2020, doi = {10.5555/all}, crossref = {a}}
        @xdata{press, publisher = {Shore Press}}""")
    assert (part.title, part.venue, part.year, part.doi) == ("Tides", "Shore Meeting", 2020, None)
    assert part.original.fields["publisher"] == "Shore Press" and "crossref" not in part.original.fields
    assert whole.title == "Shore Meeting"


@pytest.mark.parametrize(
    "aside",
    [
        "% @book{hidden,\n%   title = {Hidden}}",
        "@Comment{jabref-meta: databaseType:bibtex;}",
        "@comment{@book{hidden, title = {Hidden}}}",
        "Kept by ana@example.org (office)",
    ],
)
def test_comments_are_no_entries(aside):
    assert [paper.id for paper in papers(BEFORE + aside + AFTER)] == ["before", "after"]


@pytest.mark.parametrize(
    ("damaged", "key"),
    [
        ("@book{x,\n title = {Tides},\n title = {Again},\n year = 2020\n}", "x"),
        ("@book{before,\n title = {Tides},\n year = 2020\n}", "before"),
        ("@book{x,\n title = {Tides}\n year = 2020\n}", "x"),
        ("@book{x\n title = {Tides},\n year = 2020\n}", "x"),
        ("@book{,\n title = {Tides},\n year = 2020\n}", ""),
        ("@book{\n title = {Tides},\n year = 2020\n}", ""),
        ("@book{x,\n title = {Tides,\n year = 2020\n}", "x"),
        ("@book{x,\n title = {Tides}},\n year = 2020\n}", "x"),
        ('@book{x,\n title = "Tides,\n year = 2020\n}', "x"),
        ("@book{x,\n title = {Tides},\n year = {2020},\n", "x"),
        ("@book{x,\n title = {Tides},, % checked\n %note = {no},\n year = 2020\n}", "x"),
        ("@book\n{x,\n title = {Tides},\n year = 2020\n}", "x"),
        ("@book{two words,\n title = {Tides},\n year = 2020\n}", "two words"),
    ],
)
def test_a_damaged_entry_is_recovered(damaged, key):
    found = [(paper.id, paper.title, paper.year) for paper in papers(BEFORE + damaged + AFTER)]
    assert found == [("before", "Before", 1999), (key, "Tides", 2020), ("after", "After", 2001)]


def test_an_entry_beyond_repair_is_named():
    before, problem = bibtex.parse(BEFORE + "@book{cut,\n title = {Tid")
    assert before.paper.id == "before"
    assert problem == Problem("line 5: the entry @book{cut breaks off in its title field")


@given(st.integers(0, 70), st.integers(0, 4), st.text('{}",=#%()\\ \n', max_size=3))
def test_a_slip_never_reaches_the_neighbours(place, length, typed):
    entry = '@article{x,\n  title = {A {B} c},\n  author = "Lee, Ana",\n  year = 2020\n}'
    items = list(bibtex.parse(BEFORE + entry[:place] + typed + entry[place + length :] + AFTER))
    assert items[0] == next(bibtex.parse(BEFORE))
    assert items[-1] == next(bibtex.parse(AFTER))


@given(st.lists(st.text('a{}\\",=@% \n', max_size=8), min_size=1, max_size=3))
def test_the_shortcut_for_plain_files_changes_nothing(values):
    text = "".join(f"@book{{k{n}, title = {{{value}}}, month = jan}}\n" for n, value in enumerate(values))
    assert list(bibtex.parse(text)) == list(bibtex.parse("@comment{This rules out the shortcut.} " + text))


def test_a_file_with_no_entries_is_no_bibliography(tmp_path):
    (tmp_path / "strings.bib").write_text('@string{sl = "Shore Letters"}')
    with pytest.raises(NotAPaper):
        list(bibtex.read(tmp_path / "strings.bib"))


def test_real_files_give_every_entry(shared_data):
    for path in (shared_data / "files").rglob("*.bib"):
        written = re.findall(rb"(?im)^\s*@(?!string|comment|preamble)\w+\s*[{(]", path.read_bytes())
        entries = list(bibtex.read(path))
        assert len(entries) == len(written), path.name
        assert all(isinstance(entry, Entry) and entry.paper.title for entry in entries), path.name
