"""Papers to train or evaluate on, read through a working library of their own, each with its split."""

import hashlib
import logging
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from citegist.arguments import absolute
from citegist.encoding.download import user_cache
from citegist.encoding.encoder import Encoder
from citegist.encoding.opening import EncoderChoice
from citegist.errors import InvalidArgument, UnreadableFile
from citegist.graph.neighbours import citances_of, cited_works
from citegist.ingest import importing
from citegist.ingest.reading import Options
from citegist.paper import Paper
from citegist.progress import Progress
from citegist.readers.json import objects_in
from citegist.store.database import Database
from citegist.store.papers import find_node, load_paper
from citegist.summarize.document import Document

SPLITS = ("train", "val", "test")
SETTINGS = ("transductive", "inductive")

log = logging.getLogger(__name__)


def cached_encoder(model: str) -> Encoder:
    """With its vectors kept between runs, in the user's cache folder."""
    return EncoderChoice(model, user_cache() / "vectors.sqlite").open()[0]


@dataclass(frozen=True, slots=True)
class Example:
    id: str
    document: Document
    abstract: tuple[str, ...]


class Corpus:
    """A split is the one that the files state. Otherwise the last digit of the file's name, or of a hash of the id,
    decides: 0 is test and 2 is val. In the inductive setting, edges between splits are dropped.
    """

    def __init__(self, path: Path, progress: Progress, setting: str = SETTINGS[0]) -> None:
        if setting not in SETTINGS:
            raise InvalidArgument(f"There is no setting {setting!r}. Choose {' or '.join(SETTINGS)}.")
        self.path, self.setting = absolute(path), setting
        self.database = Database(self.path)
        if not self.database.exists:
            self.database = Database(user_cache() / "corpora" / hashlib.sha256(bytes(self.path)).hexdigest()[:16])
            report = importing.add(self.database, [self.path], Options(), progress)
            if not report.papers:
                raise UnreadableFile(f"{path}: {report.failures[0].cause if report.failures else 'holds no papers'}")
            for failure in report.failures:
                log.warning("%s: %s", failure.path, failure.cause)

    @property
    def states_splits(self) -> bool:
        return next(self._stated(), None) is not None

    @cached_property
    def splits(self) -> dict[str, str]:
        """By id, in the order of the corpus."""
        stated = {find_node(self.database, id): split for id, split in self._stated()}
        rows = self.database.rows(
            """SELECT papers.id, name, path FROM papers JOIN records ON records.id = coalesce(body, papers.id)
            JOIN files ON files.id = file ORDER BY papers.id"""
        )
        alone = dict(
            self.database.rows("SELECT path, count(*) = 1 FROM files JOIN records ON files.id = file GROUP BY 1")
        )
        return {
            name: stated.get(node, "") if stated else _by_digit(Path(path).stem if alone[path] else "", name)
            for node, name, path in rows
        }

    def papers(self, *splits: str) -> Iterator[Paper]:
        for id, split in self.splits.items():
            if split in splits and (node := find_node(self.database, id)):
                yield load_paper(self.database, node)

    def examples(self, split: str) -> Iterator[Example]:
        """The papers that have a body and an abstract. A held-out paper sees no abstract of its own split."""
        for paper in self.papers(split):
            if paper.abstract and paper.has_body:
                node = find_node(self.database, paper.id) or 0
                neighbours = [
                    replace(work, abstract=()) if split != "train" and self.splits.get(work.id) == split else work
                    for work in cited_works(self.database, paper)
                    if self._sees(split, work.id)
                ]
                citances = [c for c in citances_of(self.database, [node])[node] if self._sees(split, c.quote.source)]
                if (document := Document.of(paper, neighbours, citances)).sentences:
                    yield Example(paper.id, document, paper.abstract)

    def _sees(self, split: str, other: str) -> bool:
        """Training never sees a held-out paper."""
        theirs = self.splits.get(other) or split
        return theirs == split or (self.setting == "transductive" and split != "train")

    def _stated(self) -> Iterator[tuple[str, str]]:
        ssn = [(self.path / self.setting / f"{split}.jsonl", split) for split in SPLITS]
        if any(file.is_file() for file, _ in ssn):
            yield from (
                (str(row["paper_id"]), split) for file, split in ssn if file.is_file() for row in objects_in(file)
            )
        elif ".jsonl" in self.path.name.lower() and self.path.is_file():
            field = "inductive_split" if self.setting == "inductive" else "split"
            yield from ((str(row.get("id")), row[field]) for row in objects_in(self.path) if row.get(field) in SPLITS)


def examples_of(corpora: Sequence[Corpus], split: str, fewest: int) -> list[Example]:
    examples = [example for corpus in corpora for example in corpus.examples(split)]
    if len(examples) < fewest:
        raise InvalidArgument(
            f"The {split} split has {len(examples)} papers with both a full text and an abstract; {fewest} are needed."
        )
    return examples


def _by_digit(file_name: str, id: str) -> str:
    number = re.search(r"\d$", file_name)
    return {"0": "test", "2": "val"}.get(number[0] if number else str(zlib.crc32(id.encode()) % 10), "train")
