"""A draft that was opened in the page. Its files lie in a folder of the cache, and the page holds the edits."""

import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from citegist.drafts.parsing import language_of
from citegist.drafts.project import Project, load_project
from citegist.errors import InvalidArgument, NotAPaper, UnreadableFile
from citegist.library import Library
from citegist.paper import Paper
from citegist.readers.draft import opened_project

_KEPT = 20
_BESIDE = (".bib", ".bbl", ".sty")
_LATEX = re.compile(r"\\(?:\w*cite\w*|\w*section|begin|documentclass|emph|textbf|ref)\b")


@dataclass(frozen=True, slots=True)
class Opened:
    """`main` is empty while there is only a bibliography. `cited` has the papers in a Word document's own list."""

    token: str
    main: str
    files: dict[str, str]
    cited: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Workspace:
    """`texts` are the page's files by name. Text that was typed and has no file goes by the empty name."""

    folder: Path
    main: str
    texts: tuple[tuple[str, str], ...]

    def name_of(self, name: str) -> str:
        if not name:
            return "draft.tex" if _LATEX.search(dict(self.texts).get("", "")) else "draft.md"
        path = (self.folder / name).resolve() if "\0" not in name else self.folder
        if not (language_of(path) and path.is_relative_to(self.folder.resolve()) and not Path(name).is_absolute()):
            raise InvalidArgument(f"{name} is not a file of the draft.")
        return path.relative_to(self.folder.resolve()).as_posix()

    def project(self) -> Project:
        unsaved = {self.folder / self.name_of(name): text for name, text in self.texts}
        return load_project(self.folder / self.name_of(self.main), unsaved, self.folder)

    @contextmanager
    def saved(self) -> Iterator[Path]:
        """A copy of the folder with the edits in it, for what reads from the disk."""
        with TemporaryDirectory(prefix="citegist-") as temporary:
            copy = Path(temporary).resolve()
            if self.folder.is_dir():
                shutil.copytree(self.folder, copy, dirs_exist_ok=True)
            for name, text in self.texts:
                path = copy / self.name_of(name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, "utf-8", newline="\n")
            with _named_as(copy / self.name_of(self.main), "The draft"):
                yield copy


def drafts_folder(library: Library) -> Path:
    return library.folder / "cache" / "drafts"


def open_draft(library: Library, upload: Path, token: str | None) -> Opened:
    """With a token, the file joins that draft."""
    token = token or secrets.token_hex(8)
    folder = drafts_folder(library) / token
    with _named_as(upload, upload.name):
        cited = _take_in(library, upload, folder)
        project = _project_in(folder)
    by_age = sorted(drafts_folder(library).glob("[!.]*"), key=lambda each: each.stat().st_mtime)
    for old in by_age[:-_KEPT]:
        shutil.rmtree(old, ignore_errors=True)
    if project is None:
        return Opened(token, "", {}, cited)
    texts = {
        path.relative_to(folder).as_posix(): file.text for path, file in project.files.items() if language_of(path)
    }
    return Opened(token, project.main.relative_to(folder).as_posix(), texts, cited)


def _take_in(library: Library, upload: Path, folder: Path) -> tuple[str, ...]:
    ending = upload.suffix.lower()
    if not (ending in (".zip", ".docx", ".txt", *_BESIDE) or language_of(upload)):
        raise UnreadableFile("is not a LaTeX, Markdown, Typst, Word, text, .bib or zip file")
    folder.mkdir(exist_ok=True)
    if ending == ".zip":
        with opened_project(upload) as (_, root):
            shutil.copytree(root, folder, dirs_exist_ok=True)
    elif ending == ".docx":
        paper = library.get(upload)
        (folder / f"{upload.stem}.md").write_text(_as_markdown(paper), "utf-8", newline="\n")
        return tuple(dict.fromkeys(reference.paper for reference in paper.references if reference.paper))
    else:
        upload.replace(folder / (f"{upload.stem}.md" if ending == ".txt" else upload.name))
    return ()


def _project_in(folder: Path) -> Project | None:
    with suppress(NotAPaper), opened_project(folder) as (project, _):
        return project
    # A chapter or a few paragraphs make no paper, but are a draft all the same.
    source = next(filter(language_of, sorted(folder.iterdir())), None)
    return load_project(source) if source else None


def _as_markdown(paper: Paper) -> str:
    blocks = [f"# {paper.title}"] if paper.title else []
    blocks += ["## Abstract", " ".join(paper.abstract)] if paper.abstract else []
    for section in paper.sections:
        blocks += [f"#{'#' * (section.level or 1)} {section.heading}"] if section.heading else []
        starts = sorted({0, *section.paragraph_starts})
        blocks += [" ".join(section.sentences[a:b]) for a, b in zip(starts, [*starts[1:], None], strict=True)]
    return "\n\n".join(filter(None, blocks)) + "\n"


@contextmanager
def _named_as(path: Path, name: str) -> Iterator[None]:
    """A temporary file's path would mean nothing to the user."""
    try:
        yield
    except UnreadableFile as error:
        raise UnreadableFile(f"{name} {str(error).removeprefix(f'{path}: ')}.") from error
