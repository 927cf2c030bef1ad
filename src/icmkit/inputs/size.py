"""Refusing text that is past the limits, before any of it is parsed."""

import re

from icmkit.errors import LimitError
from icmkit.inputs.sheets import Reading
from icmkit.inputs.vocabulary import is_total

_ENDS = 50  # lines at each end that may be titles and totals


def check_extent(text: str, reading: Reading) -> None:
    """Each test is a pass over the bytes, and short text gets none."""
    limit = reading.limit
    if len(text) <= limit or text.lstrip()[:1] in "[{":
        return
    if text.count("\n") >= limit:
        # Take out all but the digits and the line ends; then each run of digits is a line.
        data = text.encode(errors="replace").translate(_NINES, _OTHERS) + b"\n"
        if data.count(b"9\n") - _spare(text) > limit:
            reading.check_rows(limit + 1, spare=0)
    for line in re.finditer(f"(?m)^[^\n]{{{limit},}}", text):
        if max(map(line[0].count, ",;|\t/")) > 2 * limit or _amounts_on(line[0]) > limit + 1:
            raise LimitError(
                f"{reading.field} has more cells on one line than the limit of {limit:,}.",
                field=reading.field,
            )


_NINES = bytes.maketrans(b"0123456789", b"9" * 10)
_OTHERS = bytes(set(range(256)) - set(b"0123456789\n"))
_GAPS = bytes.maketrans(b"0123456789;|\t/", b"9" * 10 + b" " * 4)


def _amounts_on(line: str) -> int:
    """At least so many. A comma or a space before three digits may only group them."""
    data = line.encode(errors="replace").translate(_GAPS).replace(b",", b" ") + b"  "
    return data.count(b"9 ") - data.replace(b" ", b"  ").count(b" 999 ")


def _spare(text: str) -> int:
    """How many lines at the ends have a number, but are unlike those in the middle."""

    def look(line: str) -> str:
        return re.sub(r"[^\W\d]+", "a", re.sub(r"\d[\d.,]*", "9", line[:200]))

    middle = {look(line) for line in text[len(text) // 2 :][:5000].split("\n")[1:-1]}
    ends = text[:10_000].split("\n")[:_ENDS] + text[-10_000:].split("\n")[-_ENDS:]
    return sum(
        "9" in look(line) and (look(line) not in middle or is_total(re.sub(r"[\W\d]+$", "", line)))
        for line in ends
    )
