"""An answer as the bytes of a file, for the terminal and the server alike."""

import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import BinaryIO

from icmkit.reports import export, terminal
from icmkit.reports.model import Report


@dataclass(frozen=True)
class Answer:
    """Each form is built on demand: for a large field each is real work."""

    json: Callable[[], Mapping[str, object]]
    report: Callable[[], Report]
    documents: Mapping[str, Callable[[], Mapping[str, object]]] = field(default_factory=dict)
    warnings: Sequence[str] = ()

    def write(self, form: str, out: BinaryIO, *, for_excel: bool = False) -> None:
        """`form` is "json", "csv", "xlsx", "table", or the name of one of `documents`."""
        if form == "xlsx":
            from icmkit.reports.workbook import write_xlsx

            write_xlsx(self.report(), self.warnings, out)
            return
        # Excel needs the byte-order mark to take a CSV file as UTF-8.
        encoding = "utf-8-sig" if for_excel and form == "csv" else "utf-8"
        text = io.TextIOWrapper(out, encoding=encoding, errors="replace", newline="")
        try:
            if form == "json":
                export.write_json({**self.json(), "warnings": self.warnings}, text)
            elif form == "csv":
                export.write_csv(self.report().data, text)
            elif form == "table":
                text.write(terminal.plain(self.report()))
            else:
                export.write_json(self.documents[form](), text)
        finally:
            text.detach()
