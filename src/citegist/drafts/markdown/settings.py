"""What a Quarto, bookdown or Manubot project says of its Markdown files, from outside them."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from citegist.drafts.markdown import metadata
from citegist.drafts.model import Draft
from citegist.errors import UnreadableFile
from citegist.readers.textfile import read_text

_QUARTO = ("_quarto.yml", "_quarto.yaml")
_MANUBOT_CHAPTER = re.compile(r"\d\d\.[\w.-]+\.md")
_FOLDERS_UP = 3


@dataclass(slots=True)
class Settings:
    """`draft` holds the title, authors and bibliographies. `chapters` is empty unless several files make one text."""

    paths: list[Path] = field(default_factory=list)
    draft: Draft = field(default_factory=Draft)
    chapters: list[Path] = field(default_factory=list)
    # The first chapter, which stands for the whole.
    main: Path | None = None


def read_settings(path: Path) -> Settings:
    folder = path.parent
    quarto = next((up / name for up in path.parents[:_FOLDERS_UP] for name in _QUARTO if (up / name).is_file()), None)
    if quarto:
        fields = _fields(quarto)
        listed = metadata.child(fields.get("book"), "chapters"), metadata.child(fields.get("book"), "appendices")
        chapters = [quarto.parent / name for node in listed for name in _file_names(node, 0)]
        for name in ("title", "author", "date") if path in chapters else ():
            if node := metadata.child(fields.get("book"), name):
                fields[name] = node
        return _settings(path, quarto, fields, chapters)
    if (bookdown := folder / "_bookdown.yml").is_file():
        chapters = [folder / name for name in _file_names(_fields(bookdown).get("rmd_files"), 0)]
        everything = sorted(folder.glob("[!_]*.[Rr]md"), key=lambda each: (each.stem != "index", each.name))
        return _settings(path, bookdown, {}, chapters or everything)
    if _MANUBOT_CHAPTER.fullmatch(path.name):
        chapters = sorted(each for each in folder.glob("*.md") if _MANUBOT_CHAPTER.fullmatch(each.name))
        if (folder / "metadata.yaml").is_file() or any(re.search("front-matter|abstract", c.name) for c in chapters):
            settings = _settings(path, folder / "metadata.yaml", _fields(folder / "metadata.yaml"), chapters)
            settings.draft.bibliographies += map(str, sorted(folder.glob("manual-references*.*")))
            return settings
    return Settings()


def _settings(path: Path, source: Path, fields: dict[str, yaml.Node], chapters: list[Path]) -> Settings:
    draft = Draft()
    metadata.describe(draft, fields)
    draft.bibliographies = [str(source.parent / name) for name in draft.bibliographies]
    paths = [source] if source.is_file() else []
    if path not in chapters:
        return Settings(paths, draft)
    draft.title = metadata.scalar(fields.get("title")) or None
    return Settings(paths, draft, [chapter for chapter in dict.fromkeys(chapters) if chapter != path], chapters[0])


def _fields(path: Path) -> dict[str, yaml.Node]:
    try:
        return {name: node for name, (node, _) in metadata.read_fields(read_text(path)).items()}
    except UnreadableFile:
        return {}


def _file_names(node: yaml.Node | None, depth: int) -> list[str]:
    """A list of chapters, some of them grouped in parts."""
    names = []
    for item in metadata.items(node) if depth < 2 else ():
        name = metadata.scalar(metadata.child(item, "href", "file", "part") or item)
        names += [name] if name.lower().endswith("md") else []
        names += _file_names(metadata.child(item, "chapters"), depth + 1)
    return names
