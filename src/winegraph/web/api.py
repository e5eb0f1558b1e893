"""The routes as an HTTP API.

Quick answers are given at once, which spares them a thread. Those that read a file or plan a menu come from `Workers`.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, closing
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from winegraph.errors import BadInput
from winegraph.model import Model
from winegraph.text import listed, quoted
from winegraph.web import answering
from winegraph.web.questions import OwnPairQuestion
from winegraph.web.routes import JSON, ROUTES, Refusal, Route
from winegraph.web.workers import Workers

_SLOW = (answering.dishes, answering.whole_map)
"""They would hold up other requests, but need no process of their own."""


def as_json(answer: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(answering.json_text(answer), status, headers, JSON)


async def _known_arguments(request: Request) -> None:
    """Refuse a query that would be ignored: a name that the route does not take, or a second value for one."""
    described = request.app.openapi()["paths"][request.scope["route"].path][request.method.lower()]
    takes = {each["name"]: each["schema"].get("type") for each in described.get("parameters", ())}
    for name in request.query_params:
        if name not in takes:
            choices = f"It takes {listed(list(takes))}." if takes else "It takes none in its address."
            raise BadInput(f"This request has no argument called {quoted(name)}. {choices}")
        if takes[name] != "array" and len(request.query_params.getlist(name)) > 1:
            raise BadInput(f"{name} is given more than once.")


def router(model: Model) -> APIRouter:
    workers = Workers(model)

    @asynccontextmanager
    async def lifespan(_app: object) -> AsyncIterator[None]:
        with closing(workers):
            yield

    api = APIRouter(
        prefix="/api",
        responses={"4XX": {"model": Refusal, "description": "What is wrong with the input."}},
        dependencies=[Depends(_known_arguments)],
        lifespan=lifespan,
    )
    for route in ROUTES:
        is_json = route.media_type == JSON
        api.add_api_route(
            f"/{route.path}",
            _endpoint(route, model, workers),
            methods=[route.method],
            name=route.name,
            description=route.answer.__doc__,
            response_model=route.answer.__annotations__["return"] if is_json else None,
            responses=None if is_json else {200: {"content": {route.media_type: {}}}},
        )
    return api


def _endpoint(route: Route, model: Model, workers: Workers) -> Callable[[Request, Any], Awaitable[Response]]:
    async def respond(request: Request, asked: Any) -> Response:
        job = partial(route.body, asked)
        if route.method == "POST" and not (isinstance(asked, OwnPairQuestion) and asked.is_plain):
            body = await workers.answer(request, job)
        else:
            body = await run_in_threadpool(job, model) if route.answer in _SLOW else job(model)
        return Response(body, media_type=route.media_type)

    respond.__annotations__["asked"] = Annotated[route.question, Query() if route.method == "GET" else Body()]
    return respond
