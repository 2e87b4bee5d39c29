"""The public Python API. A method imports what only it needs, so that one command does not load them all."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self

import platformdirs

from citegist.arguments import PathLike, absolute, is_on_disk, listed, optional, positive
from citegist.cluster import RayPool
from citegist.encoding.encoder import DEFAULT_ENCODER
from citegist.encoding.opening import EncoderChoice
from citegist.errors import InvalidArgument
from citegist.explore.connections import Connections, Missing, connections, missing_work, most_cited_outside
from citegist.explore.listing import Listing, listing
from citegist.explore.related import Related, related
from citegist.explore.search import parse_years, search
from citegist.paper import Paper, Reference, Work
from citegist.progress import Progress, silent
from citegist.store.database import Database
from citegist.store.papers import all_heads, count_papers, find_node, load_heads, load_paper, node_of
from citegist.suggest.approach import Approach
from citegist.suggest.query import Answer, Query
from citegist.suggest.suggester import Suggester

if TYPE_CHECKING:
    from citegist import Ailment, Enrichment, Export, Finding, Report, Summary
    from citegist.explore.citation_map import CitationMap


class Library:
    """A folder that holds a researcher's papers and the citations among them. Safe to share between threads.

    Without a folder, `$CITEGIST_LIBRARY` or the user's data folder is used. The first `add` creates it.
    """

    def __init__(
        self,
        folder: PathLike | None = None,
        *,
        encoder: PathLike | None = None,
        device: str = "cpu",
        ray: str | None = None,
        progress: Progress = silent,
    ) -> None:
        default = os.environ.get("CITEGIST_LIBRARY") or platformdirs.user_data_dir("citegist", appauthor=False)
        self.folder = absolute(folder or default)
        self._database = Database(self.folder)
        self._progress = progress
        model = os.path.expanduser(encoder or DEFAULT_ENCODER)  # noqa: PTH111
        self._choice = EncoderChoice(model, self.folder / "cache" / "vectors.sqlite", device)
        self._pool = RayPool(ray) if ray else None
        self._encoder, self._vectors = self._choice.open(self._pool)
        self._suggester: Suggester | None = None
        self._indexing = threading.Lock()

    def add(
        self,
        *paths: PathLike,
        attachments: PathLike | None = None,
        collections: Sequence[str] = (),
        tags: Sequence[str] = (),
    ) -> Report:
        """Add files and folders. What cannot be read is listed in the report, and the rest goes in.

        `attachments` is a folder that entries' PDFs have moved to. `collections` and `tags` choose Zotero items.
        """
        from citegist.ingest.importing import add
        from citegist.ingest.reading import Options

        if attachments and not absolute(attachments).is_dir():
            raise InvalidArgument(f"{attachments} is not a folder, so it cannot hold the attachments.")
        options = Options(str(absolute(attachments)) if attachments else None, listed(collections), listed(tags))
        report = add(self._database, map(absolute, paths), options, self._progress, self._pool)
        self._current_suggester()
        return report

    def sync(self) -> Report:
        """Pick up what is new, changed or trashed in everything that was ever added."""
        from citegist.ingest.importing import sync

        report = sync(self._database, self._progress, self._pool)
        self._current_suggester()
        return report

    def remove(self, *ids: str) -> None:
        """Take papers out of the library, or all that came from a file. The files are not touched."""
        from citegist.graph import corrections

        corrections.remove(self._database, ids)
        self._current_suggester()

    def merge(self, *ids: str) -> Paper:
        """Make one paper of several. All their ids stay usable."""
        from citegist.graph import corrections

        corrections.merge(self._database, [node_of(self._database, name) for name in ids])
        self._current_suggester()
        return self.get(ids[0])

    def split(self, id: str, *parts: str) -> list[Paper]:
        """Take the named keys or files out of a paper; with none named, part all its sources."""
        from citegist.graph import corrections

        nodes = corrections.split(self._database, node_of(self._database, id), parts)
        self._current_suggester()
        return list(load_heads(self._database, nodes).values())

    def edit(
        self,
        id: str,
        *,
        key: str | None = None,
        title: str | None = None,
        authors: Sequence[str] | None = None,
        year: int | None = None,
        venue: str | None = None,
        doi: str | None = None,
        volume: str | None = None,
        issue: str | None = None,
        pages: str | None = None,
    ) -> Paper:
        """Correct a paper. With a new key, the old id stays as an alias."""
        from citegist.graph import corrections

        names = None if authors is None else listed(authors)
        fields = corrections.checked(title, names, year, doi, pages, venue=venue, volume=volume, issue=issue)
        corrections.edit(self._database, node_of(self._database, id), key, fields)
        self._current_suggester()
        return self.get(key or id)

    def papers(self, *ids: str) -> Iterator[Paper]:
        """These papers, or all, without their sections, references and citations."""
        nodes = [node_of(self._database, id) for id in ids]
        heads = load_heads(self._database, nodes)
        return (heads[node] for node in nodes) if ids else (paper for _, paper in all_heads(self._database))

    def get(self, paper: PathLike) -> Paper:
        """The whole paper with this id, or in this file. A file is linked against the library, not added."""
        if paper not in self and is_on_disk(paper):
            from citegist.ingest.single import read_linked

            return read_linked(self._database, Path(paper).expanduser())
        with self._database.reading():
            return load_paper(self._database, node_of(self._database, os.fspath(paper)))

    def summarize(
        self,
        paper: PathLike | Paper,
        *,
        words: int | None = None,
        sentences: int | None = None,
        method: str = "gist",
        weights: PathLike | None = None,
        explain: bool = False,
    ) -> Summary:
        """The paper's own best sentences: at most `words` words (150 by default), or so many `sentences`."""
        from citegist.summarize import batch
        from citegist.summarize.selection import Budget
        from citegist.summarize.summary import Request

        request = Request(Budget(words, sentences), method, optional(weights), explain)
        if not isinstance(paper, Paper):
            paper = self.get(paper)
        elif not paper.sections and paper.id in self:
            # Papers from `papers` and `search` come without their text.
            paper = self.get(paper.id)
        return batch.Job.of(self._database, paper, request).run(self._encoder)

    def summarize_all(
        self,
        *,
        words: int | None = None,
        sentences: int | None = None,
        method: str = "gist",
        weights: PathLike | None = None,
        explain: bool = False,
    ) -> Iterator[Summary]:
        """A summary of every paper, in the order of `papers`, made on all cores."""
        from citegist.summarize import batch
        from citegist.summarize.selection import Budget
        from citegist.summarize.summary import Request

        request = Request(Budget(words, sentences), method, optional(weights), explain)
        return batch.summarize_all(self._database, request, self._choice, self._pool, self._progress)

    def highlight(self, paper: PathLike, file: PathLike, **options: Any) -> Summary:
        """Write a copy of the paper's PDF with its summary as highlight annotations. Options are `summarize`'s."""
        from citegist.highlight.copying import pdf_and_text, write_highlighted

        pdf, whole = pdf_and_text(self._database, os.fspath(paper), self.get)
        summary = self.summarize(whole, **options)
        write_highlighted(self._database, pdf, whole, summary, absolute(file))
        return summary

    def suggest(
        self,
        query: str | Query,
        *,
        top: int = 5,
        method: str = "ranker",
        context: str = "selected",
        weights: PathLike | None = None,
    ) -> Answer:
        """Papers to cite at `[CITE]` in the text, or at its end."""
        approach = Approach(positive(top), method, context, optional(weights))
        with self._database.reading():
            return self._current_suggester().suggest(Query(query) if isinstance(query, str) else query, approach)

    def identify(self, references: Sequence[Reference]) -> list[str | None]:
        """The id of the paper that each entry of a bibliography stands for, under whatever key."""
        from citegist.check.cited import library_ids

        return library_ids(self._database, references)

    def check(
        self, draft: PathLike, *, threshold: float | None = None, weights: PathLike | None = None
    ) -> list[Finding]:
        """Unknown keys, sentences that need a citation, and close papers not cited, in a file, a folder or a zip."""
        from citegist.check.checking import check_draft

        suggester = self._current_suggester()
        return check_draft(self._database, suggester, absolute(draft), self._progress, threshold, optional(weights))

    def encode(self) -> None:
        """Give every paper the encoder's own vector, for the "dense" method. It can stop anywhere and go on later."""
        self._current_suggester().encode(self._progress)

    def connections(self, id: str) -> Connections:
        """A paper's files, the papers that cite it, and what they say of it."""
        with self._database.reading():
            return connections(self._database, node_of(self._database, id))

    def missing(self, *, top: int = 20) -> list[Missing]:
        """The works that the most library papers cite and the library lacks."""
        with self._database.reading():
            return [missing_work(self._database, node) for node in most_cited_outside(self._database, positive(top))]

    def related(self, id: str, *, top: int = 10) -> list[Related]:
        with self._database.reading():
            return related(self._database, self._current_suggester().index, node_of(self._database, id), positive(top))

    def search(self, words: str = "", *, author: str = "", year: int | str | None = None, top: int = 20) -> list[Paper]:
        """`year` is one year or a range such as "2015-2020"."""
        years = None if year is None else parse_years(year)
        with self._database.reading():
            return search(
                self._database, self._current_suggester().index, Query(words).text, author, years, positive(top)
            )

    def browse(self, words: str = "", *, sort: str | None = None, start: int = 0, count: int = 50) -> Listing:
        """A page of the library or of a search, by "added", "year", "title", "author" or "cited"."""
        with self._database.reading():
            return listing(self._database, lambda: self._current_suggester().index, words, sort, start, positive(count))

    def citation_map(self, id: str | None = None) -> CitationMap:
        """The best-connected papers, or one paper's neighbours, grouped by subject."""
        from citegist.explore.citation_map import citation_map

        with self._database.reading():
            centre = node_of(self._database, id) if id else None
            return citation_map(self._database, self._current_suggester().index, centre)

    def doctor(self) -> list[Ailment]:
        from citegist.explore.doctor import examine

        with self._database.reading():
            return examine(self._database)

    def export(self, *ids: str, format: str | None = None, file: PathLike | None = None, force: bool = False) -> Export:
        """These papers, or all, as "bibtex", "ris", "csl", "jsonl" or "graphml": into the file, or else as text.

        A file that holds other entries, or that the library reads from, is replaced only with `force`.
        """
        from citegist.export.exporting import export

        return export(self._database, ids, format, optional(file), force)

    def entry(self, work: str | Work, *, format: str = "bibtex", key: str | None = None) -> str:
        """One entry as "bibtex", "ris" or "csl", for an id or for a work that the library lacks."""
        from citegist.export.exporting import entry_text

        return entry_text(self._database, work, format, key)

    def enrich(
        self,
        *ids: str,
        outside: int | None = None,
        api_key: str | None = None,
        refresh: bool = False,
        dry_run: bool = False,
    ) -> Enrichment:
        """Fill gaps in these papers, or in all and the most cited `outside` works. Sends OpenAlex DOIs and titles."""
        from citegist.enrich.enriching import enrich

        report = enrich(
            self._database, ids, self._progress, most_cited=outside, api_key=api_key, refresh=refresh, dry_run=dry_run
        )
        if report.filled:
            self._current_suggester()
        return report

    @property
    def revision(self) -> int:
        """Changes whenever the library does, by this program or another."""
        return self._database.revision

    def close(self) -> None:
        self._suggester = None
        self._vectors.close()
        self._database.close()

    def __len__(self) -> int:
        return count_papers(self._database)

    def __contains__(self, id: object) -> bool:
        return isinstance(id, str) and find_node(self._database, id) is not None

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
