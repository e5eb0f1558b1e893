"""The app: the API and the page's files, behind the guards that make them safe."""

import mimetypes
import re
from collections.abc import Sequence
from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from winegraph.errors import BadInput, WineGraphError
from winegraph.model import Model
from winegraph.text import quoted
from winegraph.web import STATIC
from winegraph.web.api import as_json, router
from winegraph.web.policy import POLICY, UNFRAMED
from winegraph.web.questions import MAX_REQUEST
from winegraph.web.routes import Refusal

LOCAL = ("127.0.0.1", "localhost", "[::1]")

_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([a-z0-9_.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")
_HEADERS = [
    (b"content-security-policy", f"{POLICY}; {UNFRAMED}".encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-cache"),
]


def create_app(model: Model, hosts: Sequence[str] = LOCAL, origins: Sequence[str] = ()) -> FastAPI:
    """`hosts` are the names that it answers to, or ["*"] for any. The pages of `origins` may call it."""
    app = FastAPI(
        title="WineGraph",
        version=version("winegraph"),
        docs_url=None,  # FastAPI's own pages of documentation load from the network.
        redoc_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    app.include_router(router(model))
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text, which browsers will not run.
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(STATIC / "index.html")

    for kind in (WineGraphError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_REQUEST)
    if origins:
        app.add_middleware(
            CORSMiddleware, allow_origins=sites(origins), allow_methods=["GET", "POST"], allow_private_network=True
        )
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=hosts)
    app.add_middleware(_with_headers)
    return app


def sites(origins: Sequence[str]) -> list[str]:
    """Each as a browser writes it in its Origin header. None can stand for more than one site."""
    written = []
    for origin in origins:
        site = origin.lower().removesuffix("/")
        if not _ORIGIN.fullmatch(site):
            raise BadInput(f"Name one site to allow, such as https://example.org, not {quoted(origin)}.")
        written.append(re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", site))
    return written


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        is_for_api = f"{request.url.path}/".startswith(f"{request.base_url.path}api/")
        if error.status_code == 404 and not is_for_api:
            return FileResponse(STATIC / "missing.html", 404)
        return as_json(Refusal(error.detail), error.status_code, error.headers)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return as_json(Refusal.of_argument(first["loc"][1:] or first["loc"], first["msg"]), 422)
    return as_json(Refusal.of(error), 422)


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def add(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        await app(scope, receive, add)

    return guarded
