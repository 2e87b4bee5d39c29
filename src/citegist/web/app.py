"""The application: routes, guards, errors and the page's own files."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from citegist.errors import CitegistError, InvalidArgument, UnknownPaper, UnreadableFile
from citegist.web import collection, reading, writing
from citegist.web.desk import Desk
from citegist.web.guards import Guards

_STATUSES = {UnknownPaper: 404, InvalidArgument: 400, UnreadableFile: 422, ClientDisconnect: 400}


def create_app(desk: Desk) -> FastAPI:
    # FastAPI's pages of documentation load scripts from the network.
    app = FastAPI(
        title="citegist", version=version("citegist"), openapi_url="/api/openapi.json", docs_url=None, redoc_url=None
    )
    app.state.desk = desk
    app.add_middleware(Guards)
    for kind in (CitegistError, OSError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _explain)
    for part in (collection, reading, writing):
        app.include_router(part.routes, prefix="/api")
    # The Windows registry often calls these plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


async def _explain(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        return JSONResponse({"error": " ".join(f"{each['loc'][-1]}: {each['msg']}." for each in error.errors())}, 400)
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 503)
    return JSONResponse({"error": str(error)}, status)
