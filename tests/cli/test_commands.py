import pytest
from support import citing, paper, write_jsonl

SENTENCE = "Street trees lowered the air temperature by two degrees at night."


def test_show_json_reads_back_whole(cli, example_library, tmp_path):
    ids = [row["id"] for row in cli("list", "--json", "--library", example_library.folder).rows]
    shown = cli("--library", example_library.folder, "show", *ids, "--json").rows
    assert cli("add", write_jsonl(tmp_path / "all.jsonl", shown)).status == 0
    again = cli("show", *ids, "--json").rows
    for row in (*shown, *again):
        for reference in row["references"]:
            reference.pop("key", None)
    assert again == shown


def test_a_file_is_summarized_without_being_added(cli, examples, tmp_path):
    outcome = cli("summarize", examples / "library" / "Okafor 2018 - Street trees.pdf", "--sentences", 3, "--json")
    [summary] = outcome.rows
    assert len(summary["sentences"]) == 3
    assert summary["sentences"][0]["page"] == 1
    assert not (tmp_path / "library").exists()


def test_a_paper_with_no_body_shows_its_abstract_and_what_others_say(cli, add_papers):
    add_papers(paper("lee", "Trees", abstract=["We count trees."]), citing("kim", "Roofs", SENTENCE, "lee"))
    lines = cli("summarize", "lee").out.splitlines()
    assert lines[4:8] == [
        "The authors' abstract",
        "  We count trees.",
        "What other papers say of it",
        f"  “{SENTENCE}” (kim)",
    ]
    assert cli("summarize", "lee", "--json").rows[0]["sentences"] == []


def test_an_unknown_id_is_named_and_the_rest_are_done(cli, add_papers):
    add_papers(paper("lee2020", "Trees", SENTENCE))
    outcome = cli("summarize", "Lee2020", "lee2020", "--json")
    assert (outcome.status, [row["id"] for row in outcome.rows]) == (1, ["lee2020"])
    assert "Did you mean lee2020?" in outcome.err


def test_a_bad_query_line_is_named_and_the_rest_are_answered(cli, add_papers, tmp_path):
    add_papers(paper("lee", "Trees", SENTENCE))
    file = tmp_path / "queries.jsonl"
    file.write_bytes(
        b'\xef\xbb\xbf{"id": 1, "text": "trees", "title": null}\r\n\r\n{"id": 2}\r\n{"id": "3", "text": "air"}'
    )
    outcome = cli("suggest", "--queries", file, "--json")
    assert (outcome.status, [row["id"] for row in outcome.rows]) == (1, [1, "3"])
    assert "line 3" in outcome.err
    assert outcome.rows[0]["suggestions"][0]["evidence"] == [{"text": SENTENCE, "from": "lee", "page": None}]


@pytest.mark.parametrize(
    "arguments",
    [
        ("summarize", "x", "--words", 0),
        ("summarize", "x", "--method", "magic"),
        ("suggest",),
        ("suggest", "trees", "--top", 0),
        ("suggest", "trees", "--method", "magic"),
        ("search",),
        ("fly",),
    ],
)
def test_wrong_usage_exits_with_2(cli, arguments):
    outcome = cli(*arguments)
    assert (outcome.status, outcome.out) == (2, "")


@pytest.mark.parametrize(
    "arguments", [("list",), ("show", "a"), ("suggest", "red"), ("summarize", "a"), ("search", "red")]
)
def test_a_title_stays_text(cli, add_papers, arguments):
    add_papers(paper("a", "[bold]red[/bold] \x1b[31m\x9b\x07 :smile:", SENTENCE + "\x1b[2J"))
    out = cli(*arguments).out
    assert "[bold]red[/bold] [31m :smile:" in out
    assert not {"\x1b", "\x9b", "\x07"} & set(out + cli(*arguments, "--json").out)


def test_correcting_from_the_command_line(cli, add_papers):
    add_papers(paper("a", "Trees"), paper("b", "Elms"))
    for arguments in [
        ("merge", "a", "b"),
        ("split", "a", "b"),
        ("edit", "b", "--key", "c", "--author", "Eva Diaz"),
        ("remove", "a"),
    ]:
        assert cli(*arguments).status == 0
    assert cli("list", "--json").rows == [
        {"id": "c", "aliases": ["b"], "title": "Elms", "authors": ["Diaz, Eva"], "year": 2020}
    ]
