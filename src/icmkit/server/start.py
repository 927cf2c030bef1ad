"""Start the server: on this machine alone, or for the room."""

import io
import os
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import segno
import uvicorn

from icmkit.core.errors import InputError, quoted
from icmkit.core.option_names import as_flag, option
from icmkit.server.addresses import private_addresses, room_address
from icmkit.server.app import create_app
from icmkit.server.guard import LOOPBACK
from icmkit.server.night_log import NightLog, StorageError, default_path
from icmkit.server.room import Room

_OPEN_FILES = 4096


class _Server(uvicorn.Server):
    """Answers the screens that wait for a change before it stops, or they would hold it up."""

    def __init__(self, config: uvicorn.Config, room: Room | None) -> None:
        super().__init__(config)
        self._room = room

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if self._room:
            self._room.stop_waiting()
        await super().shutdown(sockets)


def run(
    port: int,
    *,
    lan: bool,
    say: Callable[[str], None],
    cache: bool = True,
    data: Path | None = None,
    address: str | None = None,
) -> None:
    if address is not None and not lan:
        raise InputError(f"{option('address')} needs {option('lan')}.", field="address")
    address = room_address(address) if lan else None
    with ExitStack() as stack:
        listeners = [stack.enter_context(_listener("127.0.0.1", port))]
        port, hosts = listeners[0].getsockname()[1], list(LOOPBACK)
        if address:
            listeners.append(stack.enter_context(_listener(address, port)))
            hosts += [address, socket.gethostname(), f"{socket.gethostname()}.local"]
        here, site = (f"http://{host}:{port}" for host in ("127.0.0.1", address or "127.0.0.1"))
        lines, room = [f"icmkit is at {here}/ (Ctrl-C stops it)"], None
        try:
            room = Room(stack.enter_context(closing(NightLog(data or default_path()))), site)
            lines += _for_the_director(room.key, here, site)
        except StorageError as error:
            fault = f"cannot keep nights in {quoted(data or default_path())}: {error}."
            if data:
                raise InputError(fault, field="data", code="unreadable") from None
            flag = as_flag("data", None)
            lines.append(f"No night can be shared, as icmkit {fault} Name a file with {flag}.")
        if lan:
            lines += _for_the_room(address, site)
        app = create_app(hosts, cache=cache, room=room)
        say("\n".join(lines))
        # Workers read this as they start. With one thread each, they leave time for small requests.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        _allow_many_connections()
        config = uvicorn.Config(
            app,
            log_level="warning",
            server_header=False,
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        try:
            _Server(config, room).run(listeners)
        except KeyboardInterrupt:
            say("Stopped.")


def _listener(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise InputError(
            f"cannot use port {port}: {reason}. Try another {option('port')}."
        ) from None
    # Accepted sockets inherit this; without it each small reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _for_the_director(key: str, here: str, site: str) -> Iterator[str]:
    yield "\nFor the director only, since whoever has this link can change a shared night:"
    yield f"{site}/clock#key={key}"
    if site != here:
        yield _qr_code(f"{site}/clock#key={key}")
        yield f"On this machine: {here}/clock#key={key}"
    yield f"\nFor the TV: {site}/tv"


def _for_the_room(address: str | None, site: str) -> Iterator[str]:
    """This comes last, so that the code left in view is the one that anyone may scan."""
    if address:
        yield f"\nFor anyone in the room: {site}/"
        yield _qr_code(f"{site}/")
    else:
        yield "\nThis machine is on no room's network, so only it can open the page."
    for other, adapter in private_addresses().items():
        if other != address:
            flags = f"{as_flag('lan', None)} {as_flag('address', None)} {other}"
            yield f"If the room is on {adapter}, start again with {flags}"


def _qr_code(link: str) -> str:
    code = io.StringIO()
    segno.make_qr(link).terminal(code, compact=True)
    return code.getvalue().rstrip("\n")


def _allow_many_connections() -> None:
    """macOS lets a program open 256 files unless it asks for more, and each screen takes one."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < _OPEN_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES, most))
