"""A result in each of its forms, for the terminal, the server and Python alike."""

import codecs
import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, BinaryIO, Generic

from icmkit import reports
from icmkit.core.notices import Notice
from icmkit.core.option_names import Spelling, spell
from icmkit.core.result import AnyResult
from icmkit.render import export, terminal
from icmkit.reports.model import DataTable, Report


@dataclass(frozen=True)
class Answer(Generic[AnyResult]):
    """A result with the options for showing it.

    Each form is built only when it is asked for, since for a large field that takes time.
    """

    result: AnyResult
    shown: Mapping[str, Any] = field(default_factory=dict)  # options for the result's report
    documents: Mapping[str, Callable[[], Mapping[str, object]]] = field(default_factory=dict)
    # Makes the sheet that the players sign, with its notices. It is written as the form "html".
    sheet: Callable[[], tuple[Report, list[Notice]]] | None = None

    # Notices from reading the options' text. The result lacks them, as it got only the values.
    doubts: Sequence[Notice] = ()

    @property
    def notices(self) -> list[Notice]:
        return list(dict.fromkeys([*self.doubts, *self.result.notices]))

    def report(self, spelling: Spelling) -> Report:
        return reports.report_of(self.result, **self.shown).spelled(spelling)

    def warnings(self, spelling: Spelling, report: Report | None = None) -> list[str]:
        """The notices' messages, without those that `report` already shows in its own way."""
        covered = report.covers if report else ()
        return messages([notice for notice in self.notices if notice.code not in covered], spelling)

    def signed(self, spelling: Spelling) -> tuple[Report, list[str]]:
        """The sheet that the players sign, and the warnings to print on it."""
        assert self.sheet
        report, notices = self.sheet()
        return report, messages([*self.doubts, *notices], spelling)

    def data(self) -> DataTable:
        first, *more = parts = list(reports.data_of(self.result))
        if not more:
            return first
        columns = [
            replace(column, values=[value for part in parts for value in part.columns[at].values])
            for at, column in enumerate(first.columns)
        ]
        return replace(first, columns=columns)

    def write(
        self, form: str, out: BinaryIO, spelling: Spelling, *, for_excel: bool = False
    ) -> None:
        """`form` is "json", "csv", "xlsx", "table", "html", or the name of one of `documents`."""
        if form == "xlsx":
            from icmkit.render.workbook import write_xlsx

            data = self.data()
            write_xlsx(replace(self.report(spelling), data=data), self.warnings(spelling), out)
            return
        # Excel needs the byte-order mark to take a CSV file as UTF-8.
        if for_excel and form == "csv":
            out.write(codecs.BOM_UTF8)
        with io.TextIOWrapper(_Borrowed(out), "utf-8", "replace", newline="") as text:
            if form == "json":
                export.write_json(self._fields(spelling), text)
            elif form == "csv":
                export.write_csv(reports.data_of(self.result), text)
            elif form == "table":
                text.write(terminal.plain(self.report(spelling)))
            elif form == "html":
                from icmkit.render.html import report_html

                text.write(report_html(*self.signed(spelling), "sheet_file"))
            else:
                export.write_json(self.documents[form]().items(), text)

    def _fields(self, spelling: Spelling) -> Iterator[tuple[str, object]]:
        yield from reports.json_of(self.result).items()
        # Hands are read as they are written, so their notices are complete only at this point.
        notices, warnings = self.notices, self.warnings(spelling)
        yield "warnings", warnings
        yield (
            "notices",
            (
                {"code": notice.code, "field": notice.field, "message": message}
                for notice, message in zip(notices, warnings, strict=True)
            ),
        )


def messages(notices: list[Notice], spelling: Spelling) -> list[str]:
    return [spell(notice.template, spelling) for notice in notices]


class _Borrowed(io.RawIOBase):
    """Writes to a stream that stays open when this is closed, even after a failed write."""

    name = ""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        return self._stream.write(data)
