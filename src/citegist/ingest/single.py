"""Reading a file's papers without adding them."""

from dataclasses import replace
from pathlib import Path

from citegist.errors import UnreadableFile
from citegist.graph.naming import suggested_name
from citegist.graph.resolving import link_to_library
from citegist.ingest.discover import discover
from citegist.ingest.formats import DRAFT
from citegist.ingest.importing import local_pool
from citegist.ingest.reading import Options, list_entries
from citegist.paper import Paper
from citegist.readers.entry import Entry
from citegist.store.database import Database
from citegist.workers import Crash


def read_linked(database: Database, path: Path) -> Paper:
    """The one paper of a file, or of a project's folder, with its references resolved in the library."""
    paper = _read_paper(path)
    with database.reading():
        return link_to_library(database, replace(paper, id=paper.id or suggested_name(paper, path.name)))


def _read_paper(path: Path) -> Paper:
    found = discover({path.resolve(): Options()})
    jobs = [job for job in found.jobs.values() if job.format == DRAFT] or list(found.jobs.values())
    try:
        if found.failures:
            raise UnreadableFile(found.failures[0].cause)
        if len(jobs) != 1:
            raise UnreadableFile(f"is a folder with {len(jobs)} readable files; name one, or `citegist add` it")
        jobs[0].check_size()
        [items] = local_pool(jobs).map(list_entries, jobs)
        if isinstance(items, Crash):
            raise UnreadableFile(items.cause)
        papers = [item.paper for item in items if isinstance(item, Entry)]
        causes = [item.cause for item in items if not isinstance(item, Entry)]
        if len(papers) > 1:
            raise UnreadableFile(f"holds {len(papers):,} papers; `citegist add` it, then name one by its id")
        if not papers:
            raise UnreadableFile(causes[0] if causes else "holds no paper")
    except UnreadableFile as error:
        raise UnreadableFile(f"{path}: {error}") from error
    return papers[0]
