import json
import os
import pkgutil
from contextlib import chdir
from importlib import import_module
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import icmkit
from icmkit.cli import main

# Hypothesis draws on the constants of the modules that are loaded. With all of them loaded, its
# examples do not depend on which tests ran before.
for module in pkgutil.walk_packages(icmkit.__path__, "icmkit."):
    if not module.name.endswith("__main__"):
        import_module(module.name)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ["MPLBACKEND"] = "Agg"


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: run by `make test-slow`, and not by `make test`")
    config.addinivalue_line("markers", "smoke: a browser test that `make test` runs too")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that needs a browser or the real files is slow, unless it is a smoke test."""
    for item in items:
        if {"browser", "corpus"} & set(item.fixturenames) and not item.get_closest_marker("smoke"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def _folders_apart_from_the_users(tmp_path_factory):
    """They are set in the environment, so that servers and other subprocesses inherit them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ICMKIT_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("ICMKIT_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """Each test has an empty cache, so that none is handed what another solved, or patched."""
    folder = tmp_path_factory.getbasetemp() / "caches" / os.urandom(8).hex()
    monkeypatch.setenv("ICMKIT_CACHE_DIR", str(folder))
    return folder


@pytest.fixture(scope="session")
def corpus():
    """Other people's real files, which are never copied into this project."""
    if not os.environ.get("ICMKIT_CORPUS"):
        pytest.skip("ICMKIT_CORPUS does not name a folder of real files")
    return Path(os.environ["ICMKIT_CORPUS"])


@pytest.fixture(scope="session")
def real_states(corpus):
    """(stacks, prizes, real finishing places) for each end-of-day count."""
    states = []
    for path in sorted((corpus / "tournaments").glob("*.json")):
        data = json.loads(path.read_text())
        states += zip(data["chip_counts"], data["payouts"], data["places"], strict=True)
    return states


class Terminal:
    """Runs the command at 80 columns. An exception that escapes it fails the test."""

    def run(self, *args, stdin=None):
        with chdir(Path(__file__).parent.parent):
            return CliRunner().invoke(
                main, list(map(str, args)), stdin, env={"COLUMNS": "80"}, catch_exceptions=False
            )

    def text(self, *args, stdin=None):
        result = self.run(*args, stdin=stdin)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    def json(self, *args, stdin=None):
        return json.loads(self.text(*args, "--format", "json", stdin=stdin))

    def error(self, *args, stdin=None):
        result = self.run(*args, stdin=stdin)
        assert (result.exit_code, result.stdout) == (2, "")
        assert result.stderr.startswith("Error: ")
        assert result.stderr.count("\n") == 1
        return result.stderr


@pytest.fixture(scope="session")
def cli():
    return Terminal()
