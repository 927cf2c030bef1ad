"""How long a director's step takes to reach the last of 200 viewers, alone and beside a solve."""

import asyncio
import json
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from timing import show

VIEWERS, PLAYERS, STEPS = 200, 100, 20
NIGHT = {
    "format": "icmkit night",
    "version": 1,
    "id": "benchmark",
    "settings": {"buy_in": "100", "stack": "20000", "structure": "100/200 20 min\n200/400"},
    "events": [{"kind": "entry", "player": f"Player {number}"} for number in range(PLAYERS)],
    "clock": {"level": 0, "left": None, "since": None},
}
SOLVE = {"stacks": list(range(9000, 0, -1000)), "prizes": [50, 30, 20], "blinds": "200/400"}


async def ask(port, path, body=None, key=""):
    """A bare client, because a full one would take more of the two cores than the server does."""
    content = b"" if body is None else json.dumps(body).encode()
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    with closing(writer):
        writer.write(
            f"{'POST' if content else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n"
            f"X-Director-Key: {key}\r\nContent-Length: {len(content)}\r\n"
            "Connection: close\r\n\r\n".encode()
            + content
        )
        head, _, reply = (await reader.read()).partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 200"), reply
    return reply


async def delays(port, key, news, label):
    """For each step, the seconds from sending it until every viewer has the new view."""
    path, found = f"/room/nights/{news['id']}", []
    for number in range(STEPS):
        waiting = f"{path}?after={news['version']}&wait"
        viewers = asyncio.gather(*(ask(port, waiting) for _ in range(VIEWERS)))
        await asyncio.sleep(0.3)
        step = {"id": f"{label}-{number}", "kind": "enter", "names": [f"{label} {number}"]}
        start = time.perf_counter()
        news.update(json.loads(await ask(port, f"{path}/steps", step, key)))
        replies = await viewers
        found.append(time.perf_counter() - start)
        assert {json.loads(reply)["version"] for reply in replies} == {news["version"]}
    return sorted(found)


async def keep_solving(port):
    for extra in range(1, 10**6):
        stacks = [stack + extra for stack in SOLVE["stacks"]]
        await ask(port, "/api/v1/pushfold", {**SOLVE, "stacks": stacks})


def report(work, found):
    print(
        f"| A step reaches {VIEWERS} viewers, {work} | {show(found[-1])} | | "
        f"slowest of {STEPS}; the median is {show(found[STEPS // 2])} | 1 s |",
        flush=True,
    )


async def measure(port, key):
    news = json.loads(await ask(port, "/room/nights", {"night": NIGHT}, key))
    report("alone", await delays(port, key, news, "Alone"))
    solving = asyncio.create_task(keep_solving(port))
    found = await delays(port, key, news, "Beside")
    if solving.done():
        solving.result()
    solving.cancel()
    report("beside nine-handed push/fold solves", found)


def main():
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "icmkit", "serve", "--port", "0", "--no-cache"]
        command += ["--data", str(Path(folder) / "nights.sqlite")]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                links = (re.search(r":(\d+)/clock#key=(\S+)", line) for line in server.stdout)
                port, key = next(filter(None, links)).groups()
                asyncio.run(measure(int(port), key))
            finally:
                server.send_signal(signal.SIGINT)
                server.communicate()


if __name__ == "__main__":
    main()
