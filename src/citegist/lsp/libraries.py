"""The library that serves a draft: the user's, or while that is empty a private one made of the draft's .bib."""

import asyncio
import hashlib
import os
import shutil
import threading
import time
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from citegist.lsp.background import Background
from citegist.lsp.choices import Catalogue
from citegist.lsp.outline import Outline
from citegist.lsp.shelf import Shelf

if TYPE_CHECKING:
    from citegist.library import Library

_IMPORT_SECONDS = 6 * 3600
# Looking for new papers takes at most one part in so many of the time.
_SYNC_SHARE = 20
# A private library is made again from its .bib, so one that has not been used for this long can go.
_KEPT_SECONDS = 60 * 24 * 3600
_ADDABLE = (".bib", ".bibtex", ".biblatex", ".json")


class Libraries:
    """`warm_up` and `catalogue` are slow at first, and are for threads; the rest is for the event loop."""

    def __init__(self, folder: Path | None, sync_every: float) -> None:
        self._folder = folder
        self._sync_every = sync_every
        self._next_sync = time.monotonic() + min(sync_every, 5)
        self._background = Background(_IMPORT_SECONDS)
        self._shelves: dict[Path, Shelf] = {}
        self._catalogues: dict[Path, Catalogue] = {}
        self._filled: dict[Path, int] = {}
        self._lock = threading.Lock()

    def warm_up(self) -> None:
        """Load the index and the models while the draft is being read."""
        self._own().suggest("One sentence. And another [CITE].", top=1)

    async def prepare_narrowing(self, outline: Outline) -> None:
        """List the library's words while the author reads a menu that needed none."""
        await asyncio.to_thread(lambda: self.catalogue(outline).shelf.words)

    def catalogue(self, outline: Outline) -> Catalogue:
        own = self._own()
        with self._lock:
            shelf = self._shelf(own)
            shelf = self._shelf(_opened(_private_folder(outline))) if shelf.is_empty else shelf
            known = self._catalogues.get(outline.main)
            if not known or known.shelf is not shelf or known.edition != outline.edition:
                known = self._catalogues[outline.main] = Catalogue(shelf, outline)
            return known

    async def keep_up(self, outline: Outline) -> None:
        """Fill the private library, or pick up what is new in Zotero and in folders if it is time to look."""
        own = await asyncio.to_thread(self._own)
        if not len(own) and self._filled.get(outline.main) != (stamp := hash(tuple(outline.bibliographies.items()))):
            self._filled[outline.main] = stamp
            if files := _addable(outline):
                await self._background.run(_add, _private_folder(outline), files)
        if self._sync_every and own.revision and time.monotonic() >= self._next_sync:
            self._next_sync = time.monotonic() + self._sync_every
            idle_seconds = await self._background.run(_sync, own.folder)
            self._next_sync = time.monotonic() + max(self._sync_every, _SYNC_SHARE * idle_seconds)

    def close(self) -> None:
        self._background.stop()

    def _shelf(self, library: "Library") -> Shelf:
        known = self._shelves.get(library.folder)
        if not known or known.revision != library.revision:
            known = self._shelves[library.folder] = Shelf(library)
        return known

    def _own(self) -> "Library":
        with self._lock:
            return _opened(self._folder)


@cache
def _opened(folder: Path | None) -> "Library":
    # Imported late, so that the editor gets its first answer sooner.
    from citegist.library import Library

    return Library(folder)


def _addable(outline: Outline) -> list[Path]:
    return [path for path in outline.bibliography.paths if path.suffix.lower() in _ADDABLE]


def _private_folder(outline: Outline) -> Path:
    name = hashlib.sha256(b"\0".join(map(bytes, _addable(outline)))).hexdigest()[:16]
    return platformdirs.user_cache_path("citegist", appauthor=False) / "drafts" / name


def _add(folder: Path, files: list[Path]) -> None:
    _opened(folder).add(*files)
    folder.mkdir(parents=True, exist_ok=True)
    os.utime(folder)
    for other in folder.parent.iterdir():
        if time.time() - other.stat().st_mtime > _KEPT_SECONDS:
            shutil.rmtree(other, ignore_errors=True)


def _sync(folder: Path) -> float:
    """The seconds that it took to find nothing new."""
    library = _opened(folder)
    start, revision = time.monotonic(), library.revision
    library.sync()
    return time.monotonic() - start if library.revision == revision else 0
