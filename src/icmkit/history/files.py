"""Finding the files in paths, folders and zips, and the lines in each."""

import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from icmkit import limits
from icmkit.errors import InputError, LimitError, quoted
from icmkit.history.mail import is_encoded_mail, mail_parts
from icmkit.inputs.sources import ZIP_START, Upload, encoding_of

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
_LONGEST_LINE, _DEEPEST_ZIP, _LARGEST_MAIL = 10_000, 3, 100_000_000
_DAMAGED = "it is damaged or has a password"
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class File:
    name: str
    size: int
    open: Callable[[], IO[bytes]]
    path: Path | None = None
    found: bool = False  # in a folder, and not named by itself

    def head(self) -> bytes:
        """The first bytes; none if the file will not open."""
        try:
            with self.open() as data:
                return data.read(_HEAD_BYTES)
        except _FAULTS:
            return b""

    def head_text(self) -> str:
        head = self.head()
        return head.decode(encoding_of(head), errors="replace").replace("\r", "\n")


def files_in(source: object, *, field: str) -> list[File]:
    """A path, a history's own text, bytes, an open file, or a list of these."""
    if isinstance(source, str) and "\n" in source:
        source = Upload("text", source.encode(errors="replace"))
    elif isinstance(source, bytes):
        source = Upload("text", source)
    elif callable(read := getattr(source, "read", None)):
        data = read()
        data = data.encode(errors="replace") if isinstance(data, str) else data
        source = Upload(str(getattr(source, "name", "text")), data)
    if isinstance(source, Upload):
        return [_uploaded(source)]
    if isinstance(source, str | os.PathLike):
        return _on_disk(Path(source).expanduser() if str(source) else Path("\0"), field)
    if not isinstance(source, Iterable):
        raise InputError(f"{field} is {quoted(source)}. Give a path, or text.", field=field)
    return [file for one in source for file in files_in(one, field=field)]


def _uploaded(upload: Upload) -> File:
    return File(upload.name, len(upload.data), partial(io.BytesIO, upload.data))


def _on_disk(path: Path, field: str) -> list[File]:
    def refuse(error: Exception) -> None:
        why = getattr(error, "strerror", None) or "No such file or directory"
        name = getattr(error, "filename", None) or str(path).strip("\0")
        raise InputError(f"cannot read {quoted(name)}: {why}.", field=field) from None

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


class Unpacker:
    """Opens zips and saved emails, and keeps count of what the zips come to."""

    def __init__(self, budget: limits.Budget, field: str) -> None:
        self._limit, self._field, self.bytes = budget.unpacked_bytes, field, 0

    def files(self, file: File, depth: int = 0) -> Iterator[File]:
        """The file itself, or those inside it. One that will not open says so when it is read."""
        head = file.head()
        if depth < _DEEPEST_ZIP and is_encoded_mail(head) and file.size <= _LARGEST_MAIL:
            with file.open() as data:
                parts = mail_parts(data.read())
            for name, part in parts:
                inner = File(
                    f"{file.name}/{name}".rstrip("/"), len(part), partial(io.BytesIO, part)
                )
                yield from self.files(inner, depth + 1)
            if parts:
                return
        if depth == _DEEPEST_ZIP or not head.startswith(ZIP_START) or _is_workbook(file):
            yield file
            return
        with file.open() as data:
            try:
                archive = zipfile.ZipFile(data)
            except _FAULTS:
                yield file
                return
            members = [one for one in archive.infolist() if not one.filename.endswith("/")]
            self._count(sum(one.file_size for one in members))
            for one in sorted(members, key=lambda one: one.filename):
                if not any(map(_is_hidden, one.filename.removeprefix("./").split("/"))):
                    inner = File(
                        f"{file.name}/{one.filename}", one.file_size, partial(archive.open, one)
                    )
                    yield from self.files(inner, depth + 1)

    def _count(self, size: int) -> None:
        self.bytes += size
        if self._limit and self.bytes > self._limit:
            raise LimitError(
                f"the files are past the limit of {self._limit // 10**6} MB, unpacked.",
                field=self._field,
            )


