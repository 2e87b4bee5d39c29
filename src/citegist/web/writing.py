"""Routes for a draft. Each request carries the draft's text, so the server may restart under an open page."""

from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field

from citegist.drafts.parsing import language_of, parse
from citegist.drafts.passages import front_of, passage_at
from citegist.errors import InvalidArgument
from citegist.library import Library
from citegist.paper import Paper
from citegist.shapes import as_json, listing_json
from citegist.suggest import query
from citegist.web.collection import missing_json
from citegist.web.desk import AtDesk, ThreadedRoute, in_thread
from citegist.web.keys import KeyedDraft, keyed_draft
from citegist.web.uploads import received
from citegist.web.workspace import Workspace, drafts_folder, open_draft

routes = APIRouter(route_class=ThreadedRoute)

_TOKEN = r"^[0-9a-f]{16}$"


class Draft(BaseModel):
    """`files` by name; text with no file has the empty name. `cited` and `inserted` are ids cited without a key."""

    files: dict[str, str]
    main: str = ""
    token: Annotated[str | None, Field(pattern=_TOKEN)] = None
    cited: list[str] = []
    inserted: list[str] = []

    def workspace(self, library: Library) -> Workspace:
        if self.main not in self.files:
            raise InvalidArgument("`main` must be one of `files`.")
        return Workspace(drafts_folder(library) / (self.token or "typed"), self.main, tuple(self.files.items()))

    def keyed(self, library: Library) -> KeyedDraft:
        return keyed_draft(library, library.revision, self.workspace(library))


class Place(Draft):
    """`cursor` counts code points in `file`. Without it the place is the end."""

    file: str = ""
    cursor: Annotated[int | None, Field(ge=0)] = None
    top: Annotated[int, Field(ge=1, le=50)] = 6


@routes.post("/drafts")
async def open_file(
    desk: AtDesk, name: str, request: Request, token: Annotated[str | None, Query(pattern=_TOKEN)] = None
) -> Any:
    """Open the body as a draft, or with `token` put it beside one."""
    async with received(request, name, drafts_folder(desk.library)) as (file, _):
        opened = await in_thread(partial(open_draft, desk.library, file, token))
    # A bibliography put beside a draft changes its keys, though not its text.
    keyed_draft.cache_clear()
    return {"token": opened.token, "main": opened.main, "files": opened.files, "cited": opened.cited}


@routes.post("/draft/suggest")
def suggest(desk: AtDesk, place: Place) -> Any:
    """As `citegist suggest`, for a place in a draft."""
    library, workspace = desk.library, place.workspace(desk.library)
    draft = place.keyed(library)
    if place.file not in place.files:
        raise InvalidArgument("`file` must be one of `files`.")
    text, path = place.files[place.file], workspace.folder / workspace.name_of(place.file)
    # The user may just have deleted the line that includes this file.
    file = draft.project.files.get(path)
    parsed = file.draft if file else parse(text, language_of(path) or draft.project.language)
    passage = passage_at(parsed, len(text) if place.cursor is None else place.cursor)
    cited = tuple(dict.fromkeys([*draft.cited, *place.cited, *place.inserted]))
    answer = library.suggest(query.Query(passage, *front_of(draft.project), cited), top=place.top)
    return {
        "fits": answer.fits,
        "context": answer.context,
        "suggestions": [_suggestion(library, place, draft, each) for each in answer.suggestions],
        "outside": [missing_json(library, work) for work in answer.outside],
        "unread": [f"{Path(name).name} {cause}" for name, cause in draft.bibliography.unread.items()],
    }


@routes.post("/draft/check")
def check(desk: AtDesk, draft: Draft) -> Any:
    """As `citegist check`."""
    library, workspace, keyed = desk.library, draft.workspace(desk.library), draft.keyed(desk.library)
    with workspace.saved() as copy:
        findings = library.check(copy / workspace.name_of(draft.main))
    names = {copy / workspace.name_of(name): name for name in draft.files}
    keyless = {*draft.cited, *draft.inserted}
    return {
        "findings": [
            as_json(each)
            | {
                "file": names.get(Path(each.file), draft.main),
                "suggestions": [_suggestion(library, draft, keyed, offered) for offered in each.suggestions],
            }
            for each in findings
            if not (each.kind == "uncited-paper" and each.suggestions[0].id in keyless)
        ]
    }


@routes.post("/draft/abstract")
def abstract(desk: AtDesk, draft: Draft, words: int = 150) -> Any:
    """A summary of the draft in its own sentences."""
    workspace = draft.workspace(desk.library)
    with workspace.saved() as copy:
        return as_json(desk.library.summarize(copy / workspace.name_of(draft.main), words=words))


@routes.post("/draft/entries")
def entries(desk: AtDesk, draft: Draft, format: Literal["bibtex", "ris"] = "bibtex") -> Any:
    """Entries for the library papers that the draft cites and its bibliography lacks."""
    library, keyed = desk.library, draft.keyed(desk.library)
    cited = dict.fromkeys([*keyed.cited, *draft.inserted])
    lacking = {
        id: keyed.key_of(id) for id in cited if id not in keyed.listed and id not in draft.cited and id in library
    }
    text = "\n".join(library.entry(id, format=format, key=key) for id, key in lacking.items())
    return {"keys": list(lacking.values()), "text": text}


def _suggestion(library: Library, draft: Draft, keyed: KeyedDraft, suggestion: query.Suggestion) -> Any:
    id, head = suggestion.id, partial(_head, library, library.revision)
    return as_json(suggestion) | {
        "key": keyed.key_of(id),
        "doi": head(id).doi,
        "is_cited": id in keyed.cited or id in draft.cited or id in draft.inserted,
        "evidence": [as_json(quote) | {"paper": listing_json(head(quote.source))} for quote in suggestion.evidence],
    }


@lru_cache(maxsize=2000)
def _head(library: Library, revision: int, id: str) -> Paper:
    """Another request may have removed the paper since it was suggested."""
    return replace(library.get(id), sections=(), references=(), citations=()) if id in library else Paper(id=id)
