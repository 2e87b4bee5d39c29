"""Choosing papers and a format, and writing the result where it harms nothing."""

import json
import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from citegist.errors import InvalidArgument, UnreadableFile
from citegist.export import bibtex, csl, graphml, ris
from citegist.export.citable import Citable, citable
from citegist.graph.naming import suggested_name
from citegist.ingest.formats import format_of
from citegist.paper import Paper, Work
from citegist.readers.entry import Entry
from citegist.shapes import paper_json
from citegist.store.database import FILE_NAME, Database
from citegist.store.papers import all_heads, load_heads, load_paper, node_of
from citegist.store.records import is_source

_ENDINGS = {".bib": "bibtex", ".ris": "ris", ".json": "csl", ".jsonl": "jsonl", ".graphml": "graphml"}
_BIBLIOGRAPHIES = {"bibtex": bibtex.write, "ris": ris.write, "csl": csl.write}
_NAMED_IN_A_WARNING = 5

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Export:
    """`text` is empty if it went to a file. `incomplete` gives, by id, the fields that flagged entries lack."""

    text: str
    papers: int
    incomplete: dict[str, tuple[str, ...]]


def export(database: Database, ids: Sequence[str], format: str | None, file: Path | None, force: bool) -> Export:
    format = _chosen_format(format, file)
    if file:
        _check_replaceable(database, file, force)
    incomplete: dict[str, tuple[str, ...]] = {}
    with database.reading():
        nodes = [node_of(database, id) for id in ids]
        named = load_heads(database, nodes)
        papers = {node: named[node] for node in nodes} if ids else dict(all_heads(database))
        if file and not force:
            _check_nothing_is_lost(file, papers.values())
        pieces = _pieces(database, papers, format, incomplete)
        if file:
            _save(pieces, file)
        text = "" if file else "".join(pieces)
    if incomplete:
        named_first = [f"{id} ({', '.join(lacks)})" for id, lacks in incomplete.items()][:_NAMED_IN_A_WARNING]
        log.warning(
            "Incomplete entries (%d of %d), each flagged in the output: %s%s. `citegist edit` or `enrich` fills them.",
            *(len(incomplete), len(papers), ", ".join(named_first)),
            " and more" if len(incomplete) > _NAMED_IN_A_WARNING else "",
        )
    return Export(text, len(papers), incomplete)


def entry_text(database: Database, work: str | Work, format: str, key: str | None) -> str:
    """One entry, for a library paper's id or for any work, such as one that the library lacks."""
    if format not in _BIBLIOGRAPHIES:
        raise InvalidArgument(f"A single entry cannot be {format!r}. Choose one of: {', '.join(_BIBLIOGRAPHIES)}.")
    if isinstance(work, str):
        with database.reading():
            node = node_of(database, work)
            entry = citable(database, node, load_heads(database, [node])[node], format)
    else:
        entry = Citable.of(work if isinstance(work, Paper) else Paper(**work.work_fields()))
    paper = replace(entry.paper, id=key or entry.paper.id or suggested_name(entry.paper))
    return "".join(_BIBLIOGRAPHIES[format]([replace(entry, paper=paper)])).rstrip("\n") + "\n"


def _pieces(
    database: Database, papers: dict[int, Paper], format: str, incomplete: dict[str, tuple[str, ...]]
) -> Iterator[str]:
    def entries() -> Iterator[Citable]:
        for node, paper in papers.items():
            entry = citable(database, node, paper, format)
            if entry.lacks:
                incomplete[paper.id] = entry.lacks
            yield entry

    if format == "jsonl":
        # In ASCII no program can find a line break inside a paper.
        return (json.dumps(paper_json(load_paper(database, node)), separators=(",", ":")) + "\n" for node in papers)
    return graphml.write(database, papers) if format == "graphml" else _BIBLIOGRAPHIES[format](entries())


def _chosen_format(format: str | None, file: Path | None) -> str:
    names = ", ".join(_ENDINGS.values())
    if format is None:
        if file and file.suffix.lower() not in _ENDINGS:
            raise InvalidArgument(f"The name {file.name} does not tell the format. Give --format: {names}.")
        return _ENDINGS[file.suffix.lower()] if file else "bibtex"
    format = _ENDINGS.get(f".{format.lower()}", format.lower())
    if format not in _ENDINGS.values():
        raise InvalidArgument(f"There is no export format {format!r}. Choose one of: {names}.")
    return format


def _check_replaceable(database: Database, file: Path, force: bool) -> None:
    if file.is_dir() or not file.parent.is_dir():
        raise InvalidArgument(f"Cannot write {file}: name a file in a folder that exists.")
    if not file.exists():
        return
    if file.name.lower().startswith(FILE_NAME) and database.exists and file.parent.samefile(database.folder):
        raise InvalidArgument(f"{file} is the library itself. Name another file.")
    if not force and is_source(database, file):
        raise InvalidArgument(f"The library reads papers from {file}. Name another file, or replace it with --force.")


def _check_nothing_is_lost(file: Path, papers: Iterable[Paper]) -> None:
    """An earlier export of these papers may be replaced, but not a draft or a bibliography with other entries."""
    if not file.is_file() or not file.stat().st_size or _ENDINGS.get(file.suffix.lower()) == "graphml":
        return
    names = {name for paper in papers for name in (paper.id, *paper.aliases)}
    format = format_of(file) if file.suffix.lower() in _ENDINGS else None
    with suppress(UnreadableFile):
        if format and all(isinstance(item, Entry) and item.paper.id in names for item in format.reader.read(file)):
            return
    raise InvalidArgument(f"{file} holds things that this export lacks. Name another file, or replace it with --force.")


def _save(pieces: Iterable[str], file: Path) -> None:
    """An older file stays whole until the new one is. A device or a pipe is written to, never replaced."""
    in_place = file.exists() and not file.is_file()
    draft = file if in_place else file.with_name(f".{file.name}.{os.getpid()}.part")
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as output:
            output.writelines(pieces)
        if not in_place:
            draft.replace(file)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file)) from error
    finally:
        if not in_place and draft.exists():
            draft.unlink()
