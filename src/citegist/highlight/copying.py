"""Making a highlighted copy of a paper's PDF, and never changing the PDF itself."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from citegist.errors import InvalidArgument, UnreadableFile
from citegist.explore.connections import connections
from citegist.highlight.annotations import Mark, marked_copy
from citegist.ingest.formats import PDF, format_of
from citegist.ingest.importing import READ_SECONDS
from citegist.paper import Paper
from citegist.store.database import FILE_NAME, Database
from citegist.store.papers import find_node
from citegist.store.records import is_source
from citegist.summarize.summary import Summary
from citegist.workers import Crash, ProcessPool


def has_boxes(paper: Paper) -> bool:
    """Whether its text was read from a PDF."""
    return any(boxes for section in paper.sections for boxes in section.boxes)


def first_pdf(name: str, files: Iterable[str]) -> Path:
    pdfs = [path for path in map(Path, files) if format_of(path) == PDF]
    if not pdfs:
        raise UnreadableFile(f"{name} has no PDF to highlight. Add its PDF, or use `citegist summarize`.")
    if not pdfs[0].is_file():
        raise UnreadableFile(f"{pdfs[0].name} is no longer where it was added from. Add it again from its new place.")
    return pdfs[0]


def pdf_and_text(database: Database, name: str, get: Callable[[str], Paper]) -> tuple[Path, Paper]:
    """The PDF that an id or a path stands for, and the paper as read from that very file."""
    paper, node = get(name), find_node(database, name)
    files = connections(database, node).files if node else (str(Path(name).expanduser()),)
    pdf = first_pdf(name, files)
    return pdf, paper if pdf == Path(files[0]) and has_boxes(paper) else get(str(pdf))


def write_highlighted(database: Database, pdf: Path, paper: Paper, summary: Summary, copy: Path) -> None:
    _check_replaceable(database, pdf, copy)
    marks = [Mark(each.text, paper.sections[each.section].boxes[each.sentence]) for each in summary.sentences]
    [content] = ProcessPool(READ_SECONDS, 1).map(partial(marked_copy, pdf), [marks])
    if isinstance(content, Crash):
        raise UnreadableFile(f"{pdf.name} {content.cause}.")
    copy.write_bytes(content)


def _check_replaceable(database: Database, pdf: Path, copy: Path) -> None:
    if copy.is_dir() or not copy.parent.is_dir():
        raise InvalidArgument(f"Cannot write {copy}: name a file in a folder that exists.")
    if not copy.exists():
        return
    if copy.samefile(pdf):
        raise InvalidArgument(f"{copy} is the original, which is never changed. Name another file.")
    if copy.name.lower().startswith(FILE_NAME) or is_source(database, copy):
        raise InvalidArgument(f"The library reads papers from {copy}. Name another file.")
    if format_of(copy) != PDF and copy.is_file():
        raise InvalidArgument(f"{copy} is there already, and is no PDF. Name another file.")
