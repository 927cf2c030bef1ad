"""An answer as the bytes of a file, for the terminal and the server alike."""

import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import BinaryIO

from icmkit.reports import export, terminal
from icmkit.reports.model import Report, Table


@dataclass(frozen=True)
class Answer:
    """Each form is built on demand: for a large field each is real work."""

    json: Callable[[], Mapping[str, object]]
    report: Callable[[], Report]
    documents: Mapping[str, Callable[[], Mapping[str, object]]] = field(default_factory=dict)
    warnings: Sequence[str] = ()
    # The data in parts, where it is too long to hold. It stands in for the report's.
    blocks: Callable[[], Iterable[Table]] | None = None

    def write(self, form: str, out: BinaryIO, *, for_excel: bool = False) -> None:
        """`form` is "json", "csv", "xlsx", "table", or the name of one of `documents`."""
        if form == "xlsx":
            from icmkit.reports.workbook import write_xlsx

            data = _joined(list(self.blocks())) if self.blocks else None
            report = self.report()
            write_xlsx(replace(report, data=data or report.data), self.warnings, out)
            return
        # Excel needs the byte-order mark to take a CSV file as UTF-8.
        encoding = "utf-8-sig" if for_excel and form == "csv" else "utf-8"
        text = io.TextIOWrapper(out, encoding=encoding, errors="replace", newline="")
        try:
            if form == "json":
                export.write_json({**self.json(), "warnings": self.warnings}, text)
            elif form == "csv":
                export.write_csv(self.blocks() if self.blocks else [self.report().data], text)
            elif form == "table":
                text.write(terminal.plain(self.report()))
            else:
                export.write_json(self.documents[form](), text)
        finally:
            text.detach()


def _joined(blocks: list[Table]) -> Table:
    columns = [
        replace(column, values=[value for block in blocks for value in block.columns[at].values])
        for at, column in enumerate(blocks[0].columns)
    ]
    return replace(blocks[0], columns=columns)
