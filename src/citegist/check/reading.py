"""From what the user names to an outline."""

from functools import partial
from pathlib import Path

from citegist.check.bare import citing
from citegist.check.outline import Outline, Place, Sentence, before_final_stop
from citegist.check.sources import outline_of_project
from citegist.drafts.discovery import find_main
from citegist.drafts.parsing import language_of
from citegist.drafts.project import load_project
from citegist.errors import UnreadableFile
from citegist.paper import Paper
from citegist.readers import docx, draft
from citegist.readers.entry import Entry
from citegist.text.markers import CITE_HERE

_NEIGHBOURS = 3


def read_outline(path: Path) -> tuple[Outline, str | None]:
    """A file that another includes is read with its whole project. Its name is then given too."""
    try:
        if not path.exists():
            raise UnreadableFile("does not exist")
        if path.is_dir() or path.suffix.lower() == ".zip":
            with draft.opened_project(path) as (project, root):
                return outline_of_project(project, str if path.is_dir() else partial(_name_in_zip, root)), None
        if language_of(path):
            main = find_main(path) or path
            return outline_of_project(load_project(main), str), None if main == path else str(path)
        if path.suffix.lower() == ".docx":
            paper = next(item.paper for item in docx.read(path) if isinstance(item, Entry))
            return outline_of_paper(paper, str(path)), None
        raise UnreadableFile("is not a LaTeX, Markdown, Quarto, Typst or Word (.docx) draft, or a folder or zip of one")
    except UnreadableFile as error:
        raise UnreadableFile(f"{path}: {error}") from error


def outline_of_paper(paper: Paper, file: str) -> Outline:
    linked = {(citation.section, citation.sentence) for citation in paper.citations}
    return Outline(
        title=paper.title,
        abstract=" ".join(paper.abstract) or None,
        sections=list(paper.sections),
        sentences=[
            Sentence(
                text,
                Place(file, None, section.heading or None),
                citing(text, (number, at) in linked),
                partial(_passage, section.sentences, at),
            )
            for number, section in enumerate(paper.sections)
            for at, text in enumerate(section.sentences)
        ],
        references=list(paper.references),
    )


def _passage(sentences: tuple[str, ...], at: int) -> str:
    own, stop = sentences[at], before_final_stop(sentences[at])
    before, after = sentences[max(0, at - _NEIGHBOURS) : at], sentences[at + 1 : at + 1 + _NEIGHBOURS]
    return " ".join([*before, f"{own[:stop]} {CITE_HERE}{own[stop:]}", *after])


def _name_in_zip(root: Path, path: Path) -> str:
    return path.relative_to(root).as_posix()
