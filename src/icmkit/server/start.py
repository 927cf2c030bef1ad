"""Start the server: on this machine alone, or for the room."""

import io
import ipaddress
import os
import socket
from collections.abc import Callable

import ifaddr
import segno
import uvicorn

from icmkit.core.errors import InputError
from icmkit.core.option_names import option
from icmkit.server.app import create_app
from icmkit.server.guard import LOOPBACK


def run(port: int, *, lan: bool, say: Callable[[str], None], cache: bool = True) -> None:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise InputError(
            f"cannot use port {port}: {reason}. Try another {option('port')}."
        ) from None
    # Accepted sockets inherit this; without it each small reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    port, hosts = listener.getsockname()[1], list(LOOPBACK)
    addresses = _room_addresses() if lan else []
    if lan:
        hosts += [*addresses, socket.gethostname(), f"{socket.gethostname()}.local"]
    app = create_app(hosts, cache=cache)
    say(f"icmkit is at http://127.0.0.1:{port}/ (Ctrl-C stops it)")
    for address in addresses:
        say(f"In the room: http://{address}:{port}/")
    if addresses:
        code = io.StringIO()
        segno.make_qr(f"http://{addresses[0]}:{port}/").terminal(code, compact=True)
        say(
            f"{code.getvalue()}Anyone on this network can use it. "
            "The code is for the first address."
        )
    elif lan:
        say("This machine is on no network, so there is no address for the room.")
    # Workers read this as they start. With one thread each, they leave time for small requests.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    config = uvicorn.Config(
        app,
        log_level="warning",
        server_header=False,
        proxy_headers=False,
        timeout_graceful_shutdown=2,
    )
    try:
        uvicorn.Server(config).run([listener])
    except KeyboardInterrupt:
        say("Stopped.")


def _room_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the usual Wi-Fi ranges first."""
    found = [
        ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    usable = [ip for ip in found if not ipaddress.ip_address(ip).is_loopback]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
