"""The work behind each route, as plain data in and bytes out, so that any process can do it."""

import base64
import binascii
import io
import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, cast

from icmkit.commands import load
from icmkit.commands.options import Context
from icmkit.core.arrays import Progress
from icmkit.core.errors import InputError, LimitError, quoted
from icmkit.core.limits import Budget
from icmkit.core.option_names import as_json_key, spell
from icmkit.core.words import listed
from icmkit.pages.request import ViewRequest
from icmkit.pages.site import command_of, spelling_on
from icmkit.pages.solved import SOLVED, Solved, key_of, recall
from icmkit.pages.views import DOWNLOADS, VIEWS, totals
from icmkit.readers.json_sheets import parse_json
from icmkit.readers.sources import Upload

MEDIA = {
    "json": "application/json",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@dataclass(frozen=True)
class Job:
    """A command's answer in some `form`, or a view for the page."""

    kind: Literal["command", "view"]
    name: str
    body: bytes
    form: str = "json"
    cache: bool = False  # solutions may be kept on disk, as they cannot be in a browser

    @property
    def is_from_a_form(self) -> bool:
        """Whether a page's form made the request. It may then hold keys that are not options."""
        return self.kind == "view" or (self.form != "json" and self.name in DOWNLOADS)


@dataclass(frozen=True)
class Reply:
    status: int
    content: bytes
    too_large: bool = False  # refused only for its size
    solved: Solved | None = None  # for the process that serves the page to keep


def as_json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def refusal(status: int, message: str, field: str | None = None, **more: object) -> Reply:
    return Reply(status, as_json({"field": field, "message": message, **more}))


def do(job: Job, budget: Budget, progress: Progress) -> Reply:
    options: dict[str, object] = {}
    context = Context(
        on_screen=job.kind == "view", progress=progress, budget=budget, cache=job.cache
    )
    # Only the API asks for JSON. A request for any other form comes from the page.
    spelling = as_json_key if (job.kind, job.form) == ("command", "json") else spelling_on(job.name)
    try:
        options = _options(job)
        request = ViewRequest(options, context, spelling)
        if job.kind == "view":
            view = VIEWS[job.name](request)
            solved = cast(Solved | None, view.pop(SOLVED, None))
            return Reply(200, as_json(view), solved=solved)
        out = io.BytesIO()
        answer = DOWNLOADS[job.name](request) if job.is_from_a_form else request.answer(job.name)
        answer.write(job.form, out, spelling, for_excel=True)
        return Reply(200, out.getvalue())
    except InputError as error:
        too_large, more = isinstance(error, LimitError), dict[str, object]()
        if job.kind == "view" and not too_large:
            more = {"item": error.item, "totals": totals(options, context)}
        refused = refusal(
            422, spell(error.template, spelling), error.field, code=error.code, **more
        )
        return replace(refused, too_large=too_large)
    except StopIteration as fault:  # a future cannot carry this exception, and would never finish
        raise RuntimeError from fault


def is_solved(job: Job) -> bool:
    """Whether the job only moves through a preflop tree that is already solved and in memory."""
    try:
        return (job.kind, job.name) == ("view", "preflop") and bool(recall(key_of(_options(job))))
    except InputError:
        return False


def is_slow(job: Job) -> bool:
    """Whether the job may work for long before it first reports progress, and so cannot be stopped.

    That holds for the commands and options that are declared slow, and for any uploaded file,
    which may be a workbook.
    """
    command = command_of(job.name)
    if command and command.is_slow:
        return True
    try:
        values = _options(job)
    except InputError:
        return False  # It will be refused at once.
    declared = command.options if command else ()
    if any(option.is_slow and values.get(option.name) is not None for option in declared):
        return True
    return any(map(_holds_upload, values.values()))


def _holds_upload(value: object) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    return any(isinstance(item, Upload) for item in (value if isinstance(value, list) else [value]))


def _options(job: Job) -> dict[str, object]:
    try:
        options = parse_json(job.body)
    except ValueError:
        options = None
    if not isinstance(options, dict):
        raise InputError('the request is not a JSON object. Send one like {"stacks": [5, 3]}.')
    keys = [key for key, _ in getattr(options, "repeats", None) or ()]
    if twice := next((key for key, count in Counter(keys).items() if count > 1), None):
        raise InputError(f"{quoted(twice)} is given twice. Give it once.", field=twice)
    command = command_of(job.name)
    for option in command.options if command else ():
        if option.terminal_only and (name := option.name) in options:
            raise InputError(f"a request takes no {name}. That is for the command.", field=name)
    if not job.is_from_a_form:
        known = [option.name for option in load(job.name).request_options]
        # A page's download also brings the game's blinds, for stacks in big blinds.
        taken = known if job.form == "json" else [*known, "game_blinds"]
        if (unknown := next((key for key in options if key not in taken), None)) is not None:
            raise InputError(
                f"{job.name} takes no {quoted(unknown)}. It takes {listed(known, most=99)}.",
                field=unknown,
            )
    return {key: _with_uploads(value, key) for key, value in options.items()}


def _with_uploads(value: object, field: str) -> object:
    """A file travels as {"base64": its contents, "name": a label for messages}."""
    if isinstance(value, list):
        return [_upload(item, field) if isinstance(item, dict) else item for item in value]
    # An object with no file in it stays as it is, since two players may have the same name.
    if isinstance(value, dict) and any(
        isinstance(item, dict) and "base64" in item for item in value.values()
    ):
        return {key: _upload(item, field) for key, item in value.items()}
    return _upload(value, field)


def _upload(value: object, field: str) -> object:
    if not isinstance(value, Mapping) or "base64" not in value:
        return value
    try:
        return Upload(
            str(value.get("name", "upload")), base64.b64decode(value["base64"], validate=True)
        )
    except (binascii.Error, ValueError, TypeError):
        raise InputError(
            f"{field} is not valid base64. Encode the file again.", field=field, code="unreadable"
        ) from None
