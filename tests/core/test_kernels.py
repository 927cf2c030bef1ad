"""The cache of machine code. Each new kernel object looks on disk, as a new process would."""

import errno
import importlib
import shutil
import sys
from pathlib import Path

import numba
import pytest
from numba.core import caching

from icmkit.core.compiling import is_numba_busy, on_compile
from icmkit.core.storage import digests
from icmkit.icm.compiled import kernel


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "numba"))
    return tmp_path / "numba"


def double(number):
    return 2 * number


def compiles(doubled=None, number=21):
    """How many compiles it takes to get the right answer."""
    heard = []
    with on_compile(lambda: heard.append(is_numba_busy())):
        assert (doubled or kernel(double))(number) == 2 * number
    assert all(heard) and not is_numba_busy()
    return len(heard)


def test_each_signature_is_compiled_once_and_in_silence(capfd):
    assert [compiles(number=number) for number in (21, 0.25, 21, 0.25)] == [1, 1, 0, 0]
    assert capfd.readouterr() == ("", "")


def test_any_damage_costs_one_compile(folder):
    compiles(number=0.25)
    (other,) = folder.rglob("*.nbc")
    compiles()
    (path,) = set(folder.rglob("*.nb?")) - {other}
    good = path.read_bytes()
    # The machine code comes early in the file. Zeros there still unpickle, and would be run.
    zeroed = good[:900] + bytes(400) + good[1300:]
    for damaged in (b"", good[: len(good) // 2], b"garbage" * 99, zeroed, other.read_bytes()):
        path.write_bytes(damaged)
        assert (compiles(), compiles()) == (1, 0)


def test_a_full_disk_costs_only_a_compile(folder, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "replace", full)
    assert (compiles(), compiles()) == (1, 1)
    assert list(folder.glob("*/*")) == []


def test_a_folder_that_is_lost_midway_costs_only_a_compile(folder):
    doubled = kernel(double)
    shutil.rmtree(folder)
    folder.touch()
    assert compiles(doubled) == 1


def test_having_no_folder_at_all_costs_only_a_compile(monkeypatch):
    monkeypatch.setattr(caching.CacheImpl, "_locator_classes", [])
    assert (compiles(), compiles()) == (1, 1)


def test_an_edit_to_an_imported_file_is_seen_and_no_other_is(tmp_path, monkeypatch):
    (package := tmp_path / "tiny").mkdir()
    (package / "__init__.py").touch()
    (package / "middle.py").write_text("from tiny.rates import RATE")
    (package / "top.py").write_text(
        "from icmkit.icm.compiled import kernel\nfrom tiny import middle\n"
        "@kernel\ndef rate(): return middle.RATE"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def after_writing(name, text):
        (package / name).write_text(text)
        for remembering in (digests.module_digest, digests._imports, digests._source):
            remembering.cache_clear()
        importlib.invalidate_caches()
        rate = importlib.import_module("tiny.top").rate
        answer = rate(), len(rate.stats.cache_misses)
        for module in ("tiny", "tiny.top", "tiny.middle", "tiny.rates"):
            del sys.modules[module]
        return answer

    assert after_writing("rates.py", "RATE = 2") == (2, 1)
    assert after_writing("unused.py", "RATE = 9") == (2, 0)
    assert after_writing("rates.py", "RATE = 3") == (3, 1)
