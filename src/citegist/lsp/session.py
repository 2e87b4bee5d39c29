"""One editor's session: its open files, and the work that goes on between its requests."""

import asyncio
import gc
import logging
import re
import time
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types
from pygls import uris
from pygls.lsp.server import LanguageServer

from citegist.drafts.project import absolute
from citegist.errors import CitegistError
from citegist.lsp.appending import addition, append_entry, target_of
from citegist.lsp.background import Background
from citegist.lsp.libraries import Libraries
from citegist.lsp.outline import Outline
from citegist.lsp.positions import Buffer
from citegist.lsp.projects import Projects

T = TypeVar("T")

_PAUSE_SECONDS = 0.3
# An editor that is left open overnight stops looking for new papers.
_IDLE_SECONDS = 1800
_RUNS_COMMANDS = re.compile(r"neovim|code|codium|cursor|positron", re.I)

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Settings:
    library: Path | None
    append_to: str | None
    sync_every: float


def path_of(uri: str) -> Path | None:
    name = uris.to_fs_path(uri)
    return absolute(Path(name)) if name else None


class Session:
    def __init__(self, server: LanguageServer, settings: Settings, reader: Background) -> None:
        self.projects = Projects(reader)
        self.libraries = Libraries(settings.library, settings.sync_every)
        self.encoding = "utf-16"
        # The paper behind each key that was offered and has no entry, by draft file.
        self.offered: dict[Path, dict[str, str]] = {}
        self._server = server
        self._append_to = settings.append_to
        self._runs_commands = False
        self._uris: dict[Path, str] = {}
        self._published: dict[Path, list[types.Diagnostic]] = {}
        self._told: set[str] = set()
        self._last_change = 0.0
        self._tasks: set[asyncio.Task[None]] = set()
        self._keeping_up: asyncio.Task[None] | None = None
        self._adding = asyncio.Lock()
        # One thread, so that a request that is cancelled while it waits costs nothing.
        self._thread = ThreadPoolExecutor(1)

    def start(self, client: str, encoding: str) -> None:
        self.encoding = encoding
        self._runs_commands = bool(_RUNS_COMMANDS.search(client))
        self.spawn(self._warm_up())
        self.spawn(self._watch())

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self.projects.close()
        self.libraries.close()

    def open(self, uri: str, text: str) -> None:
        if path := path_of(uri):
            self._uris[path] = uri
            self._last_change = time.monotonic()
            self.projects.put(path, Buffer(text, self.encoding))
            self.spawn(self._review())

    def change(self, uri: str, change: types.TextDocumentContentChangeEvent) -> None:
        path = path_of(uri)
        if path is None or path not in self.projects.buffers:
            return
        self._last_change = time.monotonic()
        self.projects.put(path, self.projects.buffers[path].changed(change))
        # Eglot and Helix run no command for a completion, so an offered key that arrives whole counts as accepted.
        # Neovim does, and writes each key into the text while the user only looks through the menu.
        if not self._runs_commands and (paper := self.offered.get(path, {}).get(change.text)):
            self.spawn(self.add_entry(path, change.text, paper))

    async def save(self, path: Path) -> None:
        """However an offered key came into the draft, by now it is meant to stay."""
        if offered := self.offered.pop(path, None):
            outline = await self.projects.current(path)
            for key in outline.cited:
                if key in offered and not outline.bibliography.find(key):
                    await self.add_entry(path, key, offered[key])

    async def add_entry(self, path: Path, key: str, paper: str) -> None:
        async with self._adding:
            outline = await self.projects.recent(path)
            if key in outline.bibliography.entries:
                return
            entry = await self.in_turn(lambda: self.libraries.catalogue(outline).library.entry(paper, key=key))
            target, is_named = target_of(outline, self._append_to, key)
            # The editor would write its own text over whatever is added to the file.
            if buffer := self.projects.buffers.get(target):
                edit = types.TextEdit(
                    buffer.range(len(buffer.text), len(buffer.text)), addition(buffer.text, key, entry)
                )
                change = types.ApplyWorkspaceEditParams(types.WorkspaceEdit({self.uri_of(target): [edit]}))
                if not (await self._server.workspace_apply_edit_async(change)).applied:
                    raise CitegistError(f"The editor did not let {key} be added to {target.name}.")
            else:
                append_entry(target, key, entry)
            self.projects.forget(path)
            if not is_named:
                self._tell(f"New entries go to {target.name}. Name it among the draft's bibliographies.")

    async def in_turn(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(work))

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        async def reporting() -> None:
            with self.explained():
                await work

        task = asyncio.create_task(reporting())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    @contextmanager
    def explained(self, once: bool = True) -> Iterator[None]:
        """A fault that the user can mend is told, and by default only once, since it comes again at every key."""
        try:
            yield
        except (CitegistError, OSError) as error:
            if not once:
                self._told.discard(str(error))
            self._tell(str(error))

    def uri_of(self, path: Path) -> str:
        """As the editor spells it, since editors differ in how they write drive letters and odd characters."""
        return self._uris.get(path) or path.as_uri()

    def _tell(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self._server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, f"citegist: {message}"))

    async def _warm_up(self) -> None:
        try:
            await self.in_turn(self.libraries.warm_up)
        finally:
            # What exists by now stays for good, and looking through it again would pause a completion.
            gc.freeze()
            gc.enable()

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_PAUSE_SECONDS)
            if _PAUSE_SECONDS <= time.monotonic() - self._last_change < _IDLE_SECONDS:
                try:
                    await self._review()
                except Exception:
                    log.exception("Could not read the draft")
                    # Not again until the text changes.
                    self._last_change = -_IDLE_SECONDS

    async def _review(self) -> None:
        outlines: dict[Path, Outline] = {}
        for path in self.projects.drafts:
            with self.explained():
                outline = await self.projects.current(path)
                outlines[outline.main] = outline
        if not self._keeping_up or self._keeping_up.done():
            self._keeping_up = self.spawn(self._keep_up(list(outlines.values())))
        self._publish(list(outlines.values()))

    async def _keep_up(self, outlines: list[Outline]) -> None:
        for outline in outlines:
            await self.libraries.keep_up(outline)

    def _publish(self, outlines: list[Outline]) -> None:
        found: dict[Path, list[types.Diagnostic]] = {}
        for path, (text, keys) in (item for outline in outlines for item in outline.unknown.items()):
            buffer = self.projects.buffers.get(path) or Buffer(text, self.encoding)
            if buffer.text != text:
                # The author has typed on, and these places are no longer right.
                return
            found[path] = [
                types.Diagnostic(
                    buffer.range(key.start, key.end),
                    f"{key.name} is not in the bibliography.",
                    types.DiagnosticSeverity.Warning,
                    code="unknown-key",
                    source="citegist",
                )
                for key in keys
            ]
        for path in {*found, *self._published, *self.projects.drafts}:
            if (diagnostics := found.get(path, [])) != self._published.get(path):
                self._published[path] = diagnostics
                self._server.text_document_publish_diagnostics(
                    types.PublishDiagnosticsParams(self.uri_of(path), diagnostics)
                )
