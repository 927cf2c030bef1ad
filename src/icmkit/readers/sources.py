"""A file's contents, and the text in them."""

import codecs
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import IO, Any

from icmkit.core import limits
from icmkit.core.errors import InputError, LimitError, quoted
from icmkit.core.notices import Notice
from icmkit.core.option_names import if_offered, option

ZIP_START = b"PK\x03\x04"  # of XLSX and ODS too
XLS_START = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_LOOKS_LIKE_A_FILE = re.compile(
    r".*\.[a-z]{3,4}|(?:\.{0,2}|~)/\D.*|(?:[a-z]:|\.{1,2})\\.*", re.IGNORECASE
)
# Given a wider choice, chardet takes the £ of a short file for a Polish or a Russian letter.
_EXPECTED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_TYPED = "utf-8-sig"
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")
# Anything past ASCII may be part of a name, except for the signs that go with amounts and places.
_IN_A_NAME = re.compile(r"[^\x00-\x7f£€¥¢\xa0ºª°×–—‘’“”…•·]|[£¥][a-z]{2}")
ENCODING_ASSUMED = "encoding_assumed"
_CURE = "save it as CSV UTF-8" + if_offered(f", or give {option('encoding')}, like cp1251 or cp932")


@dataclass(frozen=True)
class Upload:
    """A file, standard input or an upload. Readers never touch the disk themselves."""

    name: str
    data: bytes
    _: KW_ONLY
    encoding: str | None = None  # as the user named it

    @classmethod
    def of_text(cls, name: str, text: str) -> "Upload":
        return cls(name, text.encode(errors="replace"), encoding=_TYPED)

    @property
    def is_workbook(self) -> bool:
        return self.data.startswith((ZIP_START, XLS_START))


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
        raise InputError(
            f"cannot read {quoted(source)}: {why}.", field=field, code="unreadable"
        ) from None


def names_a_file(text: object) -> bool:
    if not isinstance(text, str) or len(text) > 4096:
        return False
    # Unlike Path.exists, this is calm about a list too long to be a file name.
    return os.path.exists(text) or bool(_LOOKS_LIKE_A_FILE.fullmatch(text))  # noqa: PTH110


def upload_of(file: IO[Any], name: str, *, field: str) -> Upload:
    data = file.read(limits.FILE_BYTES + 1)
    check_size(len(data), name, field=field)
    return Upload.of_text(name, data) if isinstance(data, str) else Upload(name, data)


def check_size(size: int, name: str, *, field: str, limit: int = limits.FILE_BYTES) -> None:
    if size > limit:
        raise LimitError(
            f"{quoted(name)} is past the limit of {limit // 10**6} MB, unpacked.", field=field
        )


def with_encoding(source: object, encoding: object) -> object:
    """The source, with the encoding that the user named for it if it is a file."""
    named = as_encoding(encoding)
    if isinstance(source, Upload) and not source.encoding:
        return replace(source, encoding=named)
    return source


def as_encoding(name: object) -> str | None:
    """The name that the user gave, once it is known to be that of an encoding."""
    if name is None:
        return None
    try:
        "a".encode(str(name))  # Unlike a look-up, this also turns down codecs such as base64.
        if codecs.lookup(str(name)).name not in _NOT_FOR_FILES:
            return str(name)
    except (LookupError, ValueError):
        pass
    raise InputError(
        f"there is no encoding called {quoted(name)}. Give one like cp1250, cp1251, cp932 or gbk.",
        field="encoding",
    )


def encoding_of(data: bytes, named: str | None = None) -> str:
    """Unicode is read as such even when an encoding is `named`, as one name serves many files."""
    if named == _TYPED:
        return named
    import chardet  # Typed text should not wait for it.

    data = data.rstrip(b"\x1a")  # DOS ended a file with this mark.
    found = chardet.detect(
        data, include_encodings=_EXPECTED, max_bytes=len(data) + 1, compat_names=False
    )["encoding"]
    if named and found in (None, "cp1252"):
        return named
    return found or "utf-8"


def text_of(upload: Upload, *, field: str, notices: list[Notice] | None = None) -> str:
    """`notices` is told if the names in the text rest on a guess at its encoding."""
    name, encoding = quoted(upload.name), encoding_of(upload.data, upload.encoding)
    try:
        text = upload.data.decode(encoding).rstrip("\x00\x1a")
    except UnicodeError:
        if b"\x00" not in upload.data:
            tried = upload.encoding or "cp1252"
            raise InputError(
                f"{name} is neither Unicode nor {tried}. To read it, {_CURE}.",
                field=field,
                code="unreadable",
            ) from None
        text = "\x00"
    if "\x00" in text:
        raise InputError(
            f"{name} is not text or a workbook. Save it as CSV or XLSX.",
            field=field,
            code="unreadable",
        )
    if encoding == "cp1252" and not upload.encoding and notices is not None:
        notices.extend(guess_notices(upload.name, text, field))
    return text


def guess_notices(name: str, text: str, field: str | None = None) -> list[Notice]:
    """What to say of text that was taken to be cp1252: nothing, unless that touches a name."""
    if not (found := _IN_A_NAME.search(text)):
        return []
    start = re.split(r"[\s,;\"]", text[max(found.start() - 20, 0) : found.start()])[-1]
    word = start + re.split(r"[\s,;\"]", text[found.start() : found.start() + 20])[0]
    said = (
        f"{quoted(name)} is not Unicode, so it is read as Western European (cp1252), which gives "
        f"{quoted(word)}. If that is wrong, {_CURE}."
    )
    return [Notice(ENCODING_ASSUMED, said, field)]


@contextmanager
def naming_the_encoding(notices: Sequence[Notice]) -> Iterator[None]:
    """A refusal in here also tells of a guessed encoding, which may be its real cause."""
    earlier = len(notices)
    try:
        yield
    except InputError as error:
        guess = next(
            (notice for notice in notices[earlier:] if notice.code == ENCODING_ASSUMED), None
        )
        if guess is None or isinstance(error, LimitError):
            raise
        message = f"{error.template} {guess.template}"
        raise type(error)(message, field=error.field, item=error.item, code=error.code) from None
