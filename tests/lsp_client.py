"""An editor for tests: pygls's client, talking to a real `citegist lsp` over stdio."""

import asyncio
import re
import sys
import time

from lsprotocol import types
from pygls import uris
from pygls.lsp.client import LanguageClient
from pygls.protocol import default_converter

CURSOR = "‸"
PATIENCE = 60


def _converter():
    """lsprotocol takes a code action that has a command for a bare command, and drops its edit."""
    converter = default_converter()
    converter.register_structure_hook(
        types.Command | types.CodeAction, lambda action, _: converter.structure(action, types.CodeAction)
    )
    return converter


class Editor:
    def __init__(self, *arguments, encoding="utf-16", name="Neovim"):
        self.encoding = encoding
        self.texts, self.diagnostics, self.messages = {}, {}, []
        self.client = LanguageClient(name, "1", converter_factory=_converter)
        self._loop = asyncio.new_event_loop()

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def diagnosed(params):
            self.diagnostics[params.uri] = list(params.diagnostics)

        @self.client.feature(types.WINDOW_SHOW_MESSAGE)
        def told(params):
            self.messages.append(params.message)

        @self.client.feature(types.WORKSPACE_APPLY_EDIT)
        def edited(params):
            self.apply(params.edit)
            return types.ApplyWorkspaceEditResult(applied=True)

        self.wait(self.client.start_io(sys.executable, "-m", "citegist", "lsp", *map(str, arguments)))
        general = types.GeneralClientCapabilities(position_encodings=[encoding])
        hello = types.InitializeParams(types.ClientCapabilities(general=general), client_info=types.ClientInfo(name))
        self.capabilities = self.wait(self.client.initialize_async(hello)).capabilities
        self.client.initialized(types.InitializedParams())

    def wait(self, work):
        return self._loop.run_until_complete(asyncio.wait_for(work, PATIENCE))

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline, self.messages
            self.wait(asyncio.sleep(0.05))
        return result

    def quit(self):
        self.wait(self.client.shutdown_async(None))
        self.client.exit(None)
        self.wait(self.client.stop())
        self._loop.close()

    def open(self, path, text):
        """The file on disk stays empty, so that only the editor has the text. `CURSOR` marks the cursor."""
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        self.uri = uris.from_fs_path(str(path))
        self.texts[self.uri] = text.replace(CURSOR, "")
        self.cursor = self._position(text.partition(CURSOR)[0])
        item = types.TextDocumentItem(self.uri, "", 0, self.text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return self

    def close_all(self):
        while self.texts:
            closed = types.TextDocumentIdentifier(self.texts.popitem()[0])
            self.client.text_document_did_close(types.DidCloseTextDocumentParams(closed))

    def save(self):
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(self.document))

    @property
    def text(self):
        return self.texts[self.uri]

    @property
    def document(self):
        return types.TextDocumentIdentifier(self.uri)

    def type(self, text):
        before = self.text[: self._offset(self.text, self.cursor)]
        self._edit(self.uri, types.TextEdit(types.Range(self.cursor, self.cursor), text))
        self.cursor = self._position(before + text)
        return self

    def complete_async(self):
        return self.client.text_document_completion_async(types.CompletionParams(self.document, self.cursor))

    def menu(self):
        answer = self.wait(self.complete_async())
        return list(answer.items) if answer else []

    def menu_keys(self):
        return [item.label for item in self.menu()]

    def accept(self, key, run_command=True):
        (item,) = [item for item in self.menu() if item.label == key]
        self._edit(self.uri, item.text_edit)
        if run_command:
            self._run(item.command)
        return self.text

    def hover(self):
        return self.wait(self.client.text_document_hover_async(types.HoverParams(self.document, self.cursor)))

    def definition(self):
        return self.wait(self.client.text_document_definition_async(types.DefinitionParams(self.document, self.cursor)))

    def actions(self):
        asked = types.CodeActionParams(
            self.document, types.Range(self.cursor, self.cursor), types.CodeActionContext([])
        )
        return self.wait(self.client.text_document_code_action_async(asked))

    def take(self, action):
        if action.edit:
            self.apply(action.edit)
        self._run(action.command)
        return self.text

    def apply(self, edit):
        for uri, (change,) in edit.changes.items():
            self._edit(uri, change)

    def flagged(self):
        """The text under each diagnostic."""
        self.until(lambda: self.uri in self.diagnostics)
        ranges = [each.range for each in self.diagnostics[self.uri]]
        return [self.text[self._offset(self.text, r.start) : self._offset(self.text, r.end)] for r in ranges]

    def _run(self, command):
        if command:
            asked = types.ExecuteCommandParams(command.command, command.arguments)
            self.wait(self.client.workspace_execute_command_async(asked))

    def _edit(self, uri, edit):
        text = self.texts[uri]
        start, end = self._offset(text, edit.range.start), self._offset(text, edit.range.end)
        self.texts[uri] = text[:start] + edit.new_text + text[end:]
        change = types.TextDocumentContentChangePartial(edit.range, edit.new_text)
        changed = types.VersionedTextDocumentIdentifier(uri=uri, version=1)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(changed, [change]))

    def _position(self, before):
        *earlier, line = re.split("\r\n|\r|\n", before)
        beyond_plane = sum(ord(letter) > 0xFFFF for letter in line)
        column = {"utf-8": len(line.encode()), "utf-16": len(line) + beyond_plane, "utf-32": len(line)}
        return types.Position(len(earlier), column[self.encoding])

    def _offset(self, text, position):
        return next(offset for offset in range(len(text) + 1) if self._position(text[:offset]) == position)
