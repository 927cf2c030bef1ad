"""The command while it compiles, with tiny kernels put in the way of a real `deal`."""

import json
import os
import subprocess
import sys

import pytest

KERNELS = '''
import ctypes, os, signal, threading
from concurrent.futures import ThreadPoolExecutor
from icmkit.icm.compiled import kernel
from icmkit.core.workers import on_processes

@kernel
def one(): return 1

@kernel
def two(): return one() + 1

def ctrl_c(process=os.getpid()):
    os.kill(process, signal.SIGINT)

def never_compiled(): pass

@kernel
def endless(): never_compiled()

def stall(process=os.getpid()):
    """Compiles for ever, and sends Ctrl-C meanwhile. Like LLVM, it lets no Python handler run."""
    from numba.extending import overload

    @overload(never_compiled)
    def _():
        threading.Timer(0.05, ctrl_c, [process]).start()
        while True:
            ctypes.CDLL(None).pthread_mutex_lock(held := (ctypes.c_char * 64)())
            ctypes.CDLL(None).pthread_mutex_lock(held)

    endless()

def on_a_thread():
    with ThreadPoolExecutor(1) as pool:
        pool.submit(stall).result()

def in_a_worker():
    list(on_processes(stall, [os.getpid()] * 40, 2))

def swallowed():
    ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGINT))()
    threading.Event().wait()
'''
PROGRAM = """
import signal, sys, tiny
from icmkit.__main__ import run
from icmkit.render.answer import Answer

write = Answer.write
Answer.write = lambda *args, **more: (tiny.{work}(), write(*args, **more))
signal.signal(signal.SIGINT, signal.default_int_handler)
run()
"""


def deal(folder, work, *more):
    (folder / "tiny.py").write_text(KERNELS)
    args = ["deal", "--stacks", "5,3", "--prizes", "8", *more]
    paths = os.pathsep.join(map(os.path.abspath, sys.path))
    return subprocess.run(
        [sys.executable, "-c", PROGRAM.format(work=work), *args],
        cwd=folder,
        env=os.environ | {"NUMBA_CACHE_DIR": str(folder / "numba"), "PYTHONPATH": paths},
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_it_says_so_once_and_only_when_it_compiles(tmp_path):
    first, second = (deal(tmp_path, "two", "--format", "json") for _ in range(2))
    assert first.stderr.startswith("Compiling") and first.stderr.count("\n") == 1
    assert second.stderr == ""
    assert json.loads(first.stdout) == json.loads(second.stdout)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="stalls in the C library of Linux")
@pytest.mark.parametrize("work", ["stall", "on_a_thread", "in_a_worker", "swallowed"])
def test_ctrl_c_stops_it_and_leaves_no_half_written_file(tmp_path, work):
    (tmp_path / "out").mkdir()
    done = deal(tmp_path, work, "--output", "out/deal.json")
    *notice, blank, last = done.stderr.splitlines()
    assert (done.returncode, done.stdout, blank, last) == (1, "", "", "Aborted!")
    assert [line.split()[0] for line in notice] == ([] if work == "swallowed" else ["Compiling"])
    assert list((tmp_path / "out").iterdir()) == []
