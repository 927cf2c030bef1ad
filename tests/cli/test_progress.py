import io
import sys
import time

from icmkit.cli import progress


class Screen(io.StringIO):
    def isatty(self):
        return True


def test_long_work_shows_a_bar_on_a_terminal_only(monkeypatch):
    with progress.progress_bar() as report:
        assert report is None
    monkeypatch.setattr(sys, "stderr", screen := Screen())
    monkeypatch.setattr(progress, "_SECONDS_BEFORE_BAR", 0)
    monkeypatch.setenv("TERM", "xterm")
    with progress.progress_bar() as report:
        report(2, 5)
        for _ in range(600):
            if "40%" not in screen.getvalue():
                time.sleep(0.05)
    assert "40%" in screen.getvalue()
