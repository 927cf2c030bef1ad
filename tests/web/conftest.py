import os
import re
import shutil
import signal
import subprocess
import sys

import httpx
import pytest


@pytest.fixture(scope="session")
def server():
    """The address of a real server on loopback, which must stop cleanly and log no error."""
    command = [sys.executable, "-m", "icmkit", "serve", "--port", "0"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    try:
        yield re.search(r"http://[\d.:]+", process.stdout.readline())[0]
    finally:
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=60)[1]


@pytest.fixture(scope="session")
def client(server):
    with httpx.Client(base_url=server, timeout=120, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    path = (
        os.environ.get("ICMKIT_BROWSER")
        or shutil.which("chromium")
        or shutil.which("chromium-browser")
    )
    if not path:
        refuse = pytest.fail if os.environ.get("ICMKIT_REQUIRE_BROWSER") else pytest.skip
        refuse("the browser tests need chromium on PATH, or ICMKIT_BROWSER")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )


@pytest.fixture
def phone(browser, server):
    """Opens a path on a new 360 px phone. A script error or a blocked resource fails the test."""
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    contexts, faults = [], []

    def visit(path="/"):
        context = browser.new_context(
            base_url=server,
            viewport={"width": 360, "height": 740},
            has_touch=True,
            is_mobile=True,
            permissions=["clipboard-read", "clipboard-write"],
        )
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
