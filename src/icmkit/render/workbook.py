"""A report as a formatted XLSX workbook: the data, the prizes, any grids, and a sheet of notes."""

import io
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, BinaryIO

import xlsxwriter

from icmkit.core.errors import InputError, printable
from icmkit.core.money import Currency
from icmkit.render.workbook_grids import add_grid_sheet
from icmkit.reports.model import Column, DataTable, Report, is_missing
from icmkit.reports.rows import by_row

_MOST_ROWS, _MOST_COLUMNS = 1_048_574, 16_384  # Excel's, less a header and a total


def write_xlsx(report: Report, warnings: Sequence[str], out: BinaryIO) -> None:
    tables = [report.data, *report.attachments]
    if any(t.length > _MOST_ROWS or len(t.columns) > _MOST_COLUMNS for t in tables):
        raise InputError(
            f"a workbook holds {_MOST_ROWS:,} rows and {_MOST_COLUMNS:,} columns. Use CSV instead."
        )
    # Built apart from `out`, because XlsxWriter hides a failed write inside its own error.
    packed = io.BytesIO()
    large = report.data.length > 10_000
    with xlsxwriter.Workbook(packed, {"constant_memory": large, "in_memory": not large}) as book:
        for table in tables:
            _add_table(book, table, report.currency)
        if printed := [add_grid_sheet(book, grids, report) for grids in report.grid_sheets]:
            printed[0].activate()
        about = book.add_worksheet("About")
        about.set_column(0, 0, 100, book.add_format({"text_wrap": True}))
        about.write_string(
            0, 0, f"icmkit: {report.title}", book.add_format({"bold": True, "font_size": 14})
        )
        facts = [f"{label}: {value}" for label, value in report.facts]
        for row, line in enumerate([report.verdict, *facts, *warnings, *report.notes], 1):
            about.write_string(row, 0, printable(line))
    out.write(packed.getbuffer())


def _add_table(book: Any, table: DataTable, currency: Currency) -> None:
    sheet = book.add_worksheet(table.title)
    sheet.freeze_panes(1, 0)
    formats = [{"num_format": _number_format(column, currency)} for column in table.columns]
    for at, column in enumerate(table.columns):
        sample = [column.show(value, currency) for value in [*column.values[:200], column.total]]
        title = column.title
        if column.key == "prize" and currency.code:
            title += f" ({currency.code})"
        sheet.set_column(at, at, min(max(map(len, [title, *sample])) + 3, 50))
        heading = {"bold": True, "bottom": 1, "bg_color": "#E6F0EB"}
        align = "left" if column.kind == "text" else "right"
        sheet.write_string(0, at, printable(title), book.add_format(heading | {"align": align}))
    plain = [book.add_format(style) for style in formats]
    for row, values in enumerate(by_row([column.values for column in table.columns]), 1):
        _write_row(sheet, row, values, plain)
    if table.has_total:
        totals = ["Total", *(column.total for column in table.columns[1:])]
        bold = [book.add_format(style | {"bold": True, "top": 1}) for style in formats]
        _write_row(sheet, table.length + 1, totals, bold)


def _write_row(sheet: Any, row: int, values: Sequence[Any], formats: list[Any]) -> None:
    for at, value in enumerate(values):
        if isinstance(value, str):  # never `write`, which would take "=1+1" for a formula
            sheet.write_string(row, at, printable(value), formats[at])
        elif not is_missing(value):
            sheet.write_number(
                row, at, float(value) if isinstance(value, Decimal) else value, formats[at]
            )


def _number_format(column: Column, currency: Currency) -> str:
    digits = currency.digits if column.kind == "money" else column.digits
    decimals = "." + "0" * digits if digits else ""
    whole = column.kind == "chips" and all(
        value == int(value) for value in column.values[:200] if not is_missing(value)
    )
    shape = {
        "text": "@",
        "count": "0",
        "chips": "#,##0" if whole else "#,##0.00##",
        "money": (f'"{currency.symbol}"' if currency.symbol else "") + f"#,##0{decimals}",
        "percent": f"0{decimals}%",
        "number": f"0{decimals}",
    }[column.kind]
    return f"+{shape};-{shape};{shape}" if column.signed else shape
