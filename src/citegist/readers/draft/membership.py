"""Which files in a folder are papers of their own, and which belong to another."""

import re
from pathlib import Path

from citegist.drafts.bibliography import bibliography_paths
from citegist.drafts.discovery import document_class, find_main, is_housekeeping, is_supplement
from citegist.drafts.markdown.settings import read_settings
from citegist.drafts.parsing import language_of, parse
from citegist.drafts.project import Project, absolute, exists, load_project, source_text
from citegist.errors import UnreadableFile
from citegist.readers.manuscript import typed_heading_level

NOT_PAPER_CLASSES = frozenset({"standalone", "subfiles", "beamer", "letter", "scrlttr2", "moderncv", "minimal"})
_OUTPUTS = (".pdf", ".docx", ".bbl")


def is_main(path: Path) -> bool:
    """Whether the file is a paper of its own. One that cannot be read counts, so that reading it names the cause."""
    path = absolute(path)
    if language_of(path) is None or is_housekeeping(path):
        return False
    try:
        return (
            _looks_like_paper(path)
            and find_main(path) == path
            and not (is_supplement(path) and any(not is_supplement(other) for other in _papers_beside(path)))
        )
    except UnreadableFile:
        return True


def parts(path: Path) -> tuple[Path, ...]:
    """The other files of the project whose main file this is, as absolute paths."""
    main = absolute(path)
    try:
        found = _files_of(load_project(main))
        if not is_supplement(main):
            for other in filter(is_supplement, sorted(main.parent.iterdir())):
                found += _files_of(load_project(other)) if language_of(other) and exists(other) else [other]
    except (UnreadableFile, OSError):
        return ()
    return tuple(each for each in dict.fromkeys(found) if each != main and exists(each))


def _files_of(project: Project) -> list[Path]:
    folder = project.main.parent
    found = [*project.files, *project.settings.paths, *bibliography_paths(project)[0]]
    found += [project.main.with_suffix(suffix) for suffix in _OUTPUTS]
    found += [folder / output / f"{project.main.stem}.pdf" for output in ("build", "out", "output", "_manuscript")]
    # \graphicspath may name any folder, so figures are found by name.
    figures = {re.sub(r"\.pdf$", "", Path(image).name) for draft in project.drafts for image in draft.images}
    for pattern in ("*.pdf", "*/*.pdf", "*/*/*.pdf") if figures else ():
        found += [pdf for pdf in sorted(folder.glob(pattern)) if pdf.stem.removesuffix("-eps-converted-to") in figures]
    return found


def _papers_beside(path: Path) -> list[Path]:
    others = (other for other in path.parent.iterdir() if other != path and language_of(other) and exists(other))
    return [other for other in others if not is_housekeeping(other) and _looks_like_paper(other)]


def _looks_like_paper(path: Path) -> bool:
    language, text = language_of(path), source_text(path)
    if language is None or language == "latex":
        named = document_class(text)
        return named is not None and named not in NOT_PAPER_CLASSES
    if language == "markdown" and read_settings(path).main:
        return True
    draft = parse(text, language)
    usual = sum(bool(typed_heading_level(each.text.lstrip("0123456789. "))) for each in draft.headings)
    has_sources = bool(draft.bibliographies or any(not cite.is_narrative for cite in draft.cites))
    has_text = any(each.role == "body" for each in draft.paragraphs) or any(
        not include.definitions_only for include in draft.includes
    )
    has_title_page = bool(draft.title and (draft.abstract or (draft.authors and draft.headings)))
    return has_text and (has_sources or has_title_page or usual >= 2)
