"""Files that are read back exactly as they were written, or not at all.

Each ends in a checksum of its content and of a label that says what it should hold. So a file that
is damaged, cut short, out of date or under another's name reads as if it were missing.
"""

import hashlib
import os
from pathlib import Path

_CHECKSUM_BYTES = hashlib.sha256().digest_size


def read(path: Path, label: str) -> bytes | None:
    try:
        with path.open("rb") as file:
            content = file.read(max(os.fstat(file.fileno()).st_size - _CHECKSUM_BYTES, 0))
            checksum = file.read()
    except OSError:
        return None
    return content if checksum == _checksum(content, label) else None


def write(path: Path, label: str, content: bytes) -> None:
    """Write beside the file and then swap, so that another process never sees half of it."""
    scratch = path.with_suffix(f".{os.urandom(6).hex()}.part")
    try:
        with scratch.open("xb") as file:
            file.write(content)
            file.write(_checksum(content, label))
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def _checksum(content: bytes, label: str) -> bytes:
    digest = hashlib.sha256(label.encode())
    digest.update(content)
    return digest.digest()
