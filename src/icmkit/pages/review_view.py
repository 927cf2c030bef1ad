"""The review page's view: the report, with its tournaments, unread files and drill."""

from dataclasses import replace
from typing import Any

from icmkit.commands.histories import read_history
from icmkit.core.errors import InputError
from icmkit.core.option_names import spell
from icmkit.pages.drill import drill_of
from icmkit.pages.dropped import within_limit
from icmkit.pages.links import solver_link
from icmkit.pages.request import View, ViewRequest
from icmkit.pages.site import form_part_html, part_html
from icmkit.pages.tournament_list import (
    FIELDS,
    entries_in,
    key_of_all,
    only_for,
    rows_of,
    typed_options,
)
from icmkit.player.reviewing.result import Review
from icmkit.readers.histories.reading import refuse_if_empty
from icmkit.readers.histories.skipped import reasons_by_file
from icmkit.render.answer import Answer


class _Files:
    """A request's files. They are read before the review, to learn which tournaments they hold."""

    def __init__(self, request: ViewRequest) -> None:
        self._request, left_out = within_limit(request)
        self.are_all_left_out = bool(left_out) and not self._request.values["text"]
        self.hands = read_history(self._request.options)
        self.entries = entries_in(self.hands)
        self.key = key_of_all(self.entries)
        self.unread = left_out | reasons_by_file(self.hands.skipped)
        # The form has fields for all tournaments, but they apply only to those that were there when
        # they were typed. A tournament that was added later waits until the user confirms them.
        self._for_all = {name: request.values[name] for name in FIELDS if request.options.has(name)}
        typed_for = request.values.get("typed_for")
        keys = typed_for if isinstance(typed_for, list) else []
        is_for_all = not self._for_all or typed_for in (True, self.key)
        self._covered = [entry for entry in self.entries if is_for_all or entry.key in keys]
        self.waiting = [entry for entry in self.entries if not (is_for_all or entry.key in keys)]

    def review(self) -> Answer[Review]:
        request = self._request
        try:
            for_all = only_for(self._for_all, self._covered, self.waiting)
            return request.answer("review", **typed_options(for_all, request.values, self.entries))
        except InputError as error:
            error.field = self._field_at_fault(error)
            raise

    def _field_at_fault(self, error: InputError) -> str | None:
        """The field to show the error beside.

        Each tournament's values are tried alone, with no hands. If that gives the same error, the
        fault is in that tournament's field, and not in the field for all.
        """
        for entry in self.entries if error.field in (*FIELDS, "field", "pool") else ():
            own = typed_options({}, self._request.values, [entry])
            try:
                if any(own.values()):
                    self._request.answer("review", **own, text="")
            except InputError as again:
                if again.template == error.template:
                    names = {"field": "players_left", "pool": "prizes"}
                    return entry.field(names.get(str(error.field), str(error.field)))
        return error.field


def answer(request: ViewRequest) -> Answer[Any]:
    return _Files(request).review()


def view(request: ViewRequest) -> View:
    files = _Files(request)
    if not files.entries:
        why = _why_none(files, request)
        return {"message": why, "html": part_html("no_hands", why=why, unread=files.unread)}
    listing: View = {"key": files.key, "held_back": len(files.waiting)}
    try:
        reviewed = files.review()
    except InputError as error:
        # Send the tournaments' fields with the error, so that the user can correct the wrong one.
        refusal = {
            "field": error.field,
            "message": spell(error.template, request.spelling),
            "code": error.code,
        }
        return listing | refusal | _tournaments(files, None)
    result = reviewed.result
    report = request.report(reviewed, link=solver_link)
    shown = request.view_of(reviewed, replace(report, covers=(*report.covers, "skipped")))
    questions, offers = drill_of(result)
    first = part_html(
        "next_steps",
        unread=files.unread,
        more=result.more_with_raises,
        drills=offers,
    )
    return {
        **listing,
        **_tournaments(files, result),
        **shown,
        "html": f"{first}{shown['html']}",
        "questions": [part_html("question", question=question) for question in questions],
    }


def _tournaments(files: _Files, result: Review | None) -> View:
    rows = rows_of(files.entries, result)
    return {"tournaments": form_part_html("tournaments", "review", rows=rows)}


def _why_none(files: _Files, request: ViewRequest) -> str:
    if files.are_all_left_out:
        return "every file is past a limit, and is left out."
    try:
        refuse_if_empty(files.hands, "text")
    except InputError as error:
        return spell(error.template, request.spelling)
    return "there are no hands here that can be reviewed. Give no-limit hold'em tournament hands."
