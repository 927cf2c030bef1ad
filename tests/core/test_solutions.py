"""The cache of solutions on disk."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import icmkit
from icmkit.core.cache import remembered
from icmkit.core.storage import solutions
from icmkit.core.storage.digests import key_digest


def is_solved_anew(key, size=3):
    """Asks for some arrays, checks them, and says whether the work had to be done."""
    calls = []

    def work():
        calls.append(key)
        return {"values": np.arange(size)}

    assert remembered(key, work, cache=True)["values"].tolist() == list(range(size))
    return bool(calls)


def python(program, **env):
    command = [sys.executable, "-c", program]
    return subprocess.check_output(command, text=True, env=os.environ | env).strip()


@pytest.fixture
def small_limit(monkeypatch):
    monkeypatch.setattr(solutions, "_MOST_BYTES", 100_000)
    monkeypatch.setattr(solutions, "_BLOCK_BYTES", 1000)


def test_arrays_come_back_exactly():
    arrays = {
        "file": np.asfortranarray(np.random.default_rng(0).random((3, 4), np.float32)),
        "flags": np.array([True, False]),
        "none": np.empty((0, 169)),
        "single": np.array(7),
        "lines": np.array(["F R", "Ä"]),
    }
    remembered("key", lambda: arrays, cache=True)
    again = remembered("key", pytest.fail, cache=True)
    assert list(again) == list(arrays)
    for name, array in arrays.items():
        np.testing.assert_array_equal(again[name], array, strict=True)
        assert again[name].flags.writeable


def test_nothing_is_pickled():
    with pytest.raises(ValueError, match="allow_pickle"):
        remembered("key", lambda: {"things": np.array([{}])}, cache=True)


def test_keys_that_look_alike_are_told_apart():
    large = np.zeros(5000)
    changed = large.copy()
    changed[2500] = 1e-300
    keys = [
        *(None, "None", "", b"", (), ((),), ((), ()), (((),),), "1", b"1", "\udc80"),
        *(1, 1.0, True, (1,), Decimal(1), Fraction(1), np.int32(1), 0.0, -0.0, 0.3, 0.1 + 0.2),
        *(("ab", "c"), ("a", "bc"), ((1,), 2), ((1, 2),), (1, (2,)), 2**64, 2**64 + 1),
        *(np.zeros(4), np.zeros((2, 2)), np.zeros(4, np.int64), np.zeros(8, np.float32)),
        *(np.arange(4).reshape(2, 2), np.arange(4).reshape(2, 2).T, large, changed),
    ]
    assert len(set(map(key_digest, keys))) == len(keys)
    strided = np.arange(12).reshape(3, 4).T[::2]
    assert key_digest(strided) == key_digest(np.ascontiguousarray(strided))


@pytest.mark.parametrize(
    "key", [[1], {1}, {"a": 1}, object(), np.array([None]), np.ma.array([1], mask=[True])]
)
def test_other_keys_are_refused(key):
    with pytest.raises(TypeError, match="cache key"):
        remembered(("table", (key,)), dict, cache=True)


def test_another_process_finds_it_until_the_code_or_a_table_changes(tmp_path):
    copy = tmp_path / "icmkit"
    shutil.copytree(Path(icmkit.__file__).parent, copy, ignore=shutil.ignore_patterns("*.nb?"))
    program = """
import numpy as np
from icmkit.core.cache import remembered
remembered(("a", 1.5, None, b"b", np.arange(3)), lambda: print("solved") or {}, cache=True)"""
    assert is_solved_anew(("a", 1.5, None, b"b", np.arange(3)))
    assert python(program, PYTHONPATH=str(tmp_path)) == ""
    for name in ("solvers/pots.py", "holdem/tables/heads_up.npy"):
        with (copy / name).open("ab") as file:
            file.write(b"\n")
        assert python(program, PYTHONPATH=str(tmp_path)) == "solved"


def test_without_the_cache_nothing_is_read_written_or_imported(cache_folder):
    program = """
