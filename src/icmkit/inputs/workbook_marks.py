"""What python-calamine does not tell of a workbook: errors, hidden rows and merged cells."""

import io
import posixpath
import re
import zipfile
from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple
from xml.etree import ElementTree

_HIDDEN = re.compile(rb"""<(?:\w+:)?row\s[^<>]*?(?:hidden=["'](?:1|true)|\sht=["']0["'])[^<>]*>""")
_ROW_NUMBER = re.compile(rb"""\sr=["'](\d{1,9})""")
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,9}):[A-Z]{1,3}(\d{1,9})""")
_CELL = re.compile(rb"<((?:\w+:)?)c(\s[^<>]*)(?<!/)>(.*?)</(?:\w+:)?c>", re.DOTALL)
_VALUE = re.compile(rb"v>([^<]+)</")
_HUGE = re.compile(rb"v>-?(?:\d{9}|[\d.]+[eE]\+?\d)")
_MOST_MERGES = 1000


class Marks(NamedTuple):
    hidden: Collection[int] = ()  # row numbers
    merged: Sequence[tuple[int, int, int]] = ()  # top row, bottom row, first column from 0


def marked(data: bytes) -> tuple[bytes, dict[str, Marks]]:
    """The workbook with its errors spelled out as text, and each sheet's marks by its name.

    An error, or a formula that was never worked out, would arrive as a blank and shift the prizes.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        marks, mended, durations = {}, {}, _duration_styles(archive)
        for name, path in _sheet_paths(archive).items():
            xml = archive.read(path)
            marks[name] = _marks(xml)
            has_formulas = b"<f" in xml or b":f" in xml
            if (
                has_formulas
                or re.search(rb"""t=["']e["']""", xml)
                or (durations and _HUGE.search(xml))
            ):
                mended[path] = _CELL.sub(partial(_spelled_out, durations), xml)
        if not mended:
            return data, marks
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as copy:
            for path in dict.fromkeys(archive.namelist()):
                copy.writestr(path, mended.get(path) or archive.read(path))
    return packed.getvalue(), marks


def column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters.upper())))


def _sheet_paths(archive: zipfile.ZipFile) -> dict[str, str]:
    targets = {
        one.get("Id"): posixpath.normpath(posixpath.join("/xl", one.get("Target", ""))).lstrip("/")
        for one in ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    }
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    return {
        sheet.get("name", ""): targets[value]
        for sheet in sheets
        for key, value in sheet.items()
        if key.endswith("}id") and targets.get(value) in archive.namelist()
    }


def _duration_styles(archive: zipfile.ZipFile) -> set[bytes]:
    if "xl/styles.xml" not in archive.namelist():
        return set()
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    formats = {"46"} | {  # [h]:mm:ss is built in
        one.get("numFmtId", "")
        for one in styles.iterfind(".//{*}numFmt")
        if re.search(r"(?i)\[(?:h+|m+|s+)\]", one.get("formatCode", ""))
    }
    used = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % index for index, one in used if one.get("numFmtId") in formats}


def _marks(xml: bytes) -> Marks:
    rows = _HIDDEN.findall(xml) if b"hidden=" in xml or b" ht=" in xml else []
    merges = _MERGED.findall(xml)[:_MOST_MERGES]
    return Marks(
        {int(number[1]) for row in rows if (number := _ROW_NUMBER.search(row))},
        [(int(top), int(bottom), column_number(letters) - 1) for letters, top, bottom in merges],
    )


def _spelled_out(durations: set[bytes], cell: re.Match[bytes]) -> bytes:
    prefix, attributes, inside = cell.groups()
    said = dict(re.findall(rb"""(\w+)=["']([^"']*)""", attributes))
    value, kind = _VALUE.search(inside), said.get(b"t", b"n")
    if kind == b"e":
        text = value[1] if value else b"#VALUE!"
    elif kind == b"n" and not value and b"<%sf" % prefix in inside:
        text = b"#NO VALUE!"
    elif said.get(b"s") in durations and _HUGE.search(inside):  # the reader would panic
        text = b"#####"
    else:
        return cell[0]
    place = b' r="%s"' % said[b"r"] if b"r" in said else b""
    return b'<%sc%s t="str"><%sv>%s</%sv></%sc>' % (prefix, place, prefix, text, prefix, prefix)
