import pytest

ITEM = {"id": "lee2020", "type": "article-journal", "title": "Tides", "author": [{"family": "Lee", "given": "Ana"}]}


def test_fields(read):
    extra = {"title": "Tides of <i>Ulva</i>", "container-title": ["Shore Letters"], "volume": 4, "page": "1–9"}
    extra |= {"DOI": "10.5555/T", "abstract": "<jats:p>We time tides. They vary.</jats:p>", "keyword": "sea, moon"}
    (paper,) = read([ITEM | extra | {"ISSN": "1234-5678"}])
    assert (paper.id, paper.title, paper.authors, paper.doi) == ("lee2020", "Tides of Ulva", ("Lee, Ana",), "10.5555/t")
    assert (paper.venue, paper.volume, paper.pages, paper.keywords) == ("Shore Letters", "4", "1-9", ("sea", "moon"))
    assert paper.abstract == ("We time tides.", "They vary.")
    assert (paper.original.type, paper.original.fields["ISSN"]) == ("article-journal", "1234-5678")
    assert paper.original.fields["author"] == '[{"family":"Lee","given":"Ana"}]'


@pytest.mark.parametrize(
    ("issued", "year"),
    [
        ({"date-parts": [["2019", 3], [2020]]}, 2019),
        ({"date-parts": [[-350]]}, -350),
        ({"date-parts": [[None]]}, None),
        ({"raw": "spring 2018"}, 2018),
        ("2017-05-01", 2017),
    ],
)
def test_dates(read, issued, year):
    assert read([ITEM | {"issued": issued}])[0].year == year


def test_names(read):
    authors = [{"non-dropping-particle": "van", "family": "Dam", "given": "Jo"}, {"literal": "Shore Group"}, "Bo Kim"]
    assert read([ITEM | {"author": authors}])[0].authors == ("van Dam, Jo", "Shore Group", "Kim, Bo")


def test_keys(read):
    address = {"id": "http://zotero.org/users/1/items/ABCD2345"}
    items = [ITEM | address, ITEM | address | {"note": "x\nCitation Key: noted"}, ITEM | {"citation-key": "own"}]
    assert [(paper.id, paper.aliases) for paper in read({"items": items})] == [
        ("", ()),
        ("noted", ()),
        ("own", ("lee2020",)),
    ]


def test_our_own_format_is_not_taken_for_csl(read):
    (paper,) = read({"id": "a", "type": "book", "title": "Tides", "authors": ["Lee, Ana"], "publisher": "Shore"})
    assert (paper.authors, paper.original) == (("Lee, Ana",), None)
