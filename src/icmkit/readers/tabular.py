"""The one path from a file or a paste to rows of cells."""

import re

from icmkit.readers.delimited import HeaderTest, text_sheet
from icmkit.readers.sheets import Reading, Sheet
from icmkit.readers.size import check_extent
from icmkit.readers.sources import Upload, text_of

_LINE_BREAK = re.compile("\r\n?|[\u2028\u2029\x85\x0b\x0c]")
_CODE_FENCE = re.compile(r"(?m)^```\w*$")


def contents_of(source: Upload | str, reading: Reading) -> str | list[Sheet]:
    """A workbook's sheets, or else the text, with every line ending in a line feed."""
    if isinstance(source, Upload):
        if source.is_workbook:
            from icmkit.readers.workbook import workbook_sheets

            return workbook_sheets(source, reading)
        source = text_of(source, field=reading.field, notices=reading.notices)
    check_extent(source, reading)
    text = _LINE_BREAK.sub("\n", source).lstrip("\ufeff")
    # A table that is copied from a chat may come between such fences.
    return _CODE_FENCE.sub("", text) if "```" in text else text


def sheets_in(source: Upload | str, reading: Reading, is_header: HeaderTest) -> list[Sheet]:
    """`is_header` helps to find what separates the columns of a text."""
    contents = contents_of(source, reading)
    return [text_sheet(contents, reading, is_header)] if isinstance(contents, str) else contents
