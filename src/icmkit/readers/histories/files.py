"""Finding the files in paths, folders and zips, and the lines in each."""

import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from icmkit.core import limits
from icmkit.core.errors import InputError, LimitError, quoted
from icmkit.core.notices import Notice
from icmkit.readers.histories.mail import is_encoded_mail, mail_parts
from icmkit.readers.sources import (
    ZIP_START,
    Upload,
    as_encoding,
    encoding_of,
    guess_notices,
    upload_of,
)

_HEAD_BYTES = 8192
# What opening or unpacking a damaged, locked or exotic file can raise.
_FAULTS = (
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
)
_LONGEST_LINE = 10_000
_DAMAGED = "it is damaged or has a password"
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class File:
    name: str
    size: int
    open: Callable[[], IO[bytes]]
    path: Path | None = None
    found: bool = False  # in a folder, and not named by itself
    encoding: str | None = None  # as the user named it

    def head(self) -> bytes:
        """The first bytes; none if the file will not open."""
        try:
            with self.open() as data:
                return data.read(_HEAD_BYTES)
        except _FAULTS:
            return b""

    def head_text(self) -> str:
        head = self.head()
        return head.decode(_stream_encoding(head, self.encoding), "replace").replace("\r", "\n")

    def upload(self, field: str) -> Upload:
        """The whole contents, for a reader that does not stream."""
        try:
            with self.open() as data:
                return replace(upload_of(data, self.name, field=field), encoding=self.encoding)
        except InputError:
            raise
        except _FAULTS as error:
            why = getattr(error, "strerror", None) or _DAMAGED
            raise InputError(
                f"cannot read {quoted(self.name)}: {why}.", field=field, code="unreadable"
            ) from None


def files_in(source: object, *, field: str, encoding: str | None = None) -> list[File]:
    """A path, a history's own text, bytes, an open file, or a list of these."""
    if as_encoding(encoding):
        files = files_in(source, field=field)
        return [replace(file, encoding=file.encoding or encoding) for file in files]
    if isinstance(source, File):
        return [source]
    if isinstance(source, str) and "\n" in source:
        source = Upload.of_text("text", source)
    elif isinstance(source, bytes):
        source = Upload("text", source)
    elif callable(read := getattr(source, "read", None)):
        name, data = str(getattr(source, "name", "text")), read()
        source = Upload.of_text(name, data) if isinstance(data, str) else Upload(name, data)
    if isinstance(source, Upload):
        return [_uploaded(source)]
    if isinstance(source, str | os.PathLike):
        return _on_disk(Path(source).expanduser() if str(source) else Path("\0"), field)
    if not isinstance(source, Iterable):
        raise InputError(f"{field} is {quoted(source)}. Give a path, or text.", field=field)
    return [file for item in source for file in files_in(item, field=field)]


def _uploaded(upload: Upload) -> File:
    return File(
        upload.name, len(upload.data), partial(io.BytesIO, upload.data), encoding=upload.encoding
    )


def _on_disk(path: Path, field: str) -> list[File]:
    def refuse(error: Exception) -> None:
        why = getattr(error, "strerror", None) or "No such file or directory"
        name = getattr(error, "filename", None) or str(path).strip("\0")
        raise InputError(
            f"cannot read {quoted(name)}: {why}.", field=field, code="unreadable"
        ) from None

    found = []
    try:
        if path.is_file():
            return [_file(path, found=False)]
        if not path.is_dir():  # a pipe can be read only once
            return files_in(Upload(str(path), path.read_bytes()), field=field)
        for folder, folders, names in os.walk(path, onerror=refuse):
            folders[:] = sorted(name for name in folders if not _is_hidden(name))
            found += _plain_files(Path(folder, name) for name in sorted(names))
    except InputError:
        raise
    except (OSError, ValueError) as error:
        refuse(error)
    return found


def _file(path: Path, *, found: bool) -> File:
    return File(str(path), path.stat().st_size, lambda: path.open("rb"), path, found)


