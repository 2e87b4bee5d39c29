"""The protocol's messages, each handed to the session or to its answer."""

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable, Generator
from contextlib import closing, redirect_stdout
from importlib.metadata import version
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from citegist.lsp import answers
from citegist.lsp.answers import Cursor
from citegist.lsp.background import Background
from citegist.lsp.offers import ADD_ENTRY
from citegist.lsp.session import Session, Settings, path_of

T = TypeVar("T")

_ACTION_KINDS = [types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorRewrite]


class _Protocol(LanguageServerProtocol):
    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> Generator[Any, Any, None]:
        """Only the session applies changes: pygls counts lines differently, and alters positions to fit its count."""
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None


def serve(settings: Settings, reader: Background) -> None:
    # Editors cancel requests that are answered already, and pygls warns of each.
    logging.getLogger("pygls").setLevel(logging.ERROR)
    server = LanguageServer("citegist", version("citegist"), protocol_cls=_Protocol)
    messages = sys.stdout.buffer
    # Whatever a library prints must not get among the messages.
    with closing(Session(server, settings, reader)) as session, redirect_stdout(sys.stderr):
        _follow_files(server, session)
        _answer_requests(server, session)
        server.start_io(stdout=messages)


def _follow_files(server: LanguageServer, session: Session) -> None:
    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        encoding = types.PositionEncodingKind(server.workspace.position_encoding or "utf-16")
        session.start(params.client_info.name if params.client_info else "", encoding.value)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        session.open(params.text_document.uri, params.text_document.text)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        for change in params.content_changes:
            session.change(params.text_document.uri, change)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        if path := path_of(params.text_document.uri):
            session.spawn(session.save(path))

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        if path := path_of(params.text_document.uri):
            session.projects.put(path, None)


def _answer_requests(server: LanguageServer, session: Session) -> None:
    completing: list[asyncio.Task[Any]] = []

    async def at(uri: str, position: types.Position, answer: Callable[[Cursor], Awaitable[T]]) -> T | None:
        with session.explained():
            cursor = await Cursor.at(session, uri, position)
            return await answer(cursor) if cursor else None
        return None

    @server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=["{", ",", "@"]))
    async def completion(params: types.CompletionParams) -> types.CompletionList | None:
        # A newer request makes the one before it useless, whether or not the editor says so.
        while completing:
            completing.pop().cancel()
        completing.extend(filter(None, [asyncio.current_task()]))
        return await at(params.text_document.uri, params.position, answers.completion)

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        return await at(params.text_document.uri, params.position, answers.hover)

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    async def definition(params: types.DefinitionParams) -> types.Location | None:
        return await at(params.text_document.uri, params.position, answers.definition)

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=_ACTION_KINDS))
    async def code_actions(params: types.CodeActionParams) -> list[types.CodeAction] | None:
        is_asked_for = params.context.trigger_kind != types.CodeActionTriggerKind.Automatic
        return await at(
            params.text_document.uri, params.range.start, lambda cursor: answers.code_actions(cursor, is_asked_for)
        )

    @server.command(ADD_ENTRY)
    async def add_entry(uri: str, key: str, paper: str) -> None:
        if path := path_of(uri):
            with session.explained(once=False):
                await session.add_entry(path, key, paper)
