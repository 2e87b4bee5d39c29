"""The files that the editor has open, and the latest outline of each one's project."""

import asyncio
from dataclasses import replace
from pathlib import Path

from citegist.drafts.parsing import language_of
from citegist.lsp.background import Background
from citegist.lsp.outline import Outline, has_changed, outline_of
from citegist.lsp.positions import Buffer


class Projects:
    def __init__(self, reader: Background) -> None:
        self.buffers: dict[Path, Buffer] = {}
        self._outlines: dict[Path, Outline] = {}
        # Files edited since their outline was made.
        self._edited: set[Path] = set()
        self._background = reader
        self._reading: dict[Path, asyncio.Task[Outline]] = {}

    def put(self, path: Path, buffer: Buffer | None) -> None:
        """With no buffer, the file is closed."""
        if buffer:
            self.buffers[path] = buffer
        else:
            self.buffers.pop(path, None)
            self._outlines.pop(path, None)
        self._edited.update(
            each for each, known in self._outlines.items() if path in known.sources or path in known.bibliographies
        )

    @property
    def drafts(self) -> list[Path]:
        return [path for path in self.buffers if language_of(path)]

    def is_stale(self, path: Path) -> bool:
        known = self._outlines.get(path)
        return not known or path in self._edited or has_changed(known.sources | known.bibliographies)

    async def recent(self, path: Path) -> Outline:
        """It may lag behind the typing, but not behind a saved bibliography, which decides the keys."""
        known = self._outlines.get(path)
        if known and not (known.cited or known.bibliographies):
            # The first citation makes a .bib beside the draft count, and that is being typed just now.
            return await self.current(path)
        return known if known and not has_changed(known.bibliographies) else await self._joined(path)

    async def current(self, path: Path) -> Outline:
        if path in self._reading:
            await self._joined(path)
        return await self._joined(path) if self.is_stale(path) else self._outlines[path]

    def forget(self, path: Path) -> None:
        """For a change that no stamp shows, such as a new file."""
        self._outlines.pop(path, None)

    def close(self) -> None:
        self._background.stop()

    async def _joined(self, path: Path) -> Outline:
        if path not in self._reading:
            self._reading[path] = asyncio.create_task(self._read(path))
        # A cancelled request must not take the reading with it.
        return await asyncio.shield(self._reading[path])

    async def _read(self, path: Path) -> Outline:
        known, buffers = self._outlines.get(path), dict(self.buffers)
        unsaved = {each: buffer.text for each, buffer in buffers.items()}
        try:
            outline = await self._background.run(outline_of, path, unsaved, known.edition if known else None)
        finally:
            del self._reading[path]
        if known and known.edition == outline.edition:
            outline = replace(outline, bibliography=replace(outline.bibliography, entries=known.bibliography.entries))
        files = outline.sources | outline.bibliographies
        is_behind = any(buffers.get(each) is not self.buffers.get(each) for each in files)
        for each in self.buffers.keys() & outline.sources.keys():
            self._outlines[each] = outline
            (self._edited.add if is_behind else self._edited.discard)(each)
        return outline