def _plain_files(paths: Iterable[Path]) -> list[File]:
    return [
        _file(path, found=True) for path in paths if not _is_hidden(path.name) and path.is_file()
    ]


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def neighbours(paths: Iterable[Path | str]) -> list[File]:
    """The files in the same folders as these that may be summaries."""
    folders = {Path(path).parent for path in paths if os.path.isfile(path)}  # noqa: PTH113
    near = (path for folder in sorted(folders) for path in sorted(folder.glob("*")))
    return _plain_files(path for path in near if path.suffix in (".txt", ".ots"))


class _ZipLimitError(LimitError):
    reason = ""  # without the name of the zip


class Unpacker:
    """Opens zips and saved emails, and keeps count of what they come to."""

    def __init__(self, budget: limits.Budget, field: str) -> None:
        self._limit, self._field, self._bytes = budget.unpacked_bytes, field, 0

    def files(self, file: File) -> Iterator[File]:
        """The file itself, or those inside it. One that will not open says so when it is read."""
        self._bytes += _unpacked_size(file, self._field)
        if self._limit and self._bytes > self._limit:
            raise LimitError(
                f"the files are past the limit of {self._limit // 10**6} MB, unpacked.",
                field=self._field,
            )
        return _innermost(file)


def _innermost(file: File) -> Iterator[File]:
    with _members(file) as members:
        if members is None:
            yield file
        for member in members or ():
            yield from _innermost(member)


