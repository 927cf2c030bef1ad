"""Which front ends ask the solvers to use the cache on disk."""

import asyncio
import json
from contextlib import closing
from importlib import import_module

import pytest

from icmkit.core.errors import InputError
from icmkit.pages import browser, jobs
from icmkit.server import runner

TABLE = {"stacks": "10,10", "blinds": "0.5/1", "chip_ev": True}
SOLVERS = {
    "push_fold": ("pushfold", "pushfold", TABLE),
    "push_fold_chart": ("pushfold_chart", "pushfold", {"depths": "5", "seats": "2"}),
    "preflop": ("preflop", "preflop", TABLE),
}


@pytest.fixture(params=SOLVERS)
def asking(request, monkeypatch):
    """A command and its options. In place of solving, it refuses and says what `cache` was."""
    module, command, options = SOLVERS[request.param]

    def solver(*_, cache, **__):
        raise InputError(f"cache is {cache}")

    monkeypatch.setattr(import_module(f"icmkit.commands.{module}"), request.param, solver)
    return command, options


def test_the_command_caches_unless_told_not_to(cli, asking):
    command, options = asking
    flags = ["--chip-ev" if key == "chip_ev" else f"--{key}={options[key]}" for key in options]
    assert "cache is True" in cli.error(command, *flags)
    assert "cache is False" in cli.error(command, *flags, "--no-cache")


@pytest.mark.parametrize(
    ("allowed", "no_cache", "expected"),
    [(True, None, True), (True, True, False), (False, None, False), (False, False, False)],
)
def test_the_server_caches_unless_it_or_the_request_says_not_to(
    asking, monkeypatch, allowed, no_cache, expected
):
    command, options = asking
    monkeypatch.setattr(runner, "is_slow", lambda job: False)  # to answer it in this process
    job = jobs.Job("command", command, json.dumps(options | {"no_cache": no_cache}).encode())

    async def reply():
        with closing(runner.JobRunner(cache=allowed)) as running:
            return [step async for step in running.run(job)][-1]

    assert json.loads(asyncio.run(reply()).content)["message"] == f"cache is {expected}"


@pytest.mark.parametrize("asking", ["push_fold", "push_fold_chart"], indirect=True)
def test_a_browser_never_caches(asking):
    command, options = asking
    content = browser.answer(
        "charts" if "depths" in options else command, json.dumps(options), lambda *_: True
    )[2]
    assert json.loads(content)["message"] == "cache is False"