import sys
from icmkit.core.cache import remembered
arrays = remembered("key", dict, cache=False)
print(arrays, {"platformdirs", "icmkit.core.storage"} & set(sys.modules))"""
    assert python(program) == "{} set()"
    assert not cache_folder.exists()
    assert is_solved_anew("key")
    assert remembered("key", dict, cache=False) == {}


def test_any_damage_costs_one_solve(cache_folder):
    is_solved_anew("other", size=4)
    (other,) = cache_folder.glob("*.npz")
    is_solved_anew("key")
    (path,) = set(cache_folder.glob("*.npz")) - {other}
    good = path.read_bytes()
    cut = [good[:length] for length in range(0, len(good), 7)]
    flipped = [good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :] for at in range(0, len(good), 3)]
    for damaged in (*cut, *flipped, good + b"0", other.read_bytes()):
        path.write_bytes(damaged)
        assert (is_solved_anew("key"), is_solved_anew("key")) == (True, False)


def test_a_folder_that_cannot_be_written_costs_only_time(cache_folder, tmp_path, monkeypatch):
    is_solved_anew("key")
    (path,) = cache_folder.glob("*.npz")
    path.unlink()
    path.mkdir()
    assert is_solved_anew("key")
    assert list(cache_folder.glob("*.part")) == []
    (tmp_path / "file").touch()
    for folder in (tmp_path / "file", tmp_path / "file/below", "~no-such-user-of-icmkit"):
        monkeypatch.setenv("ICMKIT_CACHE_DIR", str(folder))
        assert is_solved_anew("key") and is_solved_anew("key")


def test_an_error_in_the_work_is_not_hidden():
    def work():
        raise OSError("a table is missing")

    with pytest.raises(OSError, match="a table is missing"):
        remembered("key", work, cache=True)


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME is a Linux setting")
def test_the_default_is_the_users_cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("ICMKIT_CACHE_DIR", "")
    is_solved_anew("key")
    assert len(list(tmp_path.glob("icmkit/*.npz"))) == 1


def test_the_least_recently_used_go_and_only_our_own(cache_folder, small_limit):
    cache_folder.mkdir(parents=True)
    names = ("notes.txt", "mine.npz", "icmkit-deal.npz", f"{'a' * 64}.npz", "film.part")
    theirs = [cache_folder / name for name in names]
    abandoned = cache_folder / f"icmkit-{'a' * 64}.{'b' * 12}.part"
    for path in (*theirs, abandoned):
        path.write_bytes(b"0" * 10_000)
        os.utime(path, (0, 0))
    is_solved_anew("favourite")
    for key in range(60):
        assert is_solved_anew(key, size=800)
        assert not is_solved_anew("favourite")
        ours = set(cache_folder.iterdir()) - set(theirs)
        assert sum(path.stat().st_size for path in ours) <= 100_000
        for path in ours:  # a minute passes, since a file's clock may tick slower than this loop
            os.utime(path, (0, path.stat().st_mtime - 60))
    assert all(path.exists() for path in theirs) and not abandoned.exists()
    assert not is_solved_anew(59, size=800)
    assert is_solved_anew(0, size=800)
    assert is_solved_anew("huge", size=20_000) and is_solved_anew("huge", size=20_000)
    assert not is_solved_anew("favourite")


def test_few_writes_list_the_folder(monkeypatch, small_limit):
    listed = []
    monkeypatch.setattr(solutions, "_clear_out", listed.append)
    for key in range(55):
        is_solved_anew(key)
    assert len(listed) == 5  # the spare room holds ten, so each eleventh write clears out


def test_many_writers_at_once_get_their_own_arrays(cache_folder, small_limit):
    sizes = np.random.default_rng(0).integers(800, 830, 400).tolist()
    with ThreadPoolExecutor(6) as pool:
        solved = list(pool.map(is_solved_anew, sizes, sizes))
    assert set(solved) == {True, False}
    assert list(cache_folder.glob("*.part")) == []
