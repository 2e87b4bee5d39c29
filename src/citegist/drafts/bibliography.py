"""The entries that a project's keys can point at, from its bibliographies and from its own text."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

import yaml

from citegist.drafts.identifiers import identified_work
from citegist.drafts.markdown import metadata
from citegist.drafts.model import Context, DefinedKey
from citegist.drafts.parsing import parse
from citegist.drafts.project import NOTHING_UNSAVED, Project, Unsaved, absolute, exists
from citegist.errors import UnreadableFile
from citegist.paper import Reference
from citegist.readers.textfile import read_text

_ENTRY_START = re.compile(r"@\s*\w+\s*[{(]\s*([^\s,]+)")
SUFFIXES = (".bib", ".bibtex", ".biblatex", ".bbl", ".json", ".yaml", ".yml")


class Listed(NamedTuple):
    """An entry, where it starts, and the PDFs that it names."""

    reference: Reference
    path: Path
    start: int
    attachments: tuple[str, ...] = ()


@dataclass(slots=True)
class Bibliography:
    entries: dict[str, Listed] = field(default_factory=dict)
    # The files that were read, in the order named.
    paths: list[Path] = field(default_factory=list)
    # Files that are named but cannot be read, each with the cause. Their keys are unknown through no fault of the text.
    unread: dict[str, str] = field(default_factory=dict)

    def find(self, key: str) -> Reference | None:
        return self.entries[key].reference if key in self.entries else identified_work(key)

    def free_key(self, wanted: str, reserved: Container[str] = ()) -> str:
        """`lee2020-2` and so on if `lee2020` is another work's key. BibTeX takes no notice of case."""
        taken = {key.lower() for key in self.entries}
        others = (key for number in count(2) if (key := f"{wanted}-{number}") not in reserved)
        return next(key for key in chain([wanted], others) if key.lower() not in taken)


def bibliography_paths(project: Project) -> tuple[list[Path], list[str]]:
    """The files that exist, and the names of those that do not. A draft that names none has those beside it."""
    folder = project.main.parent
    named = [(file.path.parent, name) for file in project.files.values() for name in file.draft.bibliographies]
    paths, missing = [], []
    for parent, name in [*named, *((folder, name) for name in project.settings.draft.bibliographies)]:
        name = name.replace("\\jobname", project.main.stem)
        name += ".bib" if project.language == "latex" and not name.lower().endswith(SUFFIXES) else ""
        # Typst counts "/" from the project's folder. A file sent from another machine is often put beside the draft.
        places = [folder / name, parent / name, folder / name.lstrip("/"), folder / re.split(r"[\\/]", name)[-1]]
        places += [Path.home() / name[2:]] if name.startswith("~/") else []
        found = next(filter(exists, places if project.language == "latex" else [parent / name, *places]), None)
        paths += [absolute(found)] if found else []
        missing += [] if found else [name]
    if project.language == "latex":
        own = project.main.with_suffix(".bbl")
        paths += [own] if exists(own) else sorted(folder.glob("*.bbl")) if missing else []
    if not paths and not any(draft.defined for draft in project.drafts) and any(project.cites()):
        paths = sorted(folder.glob("*.bib"))
    return list(dict.fromkeys(paths)), missing


def gather_bibliography(project: Project, unsaved: Unsaved = NOTHING_UNSAVED) -> Bibliography:
    """Of entries with one key the first counts, and a .bib comes before what was printed from it."""
    paths, missing = bibliography_paths(project)
    bibliography = Bibliography(unread=dict.fromkeys(missing, "is missing"))
    unsaved = {absolute(path): text for path, text in unsaved.items()}
    for path in paths:
        try:
            text = unsaved[path] if path in unsaved else read_text(path)
            for key, listed in _entries(path, text, project.context):
                bibliography.entries.setdefault(key, listed)
            bibliography.paths.append(path)
        except UnreadableFile as error:
            bibliography.unread[path.name] = str(error)
    for file in project.files.values():
        for key, start, reference in file.draft.defined:
            bibliography.entries.setdefault(key, Listed(reference, file.path, start))
    return bibliography


def _entries(path: Path, text: str, context: Context) -> Iterator[tuple[str, Listed]]:
    match path.suffix.lower():
        case ".bbl":
            defined = parse(text, "latex", context).defined
        case ".json" | ".yaml" | ".yml":
            defined = _yaml_entries(text)
        case ".bib" | ".bibtex" | ".biblatex":
            yield from _bibtex_entries(path, text)
            return
        case _:
            raise UnreadableFile("is not BibTeX, CSL JSON or YAML")
    yield from ((key, Listed(reference, path, start)) for key, start, reference in defined)


@lru_cache(maxsize=4)
def _bibtex_entries(path: Path, text: str) -> list[tuple[str, Listed]]:
    """Cached, because many drafts name one large file and an editor asks again after every change."""
    from citegist.readers import bibtex
    from citegist.readers.entry import Entry

    starts = {found[1]: found.start() for found in reversed(list(_ENTRY_START.finditer(text)))}
    entries = []
    for entry in bibtex.parse(text, abstracts=False):
        if isinstance(entry, Entry):
            paper = entry.paper
            reference = Reference(key=paper.id, **paper.work_fields())
            if paper.original and paper.original.fields.get("author", "").endswith("and others"):
                printed = (f"{'; '.join(paper.authors)} et al", paper.year, paper.title, paper.venue)
                reference = replace(reference, text=". ".join(str(part) for part in printed if part) + ".")
            listed = Listed(reference, path, starts.pop(paper.id, 0), entry.attachments)
            entries += [(key, listed) for key in (paper.id, *paper.aliases)]
    # The key of an entry that is beyond repair is still no unknown key.
    return entries + [(key, Listed(Reference(key=key), path, start)) for key, start in starts.items()]


def _yaml_entries(text: str) -> list[DefinedKey]:
    try:
        top = yaml.compose(text.replace("\t", " "), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise UnreadableFile("is not valid JSON or YAML") from error
    top = metadata.child(top, "references", "items") or top
    if isinstance(top, yaml.MappingNode):
        works = [(key, metadata.listed_work(item, metadata.scalar(key))) for key, item in top.value]
    else:
        works = [(item, metadata.listed_work(item)) for item in metadata.items(top)]
    return [DefinedKey(work.key, node.start_mark.index, work) for node, work in works if work and work.key]
