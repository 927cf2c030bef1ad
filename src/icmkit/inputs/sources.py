"""A file's contents, and the text in them."""

import codecs
from dataclasses import dataclass

from icmkit import limits
from icmkit.errors import InputError, quoted

ZIP_START = b"PK\x03\x04"  # of a workbook too


@dataclass(frozen=True)
class Upload:
    """A file, standard input or an upload. Readers never touch the disk themselves."""

    name: str
    data: bytes


def check_size(size: int, name: str, *, field: str, limit: int = limits.FILE_BYTES) -> None:
    if size > limit:
        raise InputError(
            f"{quoted(name)} is past the limit of {limit // 10**6} MB, unpacked.", field=field
        )


def encoding_of(head: bytes) -> str:
    """The encoding that a file's first bytes show. UTF-8 may yet turn out to be cp1252."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = head[0:400:2].count(0), head[1:400:2].count(0)
    if max(even, odd) > len(head[:400]) / 5:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8-sig"


def text_of(upload: Upload, *, field: str) -> str:
    encoding = encoding_of(upload.data)
    for attempt in [encoding, "cp1252"] if encoding == "utf-8-sig" else [encoding]:
        try:
            text = upload.data.decode(attempt).rstrip("\x00\x1a")
        except UnicodeDecodeError:
            continue
        if "\x00" not in text:
            return text
    raise InputError(
        f"{quoted(upload.name)} is not text or a workbook. Save it as CSV or XLSX.", field=field
    )
