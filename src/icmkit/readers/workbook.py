"""An XLSX, XLS or ODS workbook as sheets. It is measured first, as a small file can be huge."""

import copy
import io
import re
import zipfile
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineWorkbook, CellError, PasswordError, SheetVisibleEnum

from icmkit.core import limits
from icmkit.core.errors import InputError, LimitError, quoted
from icmkit.readers.notation import Cell
from icmkit.readers.sheets import Reading, Sheet, make_sheet
from icmkit.readers.size import check_rows
from icmkit.readers.sources import ZIP_START, Upload, check_size
from icmkit.readers.workbook_marks import Marks, ods_marks, xls_marks, xlsx_marks

_MOST_CELLS = 20_000_000
_MOST_TEXT = 2_000_000_000
_MOST_MERGES = 1000
# A cell with contents; one that is only formatted closes itself.
_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]{0,200}(?<!/)>""")
_ROW = re.compile(rb"""row\s[^<>]{0,200}?r\s*=\s*["'](\d{1,12})["'][^<>]{0,400}(?<!/)>""")
_HUGE = re.compile(rb"v>-?(?:\d{9}|[\d.]+[eE]\+?\d)[^<]*")
_STYLED_CELL = re.compile(rb"""\ss=["'](\d+)["'][^<>]*(?<!/)>.*?</(?:\w+:)?c>""", re.DOTALL)


def workbook_sheets(upload: Upload, reading: Reading) -> list[Sheet]:
    try:
        contents = _contents(upload, reading)
    except (InputError, MemoryError):
        raise
    except PasswordError:
        reading.refuse(
            f"{quoted(upload.name)} has a password. Save it without one.", code="unreadable"
        )
    except BaseException as error:
        # Each library has errors of its own, and a panic in calamine is not even an Exception.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        reading.refuse(
            f"{quoted(upload.name)} is damaged or not a workbook. Save it as XLSX or CSV.",
            code="unreadable",
        )
    return [_sheet(*content, reading) for content in contents]


def _contents(upload: Upload, reading: Reading) -> list[tuple[str, list[list[Any]], Marks]]:
    """Each visible sheet's name, rows and marks."""
    is_ods = False
    if upload.data.startswith(ZIP_START):
        with zipfile.ZipFile(io.BytesIO(upload.data)) as archive:
            is_ods = "content.xml" in archive.namelist()
            _measure(archive, upload, reading)
            marks = ods_marks(archive) if is_ods else xlsx_marks(archive)
            cells = sum(sheet.area for sheet in marks.values())
            _check_cells(cells, sum(sheet.text for sheet in marks.values()), upload, reading)
            data = _without_huge_durations(archive) or upload.data
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    else:
        # calamine goes first, since it is the one that recognises a password.
        book = CalamineWorkbook.from_filelike(io.BytesIO(upload.data))
        marks = xls_marks(upload.data)
    contents = []
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible or about.name == reading.sheet:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
            own = marks.get(about.name, Marks())
            if not is_ods:
                own.merged = sheet.merged_cell_ranges
            contents.append((about.name, rows, own))
    return contents


def _sheet(name: str, rows: list[list[Any]], marks: Marks, reading: Reading) -> Sheet:
    # A formula that was never worked out would arrive as a blank, and shift the prizes.
    for number, column in marks.formulas:
        rows += [[] for _ in range(number - len(rows))]
        row = rows[number - 1]
        row += [None] * (column + 1 - len(row))
        if row[column] is None:
            row[column] = "#NO VALUE!"
    # A hidden column is left blank, so that the others keep the numbers that the user knows.
    # Results keep theirs, since a fee that is left out would flatter the return.
    hidden = [] if reading.field == "results" else marks.hidden_columns
    width = max(map(len, rows), default=0)
    for column in {at for span in hidden for at in span[:width]}:
        for row in rows:
            if column < len(row):
                row[column] = None
    numbered = ((number, [_cell(value) for value in row]) for number, row in enumerate(rows, 1))
    check_rows(len(rows), reading)
    sheet = make_sheet(numbered, "row")
    sheet.name = name
    sheet.hidden = {number for span in marks.hidden_rows for number in span[: len(rows)]}
    for (top, column), (bottom, _) in marks.merged[:_MOST_MERGES]:
        if (
            top < len(rows)
            and column < len(rows[top])
            and (value := _cell(rows[top][column])) != ""
        ):
            below = range(top + 2, min(bottom + 1, len(rows)) + 1)
            sheet.merged |= {(number, column): value for number in below}
    return sheet


def _cell(value: object) -> Cell:
    if type(value) is float:
        return int(value) if value.is_integer() and abs(value) < 2**53 else value
    if type(value) is str or type(value) is int:
        return value
    if isinstance(value, CellError):
        return value.value
    return "" if value is None else str(value)  # a date or TRUE is no amount


def _without_huge_durations(archive: zipfile.ZipFile) -> bytes | None:
    """calamine fails at a duration of millions of years. This copy has shorter ones, if need be."""
    styles = _duration_styles(archive)
    parts = {name: archive.read(name) for name in archive.namelist()} if styles else {}
    if not any(map(_HUGE.search, parts.values())):
        return None

    def shortened(cell: re.Match[bytes]) -> bytes:
        return _HUGE.sub(b"v>99999999", cell[0]) if int(cell[1]) in styles else cell[0]

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as mended:
        for name, xml in parts.items():
            mended.writestr(name, _STYLED_CELL.sub(shortened, xml))
    return packed.getvalue()


def _duration_styles(archive: zipfile.ZipFile) -> set[int]:
    if "xl/styles.xml" not in archive.namelist():
        return set()
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    formats = {"46"} | {  # [h]:mm:ss is built in
        style.get("numFmtId", "")
        for style in styles.iterfind(".//{*}numFmt")
        if re.search(r"(?i)\[(?:h+|m+|s+)\]", style.get("formatCode", ""))
    }
    used = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {index for index, style in used if style.get("numFmtId") in formats}


def _measure(archive: zipfile.ZipFile, upload: Upload, reading: Reading) -> None:
    members = archive.infolist()
    check_size(sum(member.file_size for member in members), upload.name, field=reading.field)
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
    _check_cells(cells, cells * longest, upload, reading)


def _check_cells(cells: int, text: int, upload: Upload, reading: Reading) -> None:
    if cells > _MOST_CELLS or text > _MOST_TEXT:
        raise LimitError(
            f"{quoted(upload.name)} spans {cells:,} cells, past the limit of {_MOST_CELLS:,} or "
            f"{_MOST_TEXT // 10**9} GB of text. Copy the table alone into a new workbook.",
            field=reading.field,
        )


def _area(xml: bytes) -> int:
    """The rectangle from A1 to the last cell, which calamine allocates whole."""
    letters, rows = {b"A"}, 0
    for cell in _CELL.finditer(xml):
        letters.add(cell[1])
        rows = max(rows, int(cell[2]))
    rows = max(rows, max(map(int, _ROW.findall(xml)), default=0))
    return rows * max(map(_column_number, letters))


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters.upper())))
