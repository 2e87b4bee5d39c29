"""A main file with everything that it includes."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from types import MappingProxyType

from citegist.drafts.markdown.settings import Settings, read_settings
from citegist.drafts.model import Block, Cite, Context, Draft, Include, Language, Macro, Role
from citegist.drafts.parsing import language_of, parse
from citegist.errors import NotAPaper, UnreadableFile
from citegist.readers.textfile import read_text

MAX_FILES = 2000
MAX_INCLUDE_DEPTH = 20
MAX_FILE_BYTES = 20_000_000

# An editor's text for files that it has not saved, by absolute path.
Unsaved = Mapping[Path, str]
NOTHING_UNSAVED: Unsaved = MappingProxyType({})


@dataclass(slots=True)
class File:
    path: Path
    text: str
    draft: Draft
    # The file that each include led to. One that is missing, repeated or outside the project has no entry.
    included: dict[Include, "File"] = field(default_factory=dict)


@dataclass(slots=True)
class Project:
    """`files` has the main file first. `context` lets one of them, or one paragraph, be parsed again by itself."""

    main: Path
    language: Language
    files: dict[Path, File]
    context: Context
    settings: Settings
    # Includes that were not followed: the file that names each, and the cause.
    skipped: list[tuple[Path, Include, str]]

    @property
    def drafts(self) -> list[Draft]:
        return [*(file.draft for file in self.files.values()), self.settings.draft]

    @property
    def front_drafts(self) -> list[Draft]:
        """Those that may give the work's title and authors. A Markdown chapter's header gives only its own."""
        return [self.settings.draft, self.drafts[0]] if self.language == "markdown" else self.drafts

    def cites(self) -> Iterator[tuple[File, Cite]]:
        return ((file, cite) for file in self.files.values() for cite in file.draft.cites)

    def blocks(self) -> Iterator[tuple[File, Block, Role]]:
        """Every block in reading order, with the role of the place where its file is included."""
        for path in (self.main, *self.settings.chapters):
            if path in self.files:
                yield from _blocks(self.files[path], "body")


def _blocks(file: File, role: Role) -> Iterator[tuple[File, Block, Role]]:
    for block in file.draft.blocks:
        if not isinstance(block, Include):
            yield file, block, role
        elif block in file.included and not block.definitions_only:
            yield from _blocks(file.included[block], block.role if role == "body" else role)


def absolute(path: Path) -> Path:
    """Without "..", and with links left as they are, so that it matches the path that an editor gives."""
    return Path(os.path.normpath(path.absolute()))


def source_text(path: Path, unsaved: Unsaved = NOTHING_UNSAVED) -> str:
    if path in unsaved:
        return unsaved[path]
    if exists(path) and path.stat().st_size > MAX_FILE_BYTES:
        raise UnreadableFile(f"is larger than {MAX_FILE_BYTES // 1_000_000} MB, the limit for a draft's source")
    return read_text(path)


def exists(path: Path) -> bool:
    # Unlike Path.is_file, this is false for a name that the system refuses.
    return os.path.isfile(path)  # noqa: PTH113


def load_project(main: Path, unsaved: Unsaved = NOTHING_UNSAVED, root: Path | None = None) -> Project:
    """Includes are followed within `root`, which is the main file's folder unless given."""
    main = absolute(main)
    language = language_of(main)
    if language is None:
        raise NotAPaper("is not a LaTeX, Markdown or Typst file")
    unsaved = {absolute(path): text for path, text in unsaved.items()}
    settings = read_settings(main) if language == "markdown" else Settings()
    loader = _Loader(main, language, unsaved, (root or main.parent).resolve())
    loader.load(main, 0)
    for chapter in settings.chapters:
        if chapter not in loader.files and loader.is_inside(chapter):
            loader.load(chapter, 0)
    return Project(main, language, loader.files, loader.settle(), settings, loader.skipped)


@lru_cache(maxsize=128)
def _parsed(
    text: str, language: Language, macros: tuple[tuple[str, Macro], ...], labels: frozenset[str] = frozenset()
) -> Draft:
    """Cached, because an editor loads the project again after each change to one of its files."""
    return parse(text, language, Context(dict(macros), labels))


class _Loader:
    def __init__(self, main: Path, language: Language, unsaved: Unsaved, root: Path) -> None:
        self._folder = main.parent
        self._language = language
        self._unsaved = unsaved
        self._root = root
        self._macros: dict[str, Macro] = {}
        self.files: dict[Path, File] = {}
        self.skipped: list[tuple[Path, Include, str]] = []

    def load(self, path: Path, depth: int, definitions_only: bool = False) -> File:
        text = source_text(path, self._unsaved)
        file = self.files[path] = File(path, text, _parsed(text, self._language, tuple(self._macros.items())))
        if definitions_only:
            # A package's own code is no part of the text, but a Typst template may name the bibliography.
            named = file.draft.bibliographies if self._language == "typst" else []
            packages: list[Block] = [include for include in file.draft.includes if include.definitions_only]
            file.draft = Draft(macros=file.draft.macros, bibliographies=named, blocks=packages)
        self._macros.update(file.draft.macros)
        self._follow(file, depth)
        return file

    def settle(self) -> Context:
        """Parse again the files that use a macro or a label which a later file turned out to define."""
        labels = frozenset(label.name for file in self.files.values() for label in file.draft.labels)
        context = Context(self._macros, labels)
        known = self._macros.keys() | (labels if self._language == "typst" else set())
        for file in list(self.files.values()):
            if (file.draft.unresolved & known) - file.draft.macros.keys():
                file.draft = _parsed(file.text, self._language, tuple(self._macros.items()), labels)
                self.skipped = [skipped for skipped in self.skipped if skipped[0] != file.path]
                self._follow(file, 1)
        return context

    def is_inside(self, path: Path) -> bool:
        return (path in self._unsaved or exists(path)) and path.resolve().is_relative_to(self._root)

    def _follow(self, file: File, depth: int) -> None:
        for include in file.draft.includes:
            cause = None if include in file.included else self._include(file, include, depth)
            if cause and not include.definitions_only:
                self.skipped.append((file.path, include, cause))

    def _include(self, file: File, include: Include, depth: int) -> str | None:
        found = [path for path in self._candidates(file.path, include.target) if path in self._unsaved or exists(path)]
        if not found:
            return "is missing"
        if not self.is_inside(found[0]):
            return "is outside the project"
        if found[0] in self.files:
            return "is included already"
        if depth >= MAX_INCLUDE_DEPTH or len(self.files) >= MAX_FILES:
            return f"is past the limit of {MAX_FILES} files, nested {MAX_INCLUDE_DEPTH} deep"
        try:
            file.included[include] = self.load(found[0], depth + 1, include.definitions_only)
        except UnreadableFile as error:
            return str(error)
        return None

    def _candidates(self, parent: Path, target: str) -> list[Path]:
        if self._language != "latex" and target.startswith("/"):
            return [absolute(self._folder / target[1:])]
        # TeX looks beside the main file; the import and subfiles packages, and the other languages, beside the parent.
        folders = (self._folder, parent.parent) if self._language == "latex" else (parent.parent, self._folder)
        names = (f"{target}.tex", target) if self._language == "latex" else (target,)
        return [absolute(folder / name) for folder in folders for name in names]
