"""What a view is asked, and how it shows a command's answer."""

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

View = dict[str, object]
_ALWAYS_IN_VIEW = ("Players", "Total chips", "Pool", "Hands", "Tournaments", "Reviewed")


@dataclass(frozen=True)
class Asked:
    """A form's values, and the words that its page has for the options."""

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

    def shown(
        self, answer: Answer[Any], report: Report | None = None, warnings: list[str] | None = None
    ) -> View:
        report = report or self.report(answer)
        warnings = answer.warnings(self.spelling, report) if warnings is None else warnings
        return {
            "html": report_html(report, warnings),
            "totals": {label: value for label, value in report.facts if label in _ALWAYS_IN_VIEW},
        }
