"""Other people's machines. Windows is only simulated here."""

import os
import shutil
import signal
import subprocess
import sys

import click
import pytest

from examples import ROOT
from icmkit.cli import main

DEAL = ["deal", "--stacks", "5,3", "--prizes", "9"]
posix = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110


def run(args, redirect="", **env):
    command = ["sh", "-c", f'"$@" {redirect}', "sh", sys.executable, "-m", "icmkit", *args]
    return subprocess.run(command, capture_output=True, env=os.environ | env)


@posix
def test_piped_text_is_utf8_whatever_the_code_page():
    text = run([*DEAL, "--names", "Аня,Бо"], PYTHONIOENCODING="cp1252").stdout.decode()
    assert "Аня" in text and "───" in text


@posix
@pytest.mark.parametrize(
    "args", [DEAL, [*DEAL, "--format", "json"], [*DEAL, "--format", "csv"], ["-h"]]
)
def test_a_full_disk_is_one_error(args):
    done = run(args, "> /dev/full")
    assert done.returncode == 2
    assert done.stderr == b"Error: cannot write the answer: No space left on device.\n"


@posix
@pytest.mark.parametrize(
    ("args", "redirect", "status", "said"),
    [
        (DEAL, ">&-", 2, b"standard output is closed"),
        (["finish", "--stacks", "-"], "<&-", 2, b"standard input is closed"),
        (["serve", "--port", "0"], ">&-", 2, b"standard output is closed"),
        (DEAL, "2>&-", 0, b"ICM pays"),
    ],
)
def test_a_closed_stream_is_no_traceback(args, redirect, status, said):
    done = run(args, redirect)
    assert (done.returncode, b"Traceback" in done.stderr) == (status, False)
    assert said in done.stdout + done.stderr


@posix
def test_ctrl_c_while_the_libraries_load_is_quiet():
    program = (
        "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "def hook(event, args):\n"
        "    if event == 'import' and args[0] == 'numpy': signal.raise_signal(signal.SIGINT)\n"
        "sys.addaudithook(hook); from icmkit.__main__ import run; run()"
    )
    done = subprocess.run([sys.executable, "-c", program, *DEAL], capture_output=True)
    assert (done.returncode, done.stderr) == (-signal.SIGINT, b"")


def test_click_expands_nothing_on_windows(monkeypatch, capsys):
    monkeypatch.setattr(click.core, "os", type("Windows", (), {**vars(os), "name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["icmkit", *DEAL, "--names", "$Ann,Bo"])
    monkeypatch.setenv("Ann", "expanded")
    main(standalone_mode=False)
    assert "$Ann" in capsys.readouterr().out


def test_a_wildcard_that_the_shell_left_is_expanded_for_histories(cli):
    assert len(cli.json("hands", "examples/sit-and-go/*.txt")["hands"]) == 20


def test_output_never_overwrites_an_input(cli, tmp_path):
    (counts := tmp_path / "counts.csv").write_text("5\n3\n")
    night = shutil.copytree(ROOT / "examples/sit-and-go", tmp_path / "night")
    results = shutil.copy(ROOT / "examples/results.csv", night)
    for args in (
        ["finish", "--stacks", counts, "--output", night / ".." / "counts.csv"],
        ["hands", night, "--output", night / "hands.txt"],
        ["review", night / "hands.txt", "--output", night / "summary.txt"],
        ["results", night, "--output", results],
    ):
        assert "one of the inputs" in cli.error(*args)
    assert counts.read_text() == "5\n3\n"
    for _ in range(2):  # an earlier answer in the folder is no input
        cli.text("hands", night, "--output", night / "hands.csv")
