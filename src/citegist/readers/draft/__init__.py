"""A LaTeX, Markdown or Typst project as one paper: from its main file, its folder or its zip."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from citegist.drafts import bibliography
from citegist.drafts.discovery import is_supplement, main_files
from citegist.drafts.parsing import LANGUAGES
from citegist.drafts.project import Project, load_project
from citegist.errors import NotAPaper, UnreadableFile
from citegist.readers.archive import open_archive
from citegist.readers.draft.membership import is_main, parts
from citegist.readers.draft.papers import to_paper
from citegist.readers.entry import Entry, Problem

__all__ = ["VERSION", "is_main", "opened_project", "parts", "read"]

VERSION = 1

_UNPACKED = (*LANGUAGES, *bibliography.SUFFIXES, ".sty")


def read(path: Path) -> Iterator[Entry | Problem]:
    with opened_project(path) as (project, _):
        items = _read_project(project)
    yield from items


@contextmanager
def opened_project(path: Path) -> Iterator[tuple[Project, Path]]:
    """The project and the folder that holds it. A zip's files last only as long as the block."""
    if path.is_dir():
        yield load_project(_main_of(path), root=path), path
    elif path.suffix.lower() == ".zip":
        with TemporaryDirectory(prefix="citegist-") as temporary:
            _unpack(path, root := Path(temporary))
            yield load_project(_main_of(root), root=root), root
    else:
        yield load_project(path), path.parent


def _main_of(folder: Path) -> Path:
    mains = main_files(folder)
    main = next((main for main in mains if is_main(main) and not is_supplement(main)), None)
    main = main or next(filter(is_main, mains), None)
    if main is None:
        raise NotAPaper("holds no main file of a LaTeX, Markdown or Typst paper")
    return main


def _read_project(project: Project) -> list[Entry | Problem]:
    paper = to_paper(project)
    if not paper.has_body and not paper.abstract:
        missing = ", ".join(include.target for _, include, _ in project.skipped[:3])
        if missing:
            raise UnreadableFile(f"has its text in files that cannot be read: {missing}")
        raise NotAPaper("holds no prose" if project.files[project.main].text.strip() else "is empty")
    # A missing table or drawing costs no prose, and a file that is included twice was read once.
    problems = [
        Problem(f"{path.name} includes {include.target}, which {cause}")
        for path, include, cause in project.skipped
        if include.role != "aside" and cause != "is included already"
    ]
    return [Entry(paper), *problems]


def _unpack(path: Path, folder: Path) -> None:
    """Only sources are unpacked, and none whose name leads out of the folder."""
    with open_archive(path) as archive:
        for name in archive.names:
            member = PurePosixPath(name.replace("\\", "/"))
            if member.suffix.lower() in _UNPACKED and not (member.is_absolute() or ".." in member.parts or ":" in name):
                data = archive.read(name)
                try:
                    folder.joinpath(member).parent.mkdir(parents=True, exist_ok=True)
                    folder.joinpath(member).write_bytes(data)
                except OSError as error:
                    raise UnreadableFile(f"cannot be unpacked: {name}: {error.strerror}") from error