def _unpacked_size(outer: File, field: str) -> int:
    """What a zip comes to, by its listings. One past a limit is refused before it is read."""
    most_bytes = max(limits.ZIP_BYTES, outer.size * limits.ZIP_RATIO)
    most_files = max(limits.ZIP_FILES, outer.size // limits.ZIP_BYTES_PER_FILE)
    size = count = 0

    def refuse(limit: str) -> None:
        error = _ZipLimitError(f"{quoted(outer.name)} is past the limit of {limit}.", field=field)
        error.reason = f"past the limit of {limit}"
        raise error

    def measure(file: File, depth: int) -> None:
        nonlocal size, count
        with _members(file) as members:
            if not members:
                return
            size += sum(member.size for member in members)
            count += len(members)
            if size > most_bytes:
                refuse(f"{most_bytes // 10**6:,} MB, unpacked, for a zip of its size")
            if count > most_files:
                refuse(f"{most_files:,} files for a zip of its size")
            if depth > limits.ZIP_DEPTH:
                refuse(f"{limits.ZIP_DEPTH} zips, one inside another")
            for member in members:
                measure(member, depth + 1)

    measure(outer, 1)
    return size


@contextmanager
def _members(file: File) -> Iterator[list[File] | None]:
    """The files in a zip or a saved email. Any other file has None, and so has a damaged zip."""

    def member(name: str, size: int, opener: Callable[[], IO[bytes]]) -> File:
        return File(f"{file.name}/{name}".rstrip("/"), size, opener, encoding=file.encoding)

    head, members = file.head(), None
    with ExitStack() as stack:
        with suppress(*_FAULTS):
            if is_encoded_mail(head) and file.size <= limits.FILE_BYTES:
                parts = mail_parts(stack.enter_context(file.open()).read())
                members = [
                    member(name, len(part), partial(io.BytesIO, part)) for name, part in parts
                ] or None
            elif head.startswith(ZIP_START):
                data = stack.enter_context(file.open())
                if not file.path and file.size <= limits.FILE_BYTES:
                    # Each step back in a zip's member would unpack it again from the start.
                    data = io.BytesIO(data.read())
                archive = zipfile.ZipFile(data)
                if not _is_workbook(archive):
                    members = [
                        member(entry.filename, entry.file_size, partial(archive.open, entry))
                        for entry in sorted(archive.infolist(), key=lambda entry: entry.filename)
                        if not entry.filename.endswith("/")
                        and not any(map(_is_hidden, entry.filename.removeprefix("./").split("/")))
                    ]
        yield members


def _is_workbook(archive: zipfile.ZipFile) -> bool:
    names = set(archive.namelist())
    return "xl/workbook.xml" in names or {"content.xml", "META-INF/manifest.xml"} <= names


class Rationed:
    """As much of some uploads as can be unpacked within a budget, with the smallest going first.

    A zip that does not fit whole gives way to the files in it that do. `left_out` has the others'
    names, each with the reason.
    """

    def __init__(self, uploads: Sequence[Upload], budget: limits.Budget) -> None:
        self._room = budget.unpacked_bytes or 0
        self._too_large = (
            f"past the limit of {self._room // 10**6} MB, unpacked. The command line takes more"
        )
        self.left_out: dict[str, str] = {}
        self.kept = self._fitting(uploads) if self._room else list(uploads)

    def _fitting(self, uploads: Sequence[Upload]) -> list[Upload]:
        sizes = {}
        for at, upload in enumerate(uploads):
            try:
                sizes[at] = _unpacked_size(_uploaded(upload), "text")
            except _ZipLimitError as error:
                self.left_out[upload.name] = error.reason
        whole = self._take(sizes)
        return [
            part
            for at in sizes
            for part in ([uploads[at]] if at in whole else self._parts(uploads[at]))
        ]

    def _take(self, sizes: dict[int, int]) -> set[int]:
        """The keys of those that there is room for."""
        taken = set()
        for at in sorted(sizes, key=sizes.__getitem__):
            if sizes[at] <= self._room:
                self._room -= sizes[at]
                taken.add(at)
        return taken

    def _parts(self, upload: Upload) -> list[Upload]:
        parts = []
        with _members(_uploaded(upload)) as members:
            taken = self._take({at: file.size for at, file in enumerate(members or ())})
            for at, file in enumerate(members or ()):
                if at not in taken:
                    self.left_out[file.name] = self._too_large
                    continue
                try:
                    with file.open() as data:
                        parts.append(Upload(file.name, data.read(file.size)))
                except _FAULTS:
                    self.left_out[file.name] = f"cannot be read: {_DAMAGED}"
        return self._fitting(parts)


class Lines:
    """A file's lines with their numbers, less blank ones. They end early at a `fault`."""

    def __init__(self, file: File) -> None:
        self._file, self.number, self.position, self.fault = file, 1, 0, ""
        self.notices: list[Notice] = []  # about a guess at its encoding

    def __iter__(self) -> Iterator[tuple[int, str]]:
        head = self._file.head()
        try:
            with self._file.open() as data:
                if head.startswith(ZIP_START):
                    zipfile.ZipFile(data)  # It is a workbook, unless this finds it damaged.
                    return
                encoding = _stream_encoding(head, self._file.encoding)
                errors = "surrogateescape" if encoding == "utf-8-sig" else "replace"
                text = io.TextIOWrapper(data, encoding, errors)
                for whole in iter(partial(text.readline, _LONGEST_LINE), ""):
                    for part in (whole,) if whole.isascii() else self._mended(whole):
                        if line := part.strip():
                            yield self.number, line
                    self.number += whole[-1] == "\n"
                    self.position += len(whole)
        except _FAULTS as error:
            self.fault = getattr(error, "strerror", None) or _DAMAGED

    def _mended(self, line: str) -> list[str]:
        """Files get joined together, so a line may have its own encoding, or a byte-order mark."""
        if _UNDECODED.search(line):
            data, named = line.encode(errors="surrogateescape"), self._file.encoding
            encoding = encoding_of(data, named)
            line = data.decode(encoding, "replace")
            if encoding == "cp1252" and not (named or self.notices):
                self.notices = guess_notices(self._file.name, line)
        return line.split("\ufeff")


def _stream_encoding(head: bytes, named: str | None) -> str:
    """What to read a file as, given only its start. `Lines` mends the lines that are not UTF-8."""
    encoding = encoding_of(head, named)
    may_be_joined = encoding in ("ascii", "utf-8", "cp1252")
    return "utf-8-sig" if may_be_joined else encoding
