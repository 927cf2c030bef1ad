"""The page's routes, answered in the browser itself. static/engine-worker.js calls `answer`."""

import gc
import json
import traceback
from collections.abc import Callable
from functools import lru_cache

import jinja2.runtime
from markupsafe import Markup, escape

from icmkit.core import limits
from icmkit.pages.jobs import MEDIA, Job, Reply, do, refusal
from icmkit.pages.site import ELSEWHERE, TOO_HEAVY


class _StoppedError(Exception):
    pass


def prepare() -> None:
    """Speed up rendering. The engine calls this once, before its first answer.

    In a browser MarkupSafe escapes text in pure Python, and a report repeats the same words many
    times, so Jinja is given an `escape` that remembers its results. On CPython without MarkupSafe's
    C part, that renders a four-handed push/fold report in 7.9 ms instead of 10.7 ms.
    """
    remembered = lru_cache(maxsize=4096)(escape)

    def escape_quickly(value: object) -> Markup:
        if type(value) is str:
            return remembered(value)
        return value if type(value) is Markup else escape(value)

    vars(jinja2.runtime)["escape"] = escape_quickly
    gc.freeze()  # The garbage collector need not look at the loaded modules again.


def answer(path: str, body: str, go_on: Callable[[int, int], bool]) -> tuple[int, str, bytes]:
    """The status, media type and content. `go_on` gets the progress, and returns False to stop."""

    def progress(done: int, total: int) -> None:
        if not go_on(done, total):
            raise _StoppedError

    name, _, form = path.partition(".")
    job = Job("command" if form else "view", name, body.encode(), form or "json")
    try:
        reply = _refused(job) or do(job, limits.REQUEST, progress)
    except _StoppedError:
        reply = refusal(422, "this was cancelled.")
    except MemoryError:
        reply = refusal(
            422, f"this needs more memory than the browser gives. {ELSEWHERE}", code="limit"
        )
    except Exception:
        traceback.print_exc()  # to the console, as a server would to its log
        reply = refusal(500, f"this could not be worked out in the browser. {ELSEWHERE}")
    return reply.status, MEDIA[job.form if reply.status == 200 else "json"], reply.content


def _refused(job: Job) -> Reply | None:
    """A refusal for a job that needs the raise solver, since a browser cannot run Numba."""
    if job.name == "preflop":
        return refusal(422, f"the raise solver {TOO_HEAVY}", code="limit")
    if job.name == "review" and json.loads(job.body).get("raises"):
        return refusal(422, f"judging raises {TOO_HEAVY}", "raises", code="limit")
    return None
