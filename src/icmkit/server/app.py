"""The routes. Each reads a request's body and hands it to the `JobRunner`."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import aclosing, asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, StreamingResponse
from fastapi.staticfiles import StaticFiles

import icmkit
from icmkit.commands import COMMANDS, load
from icmkit.pages.jobs import MEDIA, Job, Reply, as_json
from icmkit.pages.site import PAGES, page_html
from icmkit.pages.views import VIEWS
from icmkit.server.bodies import body_of
from icmkit.server.guard import LOOPBACK, Guard
from icmkit.server.room import Room
from icmkit.server.room_routes import add_room
from icmkit.server.runner import JobRunner, Step
from icmkit.server.schema import describe

Route = Callable[[Request], Awaitable[Response]]
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(
    hosts: Collection[str] = LOOPBACK, *, cache: bool = True, room: Room | None = None
) -> FastAPI:
    # Windows can map .js to text/plain, and a browser runs no module of that type.
    for ending, kind in _STATIC_TYPES.items():
        mimetypes.add_type(kind, ending)
    runner = JobRunner(cache=cache)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        warming = asyncio.create_task(runner.warm_up())
        yield
        warming.cancel()
        runner.close()

    app = FastAPI(
        title="icmkit",
        version=icmkit.__version__,
        lifespan=lifespan,
        docs_url=None,  # both of FastAPI's viewers load from a CDN
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.add_middleware(Guard, hosts=hosts)
    app.mount("/static", StaticFiles(directory=Path(icmkit.__file__).parent / "pages/static"))
    for name in COMMANDS:
        command = load(name)
        app.post(
            f"/api/v1/{name}",
            operation_id=name,
            summary=command.summary,
            openapi_extra=describe(command),
        )(_command_route(runner, name, "json"))
        for form in ("csv", "xlsx"):
            app.post(f"/page/{name}.{form}", include_in_schema=False)(
                _command_route(runner, name, form)
            )
    for name in VIEWS:
        app.post(f"/page/{name}", include_in_schema=False)(_view_route(runner, name))
    for name, page in PAGES.items():
        app.get(page.path, include_in_schema=False)(_page_route(name))
    if room:
        add_room(app, room)
    return app


def _page_route(name: str) -> Route:
    html = page_html(name)

    async def route(request: Request) -> Response:
        return HTMLResponse(html)

    return route


def _command_route(runner: JobRunner, name: str, form: str) -> Route:
    async def route(request: Request) -> Response:
        body = await body_of(request)
        if isinstance(body, Reply):
            return _response(body)
        async with aclosing(runner.run(Job("command", name, body, form))) as steps:
            async for step in steps:
                if isinstance(step, Reply):
                    return _response(step, form)
                if await request.is_disconnected():
                    break
        return Response(status_code=204)

    return route


def _view_route(runner: JobRunner, name: str) -> Route:
    """The reply is streamed: a JSON line for each step of progress, then the result or error."""

    async def lines(job: Job) -> AsyncIterator[bytes]:
        async with aclosing(runner.run(job)) as steps:
            async for step in steps:
                yield _line(step) + b"\n"

    async def route(request: Request) -> Response:
        body = await body_of(request)
        if isinstance(body, Reply):
            return _response(body)
        return StreamingResponse(lines(Job("view", name, body)), media_type="application/x-ndjson")

    return route


def _line(step: Step | Reply) -> bytes:
    if isinstance(step, Reply):
        return step.content
    line: dict[str, object] = {"progress": [step.done, step.total]}
    if step.compiling:
        line["compiling"] = True
    return as_json(line)


def _response(reply: Reply, form: str = "json") -> Response:
    return Response(
        reply.content, reply.status, media_type=MEDIA[form if reply.status == 200 else "json"]
    )
