"""Summaries of papers with their surroundings in the library: one, or all of them through a pool."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

import msgspec

from citegist.encoding.encoder import Encoder
from citegist.encoding.opening import EncoderChoice
from citegist.errors import CitegistError
from citegist.graph.neighbours import citances_of, cited_for, cited_works
from citegist.paper import Paper, Quote
from citegist.progress import Progress
from citegist.store.codec import digest
from citegist.store.database import Database
from citegist.store.papers import all_heads, find_node, load_heads, load_paper
from citegist.summarize.document import Document
from citegist.summarize.summary import Request, Summary, summarize
from citegist.workers import Crash, InlinePool, Pool, ProcessPool

_QUOTES = 5
_SECONDS = 1800
_WORTH_A_POOL = 60


@dataclass(frozen=True, slots=True)
class Job:
    """All that a summary depends on, so that it can be made on any machine."""

    paper: Paper
    document: Document
    quotes: tuple[Quote, ...]
    request: Request

    @classmethod
    def of(cls, database: Database, paper: Paper, request: Request) -> "Job":
        with database.reading():
            node = find_node(database, paper.id)
            # A file may be given the id of an unrelated library paper.
            if node and load_heads(database, [node])[node].title != paper.title:
                node = None
            if not paper.has_body:
                return cls(paper, Document.of(paper), cited_for(database, node)[:_QUOTES] if node else (), request)
            citances = citances_of(database, [node])[node] if node else ()
            return cls(paper, Document.of(paper, cited_works(database, paper), citances), (), request)

    def run(self, encoder: Encoder) -> Summary:
        return replace(summarize(self.paper, self.document, self.request, encoder), cited_for=self.quotes)


def summarize_all(
    database: Database, request: Request, encoder: EncoderChoice, pool: Pool | None, progress: Progress
) -> Iterator[Summary]:
    nodes = [node for node, _ in all_heads(database)]
    # The encoder already uses every core.
    many = request.method == "gist" and database.value("SELECT count(body) FROM papers") >= _WORTH_A_POOL
    pool = pool or (ProcessPool(_SECONDS) if many else InlinePool())
    encoder = encoder if pool.shares_disk else replace(encoder, cache=None)
    with _Journal(database, repr((request, encoder.model))) as journal:
        yield from journal.earlier
        left = nodes[len(journal.earlier) :]
        jobs = ((Job.of(database, load_paper(database, node), request), encoder) for node in left)
        for done, summary in enumerate(pool.map(_run, jobs), len(journal.earlier) + 1):
            if isinstance(summary, Crash):
                raise CitegistError(f"Summarizing paper {done} of {len(nodes)} failed. Run again to go on.")
            journal.write(summary)
            progress("Summarizing", done, len(nodes))
            yield summary


class _Journal:
    """The summaries of a run that has not finished, so that the same run can go on from there."""

    def __init__(self, database: Database, run: str) -> None:
        self._revision = f"summaries-{database.revision}-"
        self._file = database.cache and database.cache / f"{self._revision}{digest(run.encode())}.jsonl"
        self.earlier: list[Summary] = []

    def __enter__(self) -> Self:
        if self._file:
            with suppress(OSError, msgspec.DecodeError):
                for line in self._file.read_bytes().splitlines():
                    self.earlier.append(msgspec.json.decode(line, type=Summary))
            # Without a line that was cut short.
            with suppress(OSError):
                self._file.write_bytes(msgspec.json.Encoder().encode_lines(self.earlier))
        return self

    def write(self, summary: Summary) -> None:
        if self._file:
            with suppress(OSError), self._file.open("ab") as file:
                file.write(msgspec.json.encode(summary) + b"\n")

    def __exit__(self, stopped_by: object, *_: object) -> None:
        for file in self._file.parent.glob("summaries-*") if self._file and not stopped_by else ():
            # A stopped run with other options can still go on, unless the library has changed since.
            if file == self._file or not file.name.startswith(self._revision):
                with suppress(OSError):
                    file.unlink()


def _run(job: tuple[Job, EncoderChoice]) -> Summary:
    with job[1].opened() as encoder:
        return job[0].run(encoder)
