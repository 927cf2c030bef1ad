"""Latency of a nine-player deal for 16 clients on loopback, alone and beside large requests."""

import http.client
import json
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

CLIENTS, REQUESTS_EACH = 16, 200
DEAL = json.dumps({"stacks": list(range(9000, 0, -1000)), "prizes": list(range(900, 0, -100))})
LARGE = json.dumps({"stacks": list(range(1000, 51_000)), "prizes": "7500x$100"})


def timed(connection, body):
    start = time.perf_counter()
    connection.request("POST", "/api/v1/deal", body)
    response = connection.getresponse()
    response.read()
    return time.perf_counter() - start, response.status


def load(port, beside_large):
    done, large = threading.Event(), []

    def client(_):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        return [timed(connection, DEAL) for _ in range(REQUESTS_EACH)]

    def heavy():
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        while beside_large and not done.is_set() and len(large) < 100:
            large.append(timed(connection, LARGE))

    with ThreadPoolExecutor(CLIENTS + 1) as pool:
        background = pool.submit(heavy)
        try:
            results = [result for part in pool.map(client, range(CLIENTS)) for result in part]
        finally:
            done.set()
        background.result()
    times = " | ".join(
        f"{1000 * wait:.0f} ms" for wait in np.quantile([t for t, _ in results], [0.5, 0.99, 1])
    )
    failed = sum(status != 200 for _, status in results + large)
    label = f"Beside {len(large)} deals of 50,000 players, one after another" if large else "Alone"
    print(f"| {label} | {times} | {failed} of {len(results + large):,} |")


def main():
    command = [sys.executable, "-m", "icmkit", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r":(\d+)/", server.stdout.readline())[1])
            timed(http.client.HTTPConnection("127.0.0.1", port, timeout=120), LARGE)
            time.sleep(2)
            print(
                "| Nine-player deal | Median | 99th percentile | Slowest | Failed "
                "|\n|---|---|---|---|---|"
            )
            load(port, False)
            load(port, True)
        finally:
            server.send_signal(signal.SIGINT)


if __name__ == "__main__":
    main()
