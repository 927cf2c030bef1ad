"""What python-calamine does not tell of a sheet: what is hidden, and which formulas have no value.

Each function gives the marks of a workbook's sheets, by their names.
"""

import io
import posixpath
import re
import warnings
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from xml.etree import ElementTree

# openpyxl is several times slower than calamine, so it is spared a sheet that has none of these.
_WORTH_A_LOOK = (
    rb"""hidden\s*=\s*["'][1t]""",
    rb"""ht=["']0(?:\.0*)?["']""",
    rb"""width=["']0(?:\.0*)?["']""",
    rb"f>(?<=[/:]f>)(?!<v>[^<])",
    rb"<f\s[^<>]*/>(?!<v>[^<])",
)
_STRICT_NAMESPACE = b"http://purl.oclc.org/ooxml/spreadsheetml/main"
_USUAL_NAMESPACE = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
# The first cell and the last, each as a row and a column from 0, which is how calamine has them.
Merge = tuple[tuple[int, int], tuple[int, int]]


@dataclass
class Marks:
    """Rows are numbered from 1, and columns from 0."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    formulas: list[tuple[int, int]] = field(default_factory=list)  # that may have no saved value
    merged: list[Merge] = field(default_factory=list)
    # The size of an ODS sheet, which has to be checked before calamine opens it.
    area: int = 0  # from A1 to the last value
    text: int = 0  # its length, with each repeat counted


def xlsx_marks(archive: zipfile.ZipFile) -> dict[str, Marks]:
    sheets = ((name, archive.read(path)) for name, path in _sheet_paths(archive).items())
    return {
        name: _xlsx_sheet_marks(xml)
        for name, xml in sheets
        if any(re.search(pattern, xml) for pattern in _WORTH_A_LOOK)
    }


def _sheet_paths(archive: zipfile.ZipFile) -> dict[str, str]:
    targets = {
        link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.get("Target", "")))[1:]
        for link in ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    }
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    return {
        sheet.get("name", ""): targets[value]
        for sheet in sheets
        for key, value in sheet.items()
        if key.endswith("}id") and targets.get(value) in archive.namelist()
    }


def _xlsx_sheet_marks(xml: bytes) -> Marks:
    # load_workbook tells what is hidden only if it keeps every cell and style in memory.
    from openpyxl.worksheet._reader import WorkSheetParser

    source = io.BytesIO(xml.replace(_STRICT_NAMESPACE, _USUAL_NAMESPACE))
    parser, marks = WorkSheetParser(source, shared_strings=defaultdict(str)), Marks()
    parser.parse_formula = str  # What a formula says is of no use here, and is slow to work out.
    with warnings.catch_warnings(action="ignore"):  # They tell what saving the file would lose.
        for number, cells in parser.parse():
            marks.formulas += [
                (number, cell["column"] - 1) for cell in cells if cell["data_type"] == "f"
            ]
            if _is_hidden(parser.row_dimensions.pop(str(number), {}), "ht"):
                marks.hidden_rows.append(range(number, number + 1))
    for column in parser.column_dimensions.values():
        if _is_hidden(column, "width"):
            marks.hidden_columns.append(range(int(column["min"]) - 1, int(column["max"])))
    return marks


def _is_hidden(attributes: dict[str, str], size: str) -> bool:
    return attributes.get("hidden") in ("1", "true") or float(attributes.get(size, 1)) == 0


def xls_marks(data: bytes) -> dict[str, Marks]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    return {
        sheet.name: Marks(
            [range(at + 1, at + 2) for at, row in sheet.rowinfo_map.items() if row.hidden],
            [range(at, at + 1) for at, column in sheet.colinfo_map.items() if column.hidden],
        )
        for sheet in book.sheets()
    }


def ods_marks(archive: zipfile.ZipFile) -> dict[str, Marks]:
    tables = ElementTree.fromstring(archive.read("content.xml")).iter(f"{_TABLE}table")
    return {table.get(f"{_TABLE}name", ""): _ods_sheet_marks(table) for table in tables}


def _ods_sheet_marks(table: ElementTree.Element) -> Marks:
    marks, width = Marks(), 0
    columns = _spans(list(table.iter(f"{_TABLE}table-column")), "columns", first=0)
    marks.hidden_columns = [span for span, column in columns if not _is_visible(column)]
    for numbers, row in _spans(list(table.iter(f"{_TABLE}table-row")), "rows", first=1):
        if not _is_visible(row):
            marks.hidden_rows.append(numbers)
        for span, cell in _spans(list(row), "columns", first=0):
            is_formula = f"{_TABLE}formula" in cell.attrib
            if is_formula and len(cell) == 0 and f"{_OFFICE}value-type" not in cell.attrib:
                marks.formulas.append((numbers.start, span.start))
            if is_formula or any(key.startswith(_OFFICE) for key in cell.attrib):
                width = max(width, span.stop)
                marks.area = (numbers.stop - 1) * width
                marks.text += len(numbers) * len(span) * sum(map(len, cell.itertext()))
            if (height := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                top = numbers.start - 1
                marks.merged.append(((top, span.start), (top + height - 1, span.start)))
    return marks


def _spans(
    elements: list[ElementTree.Element], kind: str, *, first: int
) -> list[tuple[range, ElementTree.Element]]:
    """ODS writes a run of like rows or columns once, with the number of them."""
    spans = []
    for element in elements:
        repeats = int(element.get(f"{_TABLE}number-{kind}-repeated", 1))
        spans.append((range(first, first + repeats), element))
        first += repeats
    return spans


def _is_visible(element: ElementTree.Element) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") == "visible"
