"""Routes for the library as a whole: its state, its list, its map, and what comes in and goes out."""

from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request

from citegist.errors import UnreadableFile
from citegist.explore.connections import Missing
from citegist.explore.listing import Listed
from citegist.ingest.formats import ZOTERO, format_of
from citegist.library import Library
from citegist.shapes import as_json, listing_json
from citegist.web.desk import AtDesk, ThreadedRoute
from citegist.web.uploads import received, safe_name

routes = APIRouter(route_class=ThreadedRoute)


@routes.get("/status")
def status(desk: AtDesk) -> Any:
    """What is being imported and what failed. `revision` changes whenever the library does."""
    desk.intake.keep_up()
    # Read first: once it is 0, the rest shows the whole import.
    waiting = desk.intake.waiting
    revision = desk.library.revision
    return {
        "waiting": waiting,
        "papers": _count(desk.library, revision),
        "revision": str(revision),
        "progress": as_json(desk.intake.activity.step),
        "failures": [{"file": Path(each.path).name, "cause": each.cause} for each in desk.intake.failures],
    }


@routes.get("/papers")
def papers(
    desk: AtDesk,
    search: Annotated[str, Query(max_length=1000)] = "",
    sort: str | None = None,
    start: Annotated[int, Query(ge=0)] = 0,
    count: Annotated[int, Query(ge=1, le=500)] = 50,
) -> Any:
    """A page of the library."""
    found = desk.library.browse(search, sort=sort, start=start, count=count)
    return {"total": found.total, "papers": list(map(_row, found.papers))}


@routes.post("/papers", status_code=202)
async def add(desk: AtDesk, name: str, request: Request) -> Any:
    """Keep the body as a file of this name in the library's folder, and import it in the background."""
    if format_of(Path(safe_name(name))) in (None, ZOTERO):
        raise UnreadableFile(f"{safe_name(name)} is of no type that can be dropped here.")
    folder = desk.library.folder / "uploads"
    async with received(request, name, folder) as (file, digest):
        # A folder for each content, so that a second "export.bib" does not take the first one's papers away.
        kept = folder / digest / file.name
        kept.parent.mkdir(exist_ok=True)
        if not kept.exists():
            file.replace(kept)
    desk.intake.add(kept)
    return {"file": kept.name}


@routes.delete("/paper", status_code=204)
def remove(desk: AtDesk, id: str) -> None:
    """Take a paper out of the library. Its files are not touched."""
    desk.library.remove(desk.known(id))


@routes.get("/map")
def citation_map(desk: AtDesk, id: str | None = None) -> Any:
    """The best-connected papers, or one paper's neighbourhood."""
    found = desk.library.citation_map(id and desk.known(id))
    return {
        "communities": [{"words": each.words, "papers": list(map(_row, each.papers))} for each in found.communities],
        "links": found.links,
        "missing": [missing_json(desk.library, work) for work in found.missing],
    }


def missing_json(library: Library, work: Missing) -> Any:
    return as_json(work) | {"bibtex": library.entry(work)}


@lru_cache(maxsize=1)
def _count(library: Library, revision: int) -> int:
    """An open page asks every few seconds, and counting reads every paper."""
    return len(library)


def _row(row: Listed) -> dict[str, Any]:
    return listing_json(row.paper) | {"venue": row.paper.venue, "has_body": row.has_body, "cited_by": row.cited_by}
