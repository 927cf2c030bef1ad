"""An XLSX workbook as sheets. It is measured before it is opened, as a small file can be huge."""

import copy
import io
import re
import zipfile
import zlib
from typing import Any
from xml.etree.ElementTree import ParseError

from icmkit import limits
from icmkit.errors import quoted
from icmkit.inputs.notation import Cell
from icmkit.inputs.sheets import Reading, Sheet, make_sheet
from icmkit.inputs.sources import Upload, check_size
from icmkit.inputs.workbook_marks import Marks, column_number, marked

_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    KeyError,
    OverflowError,
    ParseError,
)
_MOST_CELLS = 20_000_000
_MOST_TEXT = 2_000_000_000
# A cell with contents; one that is only formatted closes itself.
_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]{0,200}(?<!/)>""")
_ROW = re.compile(rb"""row\s[^<>]{0,200}?r\s*=\s*["'](\d{1,12})["'][^<>]{0,400}(?<!/)>""")


def workbook_sheets(upload: Upload, reading: Reading) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    damaged = f"{quoted(upload.name)} is damaged or not XLSX. Save it as XLSX or CSV."
    try:
        _measure(upload, reading)
        data, marks = marked(upload.data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = []
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible or about.name == reading.sheet:
                rows = book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
                sheets.append(_sheet(about.name, rows, marks.get(about.name, Marks()), reading))
    except (CalamineError, *_FAULTS):
        reading.refuse(damaged)
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # the reader's own, which is no Exception
            raise
        reading.refuse(damaged)
    return sheets


def _sheet(name: str, rows: list[list[Any]], marks: Marks, reading: Reading) -> Sheet:
    numbered = ((number, [_cell(value) for value in row]) for number, row in enumerate(rows, 1))
    sheet = make_sheet(numbered, "row", reading)
    sheet.name, sheet.hidden = name, marks.hidden
    for top, bottom, column in marks.merged:
        if top <= len(rows) and column < len(rows[top - 1]):
            value = _cell(rows[top - 1][column])
            below = range(top + 1, min(bottom, len(rows)) + 1) if value != "" else ()
            sheet.merged |= {(number, column): value for number in below}
    return sheet


def _cell(value: object) -> Cell:
    if type(value) is float:
        return int(value) if value.is_integer() and abs(value) < 2**53 else value
    return value if type(value) is int else str(value)  # a date or TRUE is no amount


def _measure(upload: Upload, reading: Reading) -> None:
    with zipfile.ZipFile(io.BytesIO(upload.data)) as archive:
        members = archive.infolist()
        check_size(sum(member.file_size for member in members), upload.name, field=reading.field)
        if "xl/workbook.xml" not in archive.namelist():
            raise zipfile.BadZipFile
        unpacked = cells = longest = 0
        for member in members:
            # The stated size may be false, and zipfile would stop at it.
            unbounded = copy.copy(member)
            unbounded.file_size = limits.FILE_BYTES + 1 + 2**20
            with archive.open(unbounded) as file:
                xml = file.read(limits.FILE_BYTES + 1 - unpacked)
            unpacked += len(xml)
            check_size(unpacked, upload.name, field=reading.field)
            if b"sheetData" in xml:
                cells += _area(xml)
            elif "sharedstrings" in member.filename.lower():
                longest = max(map(len, xml.split(b"si>")))
    if cells > _MOST_CELLS or cells * longest > _MOST_TEXT:
        reading.refuse(
            f"{quoted(upload.name)} spans {cells:,} cells, past the limit of {_MOST_CELLS:,} or "
            f"{_MOST_TEXT // 10**9} GB of text. Copy the table alone into a new workbook."
        )


def _area(xml: bytes) -> int:
    """The rectangle from A1 to the last cell, which the reader allocates whole."""
    letters, rows = {b"A"}, 0
    for cell in _CELL.finditer(xml):
        letters.add(cell[1])
        rows = max(rows, int(cell[2]))
    rows = max(rows, max(map(int, _ROW.findall(xml)), default=0))
    return rows * max(map(column_number, letters))
