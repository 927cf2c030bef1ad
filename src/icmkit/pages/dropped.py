"""Files dropped on a page, where one that is too large stops no other."""

from dataclasses import replace
from typing import Any

from icmkit.commands.histories import sources
from icmkit.pages.request import Asked, View
from icmkit.pages.site import part_html
from icmkit.player.results.gathering import LeftOut
from icmkit.readers.histories.files import Rationed
from icmkit.readers.sources import Upload
from icmkit.render.answer import Answer


def within_limit(asked: Asked) -> tuple[Asked, dict[str, str]]:
    """The request with the files that fit, and why each of the others is left out."""
    uploads = [one for one in sources(asked.options) if isinstance(one, Upload)]
    files = Rationed(uploads, asked.context.budget)
    if files.kept != uploads:
        asked = replace(asked, values={**asked.values, "text": files.kept})
    return asked, files.left_out


def results_answer(asked: Asked) -> Answer[Any]:
    return _answer_without(*within_limit(asked))


def _answer_without(fitting: Asked, unread: dict[str, str]) -> Answer[Any]:
    """The files that did not fit are named to the command, which then gives no return."""
    left_out = [LeftOut(name, b"", reason=reason) for name, reason in unread.items()]
    files = [*sources(fitting.options), *left_out]
    return replace(fitting, values={**fitting.values, "text": files}).answer("results")


def results_view(asked: Asked) -> View:
    fitting, unread = within_limit(asked)
    if unread and not fitting.values["text"]:
        return {"message": " ".join(f"{name} is left out: {why}." for name, why in unread.items())}
    shown = asked.shown(_answer_without(fitting, unread))
    first = part_html("next_steps", unread=unread, more=0, drill="")
    return shown | {"html": f"{first}{shown['html']}"}
