"""An XLSX workbook as sheets. It is measured before it is opened, as a small file can be huge."""

import copy
import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from icmkit import limits
from icmkit.errors import quoted
from icmkit.inputs.amounts import Cell
from icmkit.inputs.sheets import Reading, Sheet, make_sheet
from icmkit.inputs.sources import Upload, check_size

_MOST_CELLS = 20_000_000
_MOST_TEXT = 2_000_000_000
# A cell with contents; one that is only formatted closes itself.
_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]{0,200}(?<!/)>""")
_ROW = re.compile(rb"""row\s[^<>]{0,200}?r\s*=\s*["'](\d{1,12})["'][^<>]{0,400}(?<!/)>""")


def workbook_sheets(upload: Upload, reading: Reading) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _measure(upload, reading)
        book = CalamineWorkbook.from_filelike(io.BytesIO(upload.data))
        sheets = []
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible or about.name == reading.sheet:
                rows = book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
                sheets.append(make_sheet(_cells(rows), "row", reading))
                sheets[-1].name = about.name
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError):
        reading.refuse(f"{quoted(upload.name)} is damaged or not XLSX. Save it as XLSX or CSV.")
    return sheets


def _cells(rows: list[list[object]] | object) -> Iterator[tuple[int, list[Cell]]]:
    assert isinstance(rows, list)
    for number, row in enumerate(rows, 1):
        yield number, [_cell(value) for value in row]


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
    return rows * max(
        sum((letter - 64) * 26**power for power, letter in enumerate(reversed(column.upper())))
        for column in letters
    )
