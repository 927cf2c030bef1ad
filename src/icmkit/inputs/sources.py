"""A file's contents, and the text in them."""

import codecs
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from icmkit import limits
from icmkit.errors import InputError, quoted

ZIP_START = b"PK\x03\x04"  # of a workbook too
_LOOKS_LIKE_A_FILE = re.compile(
    r".*\.[a-z]{3,4}|(?:\.{0,2}|~)/\D.*|(?:[a-z]:|\.{1,2})\\.*", re.IGNORECASE
)


@dataclass(frozen=True)
class Upload:
    """A file, standard input or an upload. Readers never touch the disk themselves."""

    name: str
    data: bytes


def opened(source: object, *, field: str) -> object:
    """The contents of a path or an open file. Text that names no file stays as it is.

    Only the terminal and Python may name a file, so the server never calls this.
    """
    try:
        if isinstance(source, bytes):
            return Upload("the data", source)
        if hasattr(source, "read"):
            return upload_of(source, str(getattr(source, "name", "the file")), field=field)  # type: ignore[arg-type]
        if not (isinstance(source, os.PathLike) or names_a_file(source)):
            return source
        path = Path(os.path.expanduser(str(source)))  # noqa: PTH111
        check_size(path.stat().st_size, str(source), field=field)
        with path.open("rb") as file:
            return upload_of(file, path.name, field=field)
    except (OSError, UnicodeError) as error:
        why = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {quoted(source)}: {why}.", field=field) from None


def names_a_file(text: object) -> bool:
    if not isinstance(text, str) or len(text) > 4096:
        return False
    # Unlike Path.exists, this is calm about a list too long to be a file name.
    return os.path.exists(text) or bool(_LOOKS_LIKE_A_FILE.fullmatch(text))  # noqa: PTH110


def upload_of(file: IO[Any], name: str, *, field: str) -> Upload:
    data = file.read(limits.FILE_BYTES + 1)
    check_size(len(data), name, field=field)
    return Upload(name, data.encode(errors="replace") if isinstance(data, str) else data)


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
