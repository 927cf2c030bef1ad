"""The page's routes, answered in the browser itself. static/engine-worker.js calls `answer`."""

import json
import traceback
from collections.abc import Callable

from icmkit import limits
from icmkit.pages.jobs import MEDIA, Job, Reply, do, refusal

_BUDGET = limits.Budget(
    2000,
    places=2000,
    finishes=250_000,
    unpacked_bytes=limits.REQUEST_UNPACKED_BYTES,
    workers=1,
)
_ELSEWHERE = "Run icmkit serve on a computer, and use its page."


class _StoppedError(Exception):
    pass


def answer(path: str, body: str, go_on: Callable[[int, int], bool]) -> tuple[int, str, bytes]:
    """The status, media type and content. `go_on` hears of progress, and may stop the work."""

    def progress(done: int, total: int) -> None:
        if not go_on(done, total):
            raise _StoppedError

    name, _, form = path.partition(".")
    job = Job("command" if form else "view", name, body.encode(), form or "json")
    try:
        reply = _refused(job) or do(job, _BUDGET, progress)
    except _StoppedError:
        reply = refusal(422, "this was cancelled.")
    except MemoryError:
        reply = refusal(422, f"this needs more memory than the browser gives. {_ELSEWHERE}")
    except Exception:
        traceback.print_exc()  # to the console, as a server would to its log
        reply = refusal(500, f"this could not be worked out in the browser. {_ELSEWHERE}")
    if reply.too_large:
        error = json.loads(reply.content)
        more = "For more than a browser can do, run icmkit serve on a computer."
        reply = refusal(reply.status, f"{error['message']} {more}", error["field"])
    return reply.status, MEDIA[job.form if reply.status == 200 else "json"], reply.content


def _refused(job: Job) -> Reply | None:
    """The raise solver needs compiled code."""
    if job.name == "preflop":
        return refusal(422, f"the raise solver is too heavy for a browser. {_ELSEWHERE}")
    if job.name == "review" and json.loads(job.body).get("raises"):
        return refusal(422, f"judging raises is too heavy for a browser. {_ELSEWHERE}", "raises")
    return None
