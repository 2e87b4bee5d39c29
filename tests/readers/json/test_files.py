import gzip

import pytest

from citegist.errors import NotAPaper, UnreadableFile
from citegist.readers import json
from citegist.readers.entry import Entry, Problem


def test_lines_of_different_shapes_and_a_bad_one(tmp_path):
    lines = ['{"id": "a"}', "", "{oops", '{"paper_id": "b", "abstract": "Tides rise."}', "[]"]
    (tmp_path / "all.jsonl.gz").write_bytes(gzip.compress("\r\n".join(lines).encode()))
    first, damaged, second, stray = json.read(tmp_path / "all.jsonl.gz")
    assert (first.paper.id, second.paper.id) == ("a", "b")
    assert damaged.cause.startswith("line 3: not valid JSON")
    assert stray.cause.startswith("line 5: not a paper")


def test_json_lines_under_the_name_json(tmp_path):
    (tmp_path / "all.json").write_text('{"id": "a"}\n{"id": "b"}\n')
    assert [entry.paper.id for entry in json.read(tmp_path / "all.json")] == ["a", "b"]


@pytest.mark.parametrize(
    "value", [{"name": "tool", "author": "Ana", "type": "module"}, [{"id": 1, "title": "Buy milk"}], [], {}, 3]
)
def test_other_json_is_no_paper(read, value):
    with pytest.raises(NotAPaper):
        read(value)


@pytest.mark.parametrize("gap", ["", "\n"])
def test_an_array_under_the_name_jsonl(tmp_path, gap):
    (tmp_path / "all.jsonl").write_text(gap.join(["[", '{"id": "a",', '"year": 2020}', "]"]))
    assert [entry.paper.id for entry in json.read(tmp_path / "all.jsonl")] == ["a"]


def test_a_log_is_no_paper(tmp_path):
    (tmp_path / "log.jsonl").write_text('{"loss": 1}\n' * 500)
    with pytest.raises(NotAPaper):
        list(json.read(tmp_path / "log.jsonl"))


def test_damage_is_given_by_line(tmp_path):
    (tmp_path / "cut.json").write_text('[\n{"id": "é"},\n{"id" "b"}]', "utf-8")
    with pytest.raises(UnreadableFile, match="line 3"):
        list(json.read(tmp_path / "cut.json"))


def test_a_field_of_the_wrong_type_costs_one_paper(read):
    bad, good = read([{"paper_id": "a", "abstract": 3}, {"paper_id": "b", "abstract": "Tides rise."}])
    assert isinstance(bad, Problem) and "item 1" in bad.cause and "abstract" in bad.cause
    assert good.id == "b"


def test_real_files(shared_data):
    for path in (shared_data / "files" / "s2orc").iterdir():
        (entry,) = json.read(path)
        assert entry.paper.has_body and entry.paper.references and entry.paper.citations
    for path in (shared_data / "files" / "csl_json").iterdir():
        entries = list(json.read(path))
        assert len(entries) == path.read_text("utf-8").count('"id":')
        assert all(isinstance(entry, Entry) and entry.paper.original.format == "csl" for entry in entries)
