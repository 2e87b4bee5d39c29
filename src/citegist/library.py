"""The public Python API."""

import os
import threading
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from types import TracebackType
from typing import Self

import platformdirs

from citegist.encoding.cache import CachedEncoder
from citegist.encoding.encoder import DEFAULT_ENCODER
from citegist.encoding.onnx import OnnxEncoder
from citegist.errors import InvalidArgument
from citegist.graph import corrections
from citegist.graph.naming import suggested_name
from citegist.graph.neighbours import cited_for, cited_papers
from citegist.graph.resolving import link_to_library
from citegist.ingest import importing
from citegist.ingest.reading import Options
from citegist.ingest.report import Report
from citegist.ingest.single import is_on_disk, read_paper
from citegist.paper import Paper
from citegist.progress import Progress, silent
from citegist.store.database import Database
from citegist.store.papers import all_heads, count_papers, find_node, load_paper, node_of
from citegist.suggest.query import Answer, Query
from citegist.suggest.suggester import Suggester
from citegist.summarize.selection import Budget
from citegist.summarize.summary import DEFAULT_METHOD, Summary, method_named, summarize

PathLike = str | os.PathLike[str]


class Library:
    """A folder that holds a researcher's papers and the citations among them. Safe to share between threads.

    Without a folder, `$CITEGIST_LIBRARY` or the user's data folder is used. The first `add` creates it.
    """

    def __init__(
        self, folder: PathLike | None = None, *, encoder: PathLike | None = None, progress: Progress = silent
    ) -> None:
        default = os.environ.get("CITEGIST_LIBRARY") or platformdirs.user_data_dir("citegist", appauthor=False)
        self.folder = Path(folder or default).expanduser().resolve()
        self._database = Database(self.folder)
        self._progress = progress
        self._encoder = CachedEncoder(
            OnnxEncoder(os.fspath(encoder or DEFAULT_ENCODER)), self.folder / "cache" / "vectors.sqlite"
        )
        self._suggester: Suggester | None = None
        self._indexing = threading.Lock()

    def add(self, *paths: PathLike) -> Report:
        """Add files and folders. What cannot be read is listed in the report, and the rest goes in."""
        sources = [Path(path).expanduser().resolve() for path in paths]
        report = importing.add(self._database, sources, Options(), self._progress)
        self._current_suggester()
        return report

    def remove(self, *ids: str) -> None:
        """Take papers out of the library. Their files are not touched."""
        corrections.remove(self._database, [node_of(self._database, name) for name in ids])

    def papers(self) -> Iterator[Paper]:
        """Every paper, without its sections, references and citations."""
        return (paper for _, paper in all_heads(self._database))

    def get(self, paper: PathLike) -> Paper:
        """The whole paper with this id, or in this file. A file is linked against the library, not added."""
        database = self._database
        if not (isinstance(paper, str) and paper in self) and is_on_disk(paper):
            read = read_paper(Path(paper).expanduser())
            with database.reading():
                return link_to_library(database, replace(read, id=read.id or suggested_name(read)))
        with database.reading():
            return load_paper(database, node_of(database, os.fspath(paper)))

    def summarize(
        self,
        paper: PathLike | Paper,
        *,
        words: int | None = None,
        sentences: int | None = None,
        method: str = DEFAULT_METHOD,
    ) -> Summary:
        """The paper's own best sentences: at most `words` words (150 by default), or so many `sentences`."""
        budget = Budget.of(words, sentences)
        method_named(method)
        paper = paper if isinstance(paper, Paper) else self.get(paper)
        summary = summarize(paper, cited_papers(self._database, paper), method, self._encoder, budget)
        if not summary.has_body and (node := find_node(self._database, paper.id)):
            return replace(summary, cited_for=cited_for(self._database, node)[:5])
        return summary

    def suggest(self, query: str | Query, *, top: int = 5, method: str = "hybrid") -> Answer:
        """Papers to cite at `[CITE]` in the text, or at its end."""
        if top < 1:
            raise InvalidArgument("The number of suggestions must be at least 1.")
        with self._database.reading():
            return self._current_suggester().suggest(Query(query) if isinstance(query, str) else query, top, method)

    def close(self) -> None:
        self._suggester = None
        self._encoder.close()
        self._database.close()

    def __len__(self) -> int:
        return count_papers(self._database)

    def __contains__(self, id: str) -> bool:
        return find_node(self._database, id) is not None

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def _current_suggester(self) -> Suggester:
        with self._indexing:
            if self._suggester is None or self._suggester.index.revision != self._database.revision:
                self._suggester = Suggester(self._database, self._encoder, self._progress)
            return self._suggester
