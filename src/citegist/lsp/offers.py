"""Choices as the completion items and code actions that put them in the draft."""

import re
from collections.abc import Sequence

from lsprotocol import types

from citegist.drafts.markdown.inline import KEY as PANDOC_KEY
from citegist.lsp.choices import Choice
from citegist.lsp.outline import Outline
from citegist.lsp.places import KeyPlace, SentenceEnd
from citegist.lsp.positions import Buffer
from citegist.lsp.wording import menu_text, one_line

ADD_ENTRY = "citegist.addEntry"


def completions(
    uri: str, buffer: Buffer, outline: Outline, place: KeyPlace, choices: Sequence[Choice]
) -> types.CompletionList:
    """Editors sort by how well `filterText` matches, so all items match alike and `sortText` decides."""
    replaced = buffer.range(place.start, place.end)
    is_braced = buffer.text.endswith("{", 0, place.start)
    items = [
        types.CompletionItem(
            label=choice.key,
            kind=types.CompletionItemKind.Reference,
            detail=one_line(choice.work),
            label_details=types.CompletionItemLabelDetails(description=one_line(choice.work)),
            documentation=menu_text(choice),
            # An empty one would count as none, and the label would be matched in its place.
            filter_text=place.typed or None,
            # texlab numbers its items from "00", and "!" sorts before any digit.
            sort_text=f"!{rank:04}",
            preselect=rank == 0,
            text_edit=types.TextEdit(replaced, choice.key if is_braced else _written(choice.key, outline)),
            command=_adding(uri, choice),
        )
        for rank, choice in enumerate(choices)
    ]
    return types.CompletionList(is_incomplete=True, items=items)


def citing_action(uri: str, buffer: Buffer, outline: Outline, end: SentenceEnd, choice: Choice) -> types.CodeAction:
    key = _written(choice.key, outline)
    text = {
        "latex": f",{key}" if end.joins else f"~\\{outline.cite_command}{{{key}}}",
        "markdown": f"; @{key}" if end.joins else f" [@{key}]",
        "typst": f" @{key}",
    }[outline.language]
    return types.CodeAction(
        title=f"Cite {one_line(choice.work) or choice.key}",
        kind=types.CodeActionKind.RefactorRewrite,
        edit=types.WorkspaceEdit({uri: [types.TextEdit(buffer.range(end.offset, end.offset), text)]}),
        command=_adding(uri, choice),
    )


def adding_action(uri: str, choice: Choice) -> types.CodeAction:
    title = f"Add {choice.key} to the bibliography"
    return types.CodeAction(title, types.CodeActionKind.QuickFix, is_preferred=True, command=_adding(uri, choice))


def _adding(uri: str, choice: Choice) -> types.Command | None:
    arguments = [uri, choice.key, choice.paper]
    return types.Command("Add to the bibliography", ADD_ENTRY, arguments=arguments) if choice.is_new else None


def _written(key: str, outline: Outline) -> str:
    return f"{{{key}}}" if outline.language == "markdown" and not re.fullmatch(PANDOC_KEY, key) else key
