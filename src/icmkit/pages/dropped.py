"""Files dropped on a page. One that is too large is left out, and the others are still read."""

from dataclasses import replace
from typing import Any

from icmkit.commands.histories import sources
from icmkit.pages.request import View, ViewRequest
from icmkit.pages.site import part_html
from icmkit.player.results.gathering import LeftOut
from icmkit.readers.histories.files import Rationed
from icmkit.readers.sources import Upload
from icmkit.render.answer import Answer


def within_limit(request: ViewRequest) -> tuple[ViewRequest, dict[str, str]]:
    """The request with the files that fit, and why each of the others is left out."""
    uploads = [file for file in sources(request.options) if isinstance(file, Upload)]
    files = Rationed(uploads, request.context.budget)
    if files.kept != uploads:
        request = replace(request, values={**request.values, "text": files.kept})
    return request, files.left_out


def results_answer(request: ViewRequest) -> Answer[Any]:
    return _answer_without(*within_limit(request))


def _answer_without(fitting: ViewRequest, unread: dict[str, str]) -> Answer[Any]:
    """Tell the command which files did not fit, so that it states no return on partial results."""
    left_out = [LeftOut(name, b"", reason=reason) for name, reason in unread.items()]
    files = [*sources(fitting.options), *left_out]
    return replace(fitting, values={**fitting.values, "text": files}).answer("results")


def results_view(request: ViewRequest) -> View:
    fitting, unread = within_limit(request)
    if unread and not fitting.values["text"]:
        return {"message": " ".join(f"{name} is left out: {why}." for name, why in unread.items())}
    shown = request.view_of(_answer_without(fitting, unread))
    first = part_html("next_steps", unread=unread, more=0, drills=())
    return shown | {"html": f"{first}{shown['html']}"}
