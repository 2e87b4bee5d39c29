"""What requests need to know of a whole project. Another process works it out, so that a thesis never slows typing."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from citegist.drafts.bibliography import Bibliography, gather_bibliography
from citegist.drafts.discovery import find_main
from citegist.drafts.model import Context, Key, Language
from citegist.drafts.passages import Front, cited_keys, front_of, unknown_keys
from citegist.drafts.project import Project, Unsaved, load_project

_CITE_COMMAND = re.compile(r"\\(cite|citep|parencite|autocite|footcite|supercite)\b")

Stamps = dict[Path, tuple[int, int] | None]


@dataclass(frozen=True, slots=True)
class Outline:
    """`unknown` has each file that has unknown keys, with the text in which their offsets count."""

    main: Path
    language: Language
    context: Context
    front: Front
    cited: tuple[str, ...]
    cite_command: str
    unknown: dict[Path, tuple[str, list[Key]]]
    bibliography: Bibliography
    # False if the files that were read are only those that lie beside the draft.
    has_named_files: bool
    # Changes when the entries do.
    edition: int
    sources: Stamps
    bibliographies: Stamps


def outline_of(path: Path, unsaved: Unsaved, known_edition: int | None) -> Outline:
    """The entries are left out if the caller has this edition already: they can be thousands."""
    project = load_project(find_main(path, unsaved) or path, unsaved)
    if path not in project.files:
        project = load_project(path, unsaved)
    bibliography = gather_bibliography(project, unsaved)
    unknown: dict[Path, tuple[str, list[Key]]] = {}
    for file, key in unknown_keys(project, bibliography):
        unknown.setdefault(file.path, (file.text, []))[1].append(key)
    named = {name for draft in project.drafts for name in draft.bibliographies}
    edition = hash(tuple(bibliography.entries.items()))
    if edition == known_edition:
        bibliography.entries = {}
    return Outline(
        main=project.main,
        language=project.language,
        context=project.context,
        front=front_of(project),
        cited=tuple(cited_keys(project)),
        cite_command=_usual_command(project),
        unknown=unknown,
        bibliography=bibliography,
        has_named_files=len(named) > len(bibliography.unread),
        edition=edition,
        sources={path: _stamp(path) for path in project.files},
        bibliographies={path: _stamp(path) for path in bibliography.paths},
    )


def has_changed(stamps: Stamps) -> bool:
    return any(_stamp(path) != stamp for path, stamp in stamps.items())


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _usual_command(project: Project) -> str:
    used = Counter(found[1] for file, cite in project.cites() if (found := _CITE_COMMAND.match(file.text, cite.start)))
    return used.most_common(1)[0][0] if used else "cite"
