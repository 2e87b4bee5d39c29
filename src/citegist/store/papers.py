"""Reading papers. A node is a paper's row number, which only the store and its caches see."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from rapidfuzz import process

from citegist.arguments import is_on_disk
from citegist.errors import UnknownPaper
from citegist.paper import Paper
from citegist.store.codec import decode_paper
from citegist.store.database import Database
from citegist.store.records import load_body

_PAGE = 2000


def count_papers(database: Database) -> int:
    # From an index; counting the table itself would read every head.
    return int(database.value("SELECT count(DISTINCT paper) FROM records"))


def find_node(database: Database, name: str) -> int | None:
    node: int | None = database.value(
        "SELECT paper FROM names JOIN records ON records.id = record WHERE name = ?",
        name.encode(errors="replace").decode(),
    )
    return node


def find_nodes(database: Database, names: Collection[str]) -> dict[str, int]:
    """Unknown names are passed over."""
    sql = "SELECT name, paper FROM names JOIN records ON records.id = record WHERE name IN ?"
    return dict(database.rows_in(sql, names)) if names else {}


def names_from(database: Database, file: Path) -> list[str]:
    """The ids of the papers that were read from this file."""
    sql = "SELECT name FROM files JOIN records ON files.id = file JOIN papers ON papers.id = paper WHERE path = ?"
    return [name for (name,) in database.rows(sql, str(file).encode(errors="replace").decode())]


def node_of(database: Database, name: str) -> int:
    """As `find_node`, but an unknown id is an error that names the nearest ones."""
    if node := find_node(database, name):
        return node
    if is_on_disk(name):
        raise UnknownPaper(f"{name} is a file or a folder, but an id is needed here. `citegist list` shows the ids.")
    if not count_papers(database):
        raise UnknownPaper(f"{name} is not a file, and the library in {database.folder} is empty. Add papers first.")
    names = [known for (known,) in database.rows("SELECT name FROM names")]
    near = [found for found, _, _ in process.extract(name, names, processor=str.lower, limit=3, score_cutoff=80)]
    advice = f"Did you mean {' or '.join(near)}?" if near else "`citegist search` finds ids by title or author."
    raise UnknownPaper(f"{name} is neither an id in the library nor a file. {advice}")


def load_heads(database: Database, nodes: Iterable[int]) -> dict[int, Paper]:
    """Papers without their sections, references and citations. An outside work's node is negative."""
    sql = """WITH wanted AS ? SELECT id, head FROM papers WHERE id IN wanted
        UNION ALL SELECT id, head FROM outside WHERE id IN wanted"""
    return {node: decode_paper(head) for node, head in database.rows_in(sql, nodes)}


def all_heads(database: Database) -> Iterator[tuple[int, Paper]]:
    """Every paper's head, in the order of adding."""
    last = 0
    while rows := database.rows("SELECT id, head FROM papers WHERE id > ? ORDER BY id LIMIT ?", last, _PAGE):
        yield from ((node, decode_paper(head)) for node, head in rows)
        last = rows[-1][0]


def load_text(database: Database, node: int) -> Paper:
    """A paper with nothing but its sections, and its references and citations as read."""
    return load_body(database, database.value("SELECT body FROM papers WHERE id = ?", node))


def load_paper(database: Database, node: int) -> Paper:
    head, body, bibliography = database.rows("SELECT head, body, bibliography FROM papers WHERE id = ?", node)[0]
    text = load_body(database, body)
    references = (text if body == bibliography else load_body(database, bibliography)).references
    targets = database.rows(
        """SELECT position, name FROM refs JOIN records ON records.id = target JOIN papers ON papers.id = paper
        WHERE record = ? AND paper != ?""",
        *(bibliography, node),
    )
    paper = replace(decode_paper(head), sections=text.sections, references=references, citations=text.citations)
    return with_targets(paper, dict(targets))


def with_targets(paper: Paper, targets: dict[int, str]) -> Paper:
    """Fill in the library paper that each reference, by its position, and each citation of it leads to."""
    return replace(
        paper,
        references=tuple(replace(entry, paper=targets.get(at)) for at, entry in enumerate(paper.references)),
        citations=tuple(
            replace(citation, paper=None if citation.reference is None else targets.get(citation.reference))
            for citation in paper.citations
        ),
    )
