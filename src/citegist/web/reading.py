"""Routes for one paper. They take an id and never a path, so only the library's own files are served."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Query, Response

from citegist.errors import UnreadableFile
from citegist.highlight.copying import first_pdf, has_boxes
from citegist.highlight.markers import markers_near, place_markers
from citegist.highlight.pages import page_picture, page_sizes
from citegist.shapes import as_json, listing_json, paper_json
from citegist.summarize.summary import DEFAULT_METHOD
from citegist.web.desk import AtDesk, Desk, ThreadedRoute
from citegist.web.uploads import safe_name

routes = APIRouter(route_class=ThreadedRoute)


@routes.get("/paper")
def paper(desk: AtDesk, id: str) -> Any:
    """The whole paper, with its PDF's pages and the papers that cite it."""
    found, connections = desk.library.get(desk.known(id)), desk.library.connections(id)
    pdf = None
    if has_boxes(found) and connections.files[0].lower().endswith(".pdf"):
        try:
            path = first_pdf(id, connections.files)
            pdf = {"sizes": desk.on_pdf(page_sizes, path), "version": str(path.stat().st_mtime_ns), "error": None}
        except UnreadableFile as error:
            pdf = {"sizes": [], "version": None, "error": str(error)}
    cited_by = list(map(listing_json, connections.cited_by))
    return paper_json(found) | {"pdf": pdf, "cited_by": cited_by, "cited_for": as_json(connections.quotes)}


@routes.get("/summary")
def summary(
    desk: AtDesk, id: str, words: int | None = None, sentences: int | None = None, method: str = DEFAULT_METHOD
) -> Any:
    """As `citegist summarize --explain --json`."""
    found = desk.library.summarize(desk.known(id), words=words, sentences=sentences, method=method, explain=True)
    return as_json(found)


@routes.get("/page", response_class=Response)
def page(
    desk: AtDesk, id: str, number: int, width: Annotated[int, Query(ge=100, le=3000)] = 1200, version: str | None = None
) -> Response:
    """A page of the PDF as PNG. With the PDF's `version` in its address, a browser may keep it."""
    path = _pdf(desk, id)
    if not 1 <= number <= len(desk.on_pdf(page_sizes, path)):
        raise HTTPException(404, f"{id} has no page {number}.")
    headers = {"Cache-Control": "private, max-age=86400"} if version else {}
    return Response(desk.on_pdf(page_picture, path, number, width), media_type="image/png", headers=headers)


@routes.get("/markers")
def markers(desk: AtDesk, id: str, page: int) -> Any:
    """Where the citation markers are on a page of the PDF."""
    path = _pdf(desk, id)
    return {"markers": as_json(desk.on_pdf(place_markers, path, markers_near(desk.library.get(id), page), page))}


@routes.get("/highlighted", response_class=Response)
def highlighted(
    desk: AtDesk, id: str, words: int | None = None, sentences: int | None = None, method: str = DEFAULT_METHOD
) -> Response:
    """As `citegist highlight`."""
    with TemporaryDirectory(prefix="citegist-") as folder:
        copy = Path(folder, "copy.pdf")
        desk.library.highlight(desk.known(id), copy, words=words, sentences=sentences, method=method)
        disposition = f"attachment; filename*=UTF-8''{quote(safe_name(f'{id}-highlighted.pdf'))}"
        return Response(copy.read_bytes(), media_type="application/pdf", headers={"Content-Disposition": disposition})


def _pdf(desk: Desk, id: str) -> Path:
    return first_pdf(id, desk.library.connections(desk.known(id)).files)
