"""The folder of solutions: one .npz file for each, within a limit on their total size."""

import io
import math
import os
import re
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs

from icmkit.core.storage import checked_files

_MOST_BYTES = 10**9
# Sizes are rounded up to whole blocks, which also limits the number of small files.
_BLOCK_BYTES = 64_000
# The share of the limit that is left free after a clear-out, for the writes until the next one.
_SPARE = 0.1
# The folder may be one of the user's own, so only files with these names are ever deleted. A .part
# file is left behind by a process that was killed as it wrote.
_OUR_FILE = re.compile(r"icmkit-[0-9a-f]{64}\.(npz|[0-9a-f]{12}\.part)")
_TALLY = "icmkit-cache.tally"
# Looking for the home folder of a user who has none raises RuntimeError.
_FAULTS = (OSError, RuntimeError)


def load(digest: str) -> dict[str, np.ndarray[Any, Any]] | None:
    try:
        path = _path(digest)
    except _FAULTS:
        return None
    content = checked_files.read(path, digest)
    if content is None:
        return None
    with suppress(OSError):
        os.utime(path)  # a file's date is when it was last used
    with np.load(io.BytesIO(content), allow_pickle=False) as archive:
        return dict(archive)


def save(digest: str, arrays: Mapping[str, np.ndarray[Any, Any]]) -> None:
    if sum(array.nbytes for array in arrays.values()) > _MOST_BYTES / 2:
        return  # it would push out most of the others
    content = _as_npz(arrays)
    with suppress(*_FAULTS):
        path = _path(digest)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        checked_files.write(path, digest, content)
        if _is_time_to_clear_out(path):
            _clear_out(path.parent)


def _path(digest: str) -> Path:
    folder = os.environ.get("ICMKIT_CACHE_DIR") or platformdirs.user_cache_dir("icmkit", False)
    return Path(folder).expanduser() / f"icmkit-{digest}.npz"


def _as_npz(arrays: Mapping[str, np.ndarray[Any, Any]]) -> bytes:
    """`np.savez` would pickle an array of objects, and cannot name an array "file"."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array, allow_pickle=False)
    return content.getvalue()


def _blocks(size: int) -> int:
    return math.ceil(size / _BLOCK_BYTES)


def _is_time_to_clear_out(written: Path) -> bool:
    """Count a new file, and say whether those since the last clear-out have used the spare room.

    Listing the folder at every write would be slow. Instead, the tally file grows by one byte for
    each block that is written. Several processes can append to it without a lock.
    """
    try:
        with written.with_name(_TALLY).open("ab", buffering=0) as tally:
            tally.write(b"." * _blocks(written.stat().st_size))
            if tally.tell() * _BLOCK_BYTES <= _SPARE * _MOST_BYTES:
                return False
            tally.truncate(0)
    except OSError:
        pass  # with no tally to go by, the folder is listed every time
    return True


def _clear_out(folder: Path) -> None:
    """Delete the files that were used longest ago, until the spare room is free again."""
    files = []
    for path in folder.iterdir():
        if _OUR_FILE.fullmatch(path.name):
            with suppress(OSError):  # another process may have just deleted it
                status = path.lstat()
                files.append((status.st_mtime_ns, status.st_size, path))
    total = 0
    for _, size, path in sorted(files, reverse=True):
        total += _blocks(size) * _BLOCK_BYTES
        if total > (1 - _SPARE) * _MOST_BYTES:
            with suppress(OSError):
                path.unlink()