class Rationed:
    """As much of some uploads as can be unpacked within a budget, with the smallest going first.

    A zip that does not fit whole gives way to the files in it that do. `left_out` has the others'
    names, each with the reason.
    """

    def __init__(self, uploads: Sequence[Upload], budget: limits.Budget) -> None:
        self._budget, self._room = budget, budget.unpacked_bytes or 0
        self._too_large = (
            f"past the limit of {self._room // 10**6} MB, unpacked. The command line has no limit"
        )
        self.left_out: dict[str, str] = {}
        self.kept = self._fitting(uploads, 0) if self._room else list(uploads)

    def _fitting(self, uploads: Sequence[Upload], depth: int) -> list[Upload]:
        order = sorted(range(len(uploads)), key=lambda at: len(uploads[at].data))
        whole = {at for at in order if self._take_whole(uploads[at])}
        return [
            part
            for at, one in enumerate(uploads)
            for part in ([one] if at in whole else self._parts(one, depth))
        ]

    def _take_whole(self, upload: Upload) -> bool:
        # A limit of 0 would be none.
        unpacker = Unpacker(replace(self._budget, unpacked_bytes=max(self._room, 1)), "text")
        try:
            for _ in unpacker.files(_uploaded(upload)):
                pass
        except LimitError:
            return False
        self._room -= unpacker.bytes
        return True

    def _parts(self, upload: Upload, depth: int) -> list[Upload]:
        if depth == _DEEPEST_ZIP:
            self.left_out[upload.name] = self._too_large
            return []
        sizes = [file.size for file in _one_level_in(upload)]
        taken, parts = set(), []
        for at in sorted(range(len(sizes)), key=sizes.__getitem__):
            if sizes[at] <= self._room:
                self._room -= sizes[at]
                taken.add(at)
        for at, file in enumerate(_one_level_in(upload)):
            if at not in taken:
                self.left_out[file.name] = self._too_large
                continue
            try:
                with file.open() as data:
                    parts.append(Upload(file.name, data.read(file.size)))
            except _FAULTS:
                self.left_out[file.name] = f"cannot be read: {_DAMAGED}"
        return self._fitting(parts, depth + 1)


def _one_level_in(upload: Upload) -> Iterator[File]:
    return Unpacker(limits.FULL, "text").files(_uploaded(upload), _DEEPEST_ZIP - 1)


class Lines:
    """A file's lines with their numbers, less blank ones. They end early at a `fault`."""

    def __init__(self, file: File) -> None:
        self._file, self.number, self.position, self.fault = file, 1, 0, ""

    def __iter__(self) -> Iterator[tuple[int, str]]:
        head = self._file.head()
        if head.startswith(ZIP_START) and _is_workbook(self._file):
            return
        try:
            with self._file.open() as data:
                if head.startswith(ZIP_START):  # a sound one would have been unpacked
                    raise EOFError
                encoding = encoding_of(head)
                errors = "surrogateescape" if encoding == "utf-8-sig" else "replace"
                text = io.TextIOWrapper(data, encoding, errors)
                for whole in iter(partial(text.readline, _LONGEST_LINE), ""):
                    for part in (whole,) if whole.isascii() else _mended(whole):
                        if line := part.strip():
                            yield self.number, line
                    self.number += whole[-1] == "\n"
                    self.position += len(whole)
        except _FAULTS as error:
            self.fault = getattr(error, "strerror", None) or _DAMAGED


def _mended(line: str) -> list[str]:
    """Files get joined together, so one line may be cp1252, or have a byte-order mark in it."""
    if _UNDECODED.search(line):
        line = line.encode(errors="surrogateescape").decode("cp1252", "replace")
    return line.split("\ufeff")


def _is_workbook(zipped: File) -> bool:
    try:
        with zipped.open() as data:
            return "xl/workbook.xml" in zipfile.ZipFile(data).namelist()
    except _FAULTS:
        return False
