"""Any order of adds and removes gives the graph of a fresh import of what is left."""

import random

import pytest
from support import graph_of, write_jsonl

from citegist.graph import corrections
from citegist.ingest import importing
from citegist.ingest.reading import Options
from citegist.progress import silent
from citegist.store.database import Database

TITLES = [
    "Street trees cool the night air of dense cities",
    "Street trees cool the night air of dense citeis",
    "Street trees cool the night air of dense cities: a review",
    "Reflective roofs lose their albedo within years",
    "Warm nights shorten sleep",
    "Editorial",
]


def random_work(draw):
    return {
        "title": draw.choice(TITLES),
        "authors": draw.choice([["Lee, Ana"], ["Lee, A.", "Kim, B."], ["Diaz, Eva"], []]),
        "year": draw.choice([2018, 2019, 2019, None]),
        "doi": draw.choice([None, None, None, "10.1234/a", "10.1234/b"]),
        "arxiv": draw.choice([None, None, None, "1801.00001"]),
        "pages": draw.choice([None, None, "10-19", "20-29"]),
    }


@pytest.mark.parametrize("seed", range(40))
def test_history_leaves_no_trace(tmp_path, seed):
    draw = random.Random(seed)
    files = [
        write_jsonl(
            tmp_path / f"{number}.jsonl",
            [random_work(draw) | {"id": f"p{number}", "references": [random_work(draw) for _ in range(4)]}],
        )
        for number in range(8)
    ]
    lived, fresh = Database(tmp_path / "lived"), Database(tmp_path / "fresh")
    for _ in range(16):
        ids = [id for (id,) in lived.rows("SELECT name FROM papers ORDER BY id")]
        if ids and draw.random() < 0.3:
            corrections.remove(lived, [draw.choice(ids)])
        else:
            importing.add(lived, draw.sample(files, draw.randint(1, 2)), Options(), silent)
    left = {path for (path,) in lived.rows("SELECT path FROM files JOIN records ON files.id = file")}
    importing.add(fresh, [file for file in files if str(file) in left], Options(), silent)

    assert graph_of(lived) == graph_of(fresh)
    assert lived.rows("SELECT id FROM refs WHERE target NOT IN (SELECT id FROM records)") == []
    assert lived.rows("SELECT id FROM refs WHERE outside NOT IN (SELECT id FROM outside)") == []
    lived.close()
    fresh.close()
