"""Small builders that many tests share."""

import io
import json
import zipfile
from typing import NamedTuple

from citegist.drafts.model import PLACEHOLDER, Cite
from citegist.drafts.parsing import parse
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


def write_files(folder, files):
    """Returns the first."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder / next(iter(files))


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def sentences_of(paper):
    return [sentence for section in paper.sections for sentence in section.sentences]


def markers_of(paper):
    return [(paper.sections[c.section].sentences[c.sentence][c.start : c.end], c.reference) for c in paper.citations]


def prose(source, language="latex", context=None):
    """A draft's paragraphs, with [C] for each citation and [R] for each cross-reference."""

    def worded(paragraph):
        text = paragraph.text
        for mark in paragraph.marks:
            text = text.replace(PLACEHOLDER, "[C]" if isinstance(mark, Cite) else "[R]", 1)
        return text

    return [worded(each) for each in parse(source, language, context).paragraphs if each.role == "body"]
