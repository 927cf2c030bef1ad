"""A page's request to a view, with the steps that turn it into a command's answer as HTML."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from icmkit.commands import load
from icmkit.commands.options import Context, Options
from icmkit.commands.standings import STANDINGS
from icmkit.core.option_names import Spelling
from icmkit.render.answer import Answer
from icmkit.render.html import report_html
from icmkit.reports.model import Report

View = dict[str, object]  # What is sent back to the page's script, as JSON.
ALWAYS_IN_VIEW = ("Players", "Total chips", "Pool", "Hands", "Tournaments", "Decisions reviewed")


@dataclass(frozen=True)
class ViewRequest:
    """A form's values. `spelling` names an option in a message as that form labels it."""

    values: Mapping[str, object]
    context: Context
    spelling: Spelling

    @property
    def options(self) -> Options:
        return Options(self.values, self.context, STANDINGS)

    def answer(self, command: str, **changes: object) -> Answer[Any]:
        return load(command).answer({**self.values, **changes}, self.context)

    def report(self, answer: Answer[Any], **options: object) -> Report:
        return replace(answer, shown={**answer.shown, **options}).report(self.spelling)

    def view_of(
        self, answer: Answer[Any], report: Report | None = None, warnings: list[str] | None = None
    ) -> View:
        report = report or self.report(answer)
        warnings = answer.warnings(self.spelling, report) if warnings is None else warnings
        return {
            "html": report_html(report, warnings),
            "totals": {label: value for label, value in report.facts if label in ALWAYS_IN_VIEW},
        }
