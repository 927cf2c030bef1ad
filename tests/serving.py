"""A real server with its own file of nights, and the director's key."""

import re
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import httpx


@contextmanager
def serving(data, port=0):
    command = [sys.executable, "-m", "icmkit", "serve", "--port", str(port), "--data", str(data)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            links = (
                re.search(r"(http://\S+:(\d+))/clock#key=(\S+)", line) for line in process.stdout
            )
            link, site, port, key = next(filter(None, links)).group(0, 1, 2, 3)
            headers = {"X-Director-Key": key}
            with httpx.Client(
                base_url=site, headers=headers, timeout=60, trust_env=False
            ) as client:
                yield SimpleNamespace(
                    process=process, link=link, site=site, port=port, director=client
                )
        finally:
            process.kill()
