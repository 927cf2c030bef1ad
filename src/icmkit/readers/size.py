"""Refusing text that is far past a limit, before any of it is parsed.

The counts here are rough and leave room. The players or places are counted exactly once read.
"""

from icmkit.core import limits
from icmkit.core.errors import LimitError
from icmkit.readers.sheets import Reading

_SPARE_LINES = 1000  # for titles, headers and totals
_SEPARATORS_PER_AMOUNT = 4  # as in "1,500,000, "
_DIGITS, _SEPARATORS = b"0123456789", b",;|/\t "


def check_extent(text: str | bytes, reading: Reading, limit: int = limits.PLAYERS) -> None:
    """`limit` is the most players or places that the text may hold."""
    if len(text) <= limit:
        return
    data = text.encode(errors="replace") if isinstance(text, str) else text
    if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"[", b"{")):  # JSON's lines are not rows.
        return
    check_rows(_reduced(data, _DIGITS).count(b"x\n"), reading, limit)
    if b"x" * (_SEPARATORS_PER_AMOUNT * limit) in _reduced(data, _SEPARATORS):
        raise LimitError(
            f"{reading.field} has more cells on one line than the limit of {limit:,}.",
            field=reading.field,
        )


def check_rows(count: int, reading: Reading, limit: int = limits.PLAYERS) -> None:
    if count > limit + _SPARE_LINES:
        raise LimitError(
            f"{reading.field} has more rows than the limit of {limit:,}.", field=reading.field
        )


def _reduced(data: bytes, wanted: bytes) -> bytes:
    """Only the line ends, and an x for each of the wanted bytes."""
    others = bytes(set(range(256)) - set(wanted + b"\r\n"))
    return data.translate(bytes.maketrans(wanted + b"\r", b"x" * len(wanted) + b"\n"), others)
