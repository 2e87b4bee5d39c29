"""The answers to an editor's requests about a place in a draft."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types

from citegist.drafts.parsing import language_of
from citegist.drafts.project import source_text
from citegist.lsp import offers
from citegist.lsp.choices import Choice
from citegist.lsp.outline import Outline
from citegist.lsp.places import KeyPlace, key_at, sentence_end_at
from citegist.lsp.positions import Buffer
from citegist.lsp.session import Session, path_of
from citegist.lsp.wording import hover_text

_IN_MENU = 10
_AS_ACTIONS = 5


@dataclass(frozen=True, slots=True)
class Cursor:
    """A place in the text as it was when the editor asked."""

    session: Session
    uri: str
    path: Path
    buffer: Buffer
    offset: int
    outline: Outline

    @classmethod
    async def at(cls, session: Session, uri: str, position: types.Position) -> "Cursor | None":
        path = path_of(uri)
        if not (path and language_of(path) and (buffer := session.projects.buffers.get(path))):
            return None
        return cls(session, uri, path, buffer, buffer.offset(position), await session.projects.recent(path))

    def key(self) -> KeyPlace | None:
        return key_at(self.buffer.text, self.offset, self.outline.language, self.outline.context)

    def whole_key(self) -> KeyPlace | None:
        """Also from the "@" before it."""
        inside = self.offset + self.buffer.text.startswith("@", self.offset)
        return key_at(self.buffer.text, inside, self.outline.language, self.outline.context)

    def ranked(self, passage: str, typed: str, without: tuple[str, ...], top: int) -> list[Choice]:
        return self.session.libraries.catalogue(self.outline).ranked(self.outline, passage, typed, without, top)

    def find(self, key: str) -> Choice | None:
        return self.session.libraries.catalogue(self.outline).find(key)


async def completion(cursor: Cursor) -> types.CompletionList | None:
    def answer() -> tuple[KeyPlace, list[Choice]] | None:
        place = cursor.key()
        # After "@key", a full stop ends the sentence far more often than it continues the key.
        if place is None or (cursor.outline.language != "latex" and place.typed.endswith(".")):
            return None
        return place, cursor.ranked(place.passage, place.typed, place.others, _IN_MENU)

    if not (found := await cursor.session.in_turn(answer)):
        return None
    place, choices = found
    if not place.typed:
        cursor.session.spawn(cursor.session.libraries.prepare_narrowing(cursor.outline))
    offered = cursor.session.offered.setdefault(cursor.path, {})
    offered.update({choice.key: choice.paper for choice in choices if choice.is_new and choice.paper})
    return offers.completions(cursor.uri, cursor.buffer, cursor.outline, place, choices)


async def hover(cursor: Cursor) -> types.Hover | None:
    def answer() -> types.Hover | None:
        place = cursor.whole_key()
        if not (place and (choice := cursor.find(place.name))):
            return None
        library = cursor.session.libraries.catalogue(cursor.outline).library
        return types.Hover(hover_text(library, choice), cursor.buffer.range(place.start, place.end))

    # A book's summary takes a while, and completion must not queue behind it.
    return await asyncio.to_thread(answer)


async def definition(cursor: Cursor) -> types.Location | None:
    session, place = cursor.session, cursor.whole_key()
    outline = await session.projects.current(cursor.path)
    if not (place and (listed := outline.bibliography.entries.get(place.name))):
        return None
    buffer = session.projects.buffers.get(listed.path) or Buffer(source_text(listed.path), session.encoding)
    return types.Location(session.uri_of(listed.path), buffer.range(listed.start, listed.start))


async def code_actions(cursor: Cursor, is_asked_for: bool) -> list[types.CodeAction]:
    """Citations only when the user asks: some editors want the actions at every move of the cursor."""
    uri, buffer, outline = cursor.uri, cursor.buffer, cursor.outline

    def answer() -> list[types.CodeAction]:
        place = cursor.whole_key()
        missing = cursor.find(place.name) if place else None
        actions = [offers.adding_action(uri, missing)] if missing and missing.is_new else []
        if is_asked_for and (end := sentence_end_at(buffer.text, cursor.offset, outline.language, outline.context)):
            choices = cursor.ranked(end.passage, "", end.cited, _AS_ACTIONS)[:_AS_ACTIONS]
            actions += [offers.citing_action(uri, buffer, outline, end, choice) for choice in choices]
        return actions

    return await cursor.session.in_turn(answer)
