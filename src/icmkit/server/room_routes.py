"""The routes of shared nights. docs/room.md lists them.

A screen follows a night by long polling: it names the version that it has, and the reply waits for
another. Unlike server-sent events, that can carry the key in a header, and each reply tells the
screen both the server's time and that the network is still there.
"""

import io
import json
from collections.abc import Awaitable, Callable
from typing import Any

import segno
from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse

from icmkit.core.errors import InputError
from icmkit.core.option_names import as_json_key, spell
from icmkit.pages.jobs import Reply, as_json, refusal
from icmkit.pages.site import screen_html
from icmkit.server.bodies import body_of
from icmkit.server.night_log import StorageError
from icmkit.server.room import Room, Shared, UnknownNightError, now

MOST_VIEWERS = 500
STEP_BYTES, NIGHT_BYTES = 1_000_000, 10_000_000
WAIT_SECONDS = 10

Route = Callable[[Request], Awaitable[Response]]


class _RefusedError(Exception):
    def __init__(self, reply: Reply) -> None:
        self.reply = reply


def add_room(app: FastAPI, room: Room) -> None:
    viewers, director = _ForViewers(room), _ForTheDirector(room)
    open_routes = {
        "/tv": _screen("tv"),
        "/night/{night}": _screen("player"),
        "/room/tv": viewers.follow,
        "/room/nights/{night}": viewers.follow,
        "/room/nights/{night}/code.svg": viewers.qr_code,
    }
    routes_with_key = [
        ("GET", "/room/nights", director.listing),
        ("POST", "/room/nights", director.share),
        ("POST", "/room/tv", director.put_on_tv),
        ("GET", "/room/nights/{night}/director", director.follow),
        ("GET", "/room/nights/{night}/file", director.file),
        ("POST", "/room/nights/{night}/steps", director.take_step),
    ]
    for path, route in open_routes.items():
        app.add_route(path, _refusing(route), ["GET"], include_in_schema=False)
    for method, path, route in routes_with_key:
        app.add_route(path, _refusing(_with_key(room, route)), [method], include_in_schema=False)


class _ForViewers:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._waiting = 0

    async def follow(self, request: Request) -> Response:
        # Past the limit a screen is answered at once, so that it holds no connection. It then asks
        # again every few seconds.
        if self._waiting >= MOST_VIEWERS:
            response = await _follow(self._room, request, _public_view, may_wait=False)
            response.headers["Connection"] = "close"
            return response
        self._waiting += 1
        try:
            return await _follow(self._room, request, _public_view)
        finally:
            self._waiting -= 1

    async def qr_code(self, request: Request) -> Response:
        night = await self._room.night(request.path_params["night"])
        picture = io.BytesIO()
        code = segno.make_qr(_players_link(self._room, night))
        code.save(picture, kind="svg", light="#fff", omitsize=True)
        return Response(picture.getvalue(), media_type="image/svg+xml")


class _ForTheDirector:
    def __init__(self, room: Room) -> None:
        self._room = room

    async def listing(self, request: Request) -> Response:
        return _json(as_json({"nights": await self._room.listing(), "now": now(), "held": 0}))

    async def share(self, request: Request) -> Response:
        sent, arrived = await _object(request, NIGHT_BYTES), now()
        saved, offset = sent.get("night"), sent.get("clock_offset", 0)
        if not isinstance(saved, dict) or not isinstance(offset, int):
            raise InputError("give a saved night, and any clock_offset in whole milliseconds.")
        night = await self._room.share(saved, offset)
        return _news(self._room, night, night.director_view, arrived)

    async def put_on_tv(self, request: Request) -> Response:
        night_id = (await _object(request, STEP_BYTES)).get("night", False)
        if not isinstance(night_id, str | None):
            raise InputError("give the id of a night, or null for none.", field="night")
        await self._room.put_on_tv(night_id)
        return _json(as_json({"night": night_id}))

    async def follow(self, request: Request) -> Response:
        return await _follow(self._room, request, lambda night: night.director_view)

    async def file(self, request: Request) -> Response:
        return _json(as_json((await self._room.night(request.path_params["night"])).saved))

    async def take_step(self, request: Request) -> Response:
        step, arrived = await _object(request, STEP_BYTES), now()
        night = await self._room.take_step(request.path_params["night"], step)
        return _news(self._room, night, night.director_view, arrived)


def _public_view(night: Shared) -> bytes:
    return night.public_view


async def _follow(
    room: Room, request: Request, view_of: Callable[[Shared], bytes], *, may_wait: bool = True
) -> Response:
    """The night in the path, or else the TV's. The view is left out if the screen has it."""
    arrived, known = now(), request.query_params.get("after")

    def followed() -> str | None:
        night_id: str | None = request.path_params.get("night", room.on_tv)
        return night_id

    if may_wait and known is not None and "wait" in request.query_params:
        await room.wait_until(lambda: room.version_of(followed()) != known, WAIT_SECONDS)
    night = None if (night_id := followed()) is None else await room.night(night_id)
    view = view_of(night) if night and night.version != known else None
    return _news(room, night, view, arrived)


def _news(room: Room, night: Shared | None, view: bytes | None, arrived: int) -> Response:
    """`held` is how long the request was here, which a screen takes off its round trip."""
    facts = {
        "id": night.id if night else None,
        "version": night.version if night else "",
        "link": _players_link(room, night) if night else None,
        "now": (sent := now()),
        "held": sent - arrived,
    }
    # The view is JSON already, and encoding it again for each of many screens would be slow.
    return _json(b'%b,"view":%b}' % (as_json(facts)[:-1], view or b"null"))


def _players_link(room: Room, night: Shared) -> str:
    return f"{room.site}/night/{night.id}"


def _screen(name: str) -> Route:
    html = screen_html(name)

    async def route(request: Request) -> Response:
        return HTMLResponse(html)

    return route


def _with_key(room: Room, route: Route) -> Route:
    async def guarded(request: Request) -> Response:
        if not room.is_key(request.headers.get("x-director-key", "")):
            said = "this needs the director's key. Open the director's link from the terminal."
            raise _RefusedError(refusal(403, said, code="key"))
        return await route(request)

    return guarded


def _refusing(route: Route) -> Route:
    async def answered(request: Request) -> Response:
        try:
            return await route(request)
        except _RefusedError as error:
            reply = error.reply
        except UnknownNightError:
            reply = refusal(404, "this server has no such night.", code="missing")
        except InputError as error:
            reply = refusal(422, spell(error.template, as_json_key), error.field, code=error.code)
        except StorageError as error:
            reply = refusal(507, f"the server cannot use its file of nights: {error}.", code="disk")
        return _json(reply.content, reply.status)

    return answered


async def _object(request: Request, most_bytes: int) -> dict[str, Any]:
    body = await body_of(request, most_bytes)
    if isinstance(body, Reply):
        raise _RefusedError(body)
    try:
        sent = json.loads(body)
        json.dumps(sent, allow_nan=False)  # Python reads NaN, but no browser could read it back.
    except (ValueError, RecursionError):
        sent = None
    if not isinstance(sent, dict):
        raise InputError("the request is not a JSON object.")
    return sent


def _json(content: bytes, status: int = 200) -> Response:
    return Response(content, status, media_type="application/json")
