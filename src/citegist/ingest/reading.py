"""Reading one file into rows for the store: a function of its input alone, so that any worker can run it."""

import hashlib
import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from citegist.contexts.profiles import Contexts, citation_contexts
from citegist.errors import NotAPaper, UnreadableFile
from citegist.ingest.formats import DOCX, DRAFT, JSON, PDF, ZOTERO, Format
from citegist.readers.entry import Entry, Problem
from citegist.store.records import Encoded
from citegist.text.names import squash
from citegist.text.supplements import is_supplement

MAX_FILE_BYTES = 500_000_000

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Options:
    """What was said with a path when it was added."""

    attachments: str | None = None
    collections: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Job:
    """A file to read. The user `named` it, or it was in a folder, or an entry has it `attached`."""

    path: Path
    format: Format
    options: Options
    parts: tuple[Path, ...] = ()
    named: bool = False
    attached: bool = False

    @property
    def streams(self) -> bool:
        """JSON Lines may be larger than memory, so its rows are written as they come."""
        return self.format == JSON and self.path.suffix.lower() != ".json"

    @property
    def travels(self) -> bool:
        """Whether the file can be read apart from its folder."""
        return not self.streams and self.format not in (DRAFT, ZOTERO)

    def stamp(self) -> str:
        states = [path.stat() for path in self._files()]
        return " ".join([*(f"{state.st_size}:{state.st_mtime_ns}" for state in states), *self._selection()])

    def digest(self) -> str:
        digest = hashlib.sha256(repr(self._selection()).encode())
        for path in self._files():
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()[:32]

    def check_size(self) -> None:
        if not self.streams and self.format != ZOTERO and self.path.stat().st_size > MAX_FILE_BYTES:
            raise UnreadableFile(f"is larger than the limit of {MAX_FILE_BYTES // 10**6} MB")

    def _files(self) -> list[Path]:
        return [self.path, *(part for part in self.parts if part.is_file())]

    def _selection(self) -> list[str]:
        chosen = self.format == ZOTERO and (self.options.collections or self.options.tags)
        return [repr((self.options.collections, self.options.tags))] if chosen else []


@dataclass(frozen=True, slots=True)
class Row:
    """`entry` finds the same entry when the file is read again."""

    entry: str
    paper: Encoded
    attachments: tuple[str, ...]
    contexts: Contexts


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why the file, or the rest of it, was not read. A `stray` file is sound, but no paper."""

    cause: str
    stray: bool = False


def read_entries(job: Job) -> Iterator[Entry | Problem | Refusal]:
    selection = (job.options.collections, job.options.tags) if job.format == ZOTERO else ()
    try:
        yield from job.format.reader.read(job.path, *selection)
    except UnreadableFile as error:
        yield Refusal(str(error), stray=isinstance(error, NotAPaper))
    except Exception as error:  # One odd file must not stop an import of thousands.
        log.debug("Reading %s failed", job.path, exc_info=True)
        yield Refusal(f"could not be read, by a fault in citegist ({type(error).__name__}: {error})")


def stream_rows(job: Job) -> Iterator[Row | Problem | Refusal]:
    seen: Counter[str] = Counter()
    for item in read_entries(job):
        if not isinstance(item, Entry):
            yield item
            continue
        paper = item.paper
        if job.format in (PDF, DOCX) and not (job.named or job.attached) and is_supplement(paper.title, job.path.name):
            yield Refusal("is a supplement", stray=True)
            continue
        name = "" if job.format.single else item.entry_id or paper.id or paper.doi or squash(paper.title or "")[:200]
        seen[name] += 1
        yield Row(
            name if seen[name] == 1 else f"{name}\n{seen[name]}",
            Encoded.of(paper),
            item.attachments,
            citation_contexts(paper),
        )


def read_rows(job: Job) -> list[Row | Problem | Refusal]:
    return list(stream_rows(job))


def read_parcel(parcel: tuple[Job, bytes]) -> list[Row | Problem | Refusal]:
    """As `read_rows`, on a machine that gets the file's content with the job."""
    job, content = parcel
    with TemporaryDirectory(prefix="citegist-") as folder:
        Path(folder, job.path.name).write_bytes(content)
        return read_rows(replace(job, path=Path(folder, job.path.name)))


def list_entries(job: Job) -> list[Entry | Problem | Refusal]:
    return list(read_entries(job))
