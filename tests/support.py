"""Small builders that many tests share."""

import json
from typing import NamedTuple

from citegist.graph.outside import references_to
from citegist.store.papers import all_heads, load_heads, load_paper


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.split("\n") if line]


def write_jsonl(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def paper(id, title, *sentences, authors=("Lee, Ana",), year=2020, **fields):
    sections = [{"heading": "Introduction", "sentences": list(sentences)}] if sentences else []
    return {"id": id, "title": title, "authors": list(authors), "year": year, "sections": sections, **fields}


def citing(id, title, sentence, *references, **fields):
    """A paper whose one sentence cites each of the references."""
    citations = [{"section": 0, "sentence": 0, "reference": number} for number in range(len(references))]
    return paper(id, title, sentence, references=list(references), citations=citations, **fields)


def graph_of(database):
    """Everything derived, with no ids or row numbers in it."""
    heads = dict(all_heads(database))
    files = {
        node: tuple(
            database.rows(
                "SELECT path, entry FROM records JOIN files ON files.id = file WHERE paper = ? ORDER BY 1, 2", node
            )
        )
        for node in heads
    }
    by_id = {head.id: files[node] for node, head in heads.items()}
    papers = {
        files[node]: (
            head.work_fields(),
            head.abstract,
            [by_id.get(r.paper) for r in load_paper(database, node).references],
        )
        for node, head in heads.items()
    }
    outside = load_heads(database, [node for (node,) in database.rows("SELECT id FROM outside")])
    return papers, sorted(repr((head, references_to(database, node))) for node, head in outside.items())
