"""What was not read, and why."""

from collections.abc import Sequence
from dataclasses import dataclass

from icmkit.notices import Notice

UNKNOWN_FORMAT = "unknown_format"
_MOST_NOTICES = 20


@dataclass(frozen=True)
class Skipped:
    """Something that was not read: where it starts, and why. `code` is the kind of `reason`."""

    file: str
    line: int
    reason: str
    code: str


def skip_notices(skipped: Sequence[Skipped]) -> list[Notice]:
    said = [
        f"Skipped {one.file}, line {one.line:,}: {one.reason}." for one in skipped[:_MOST_NOTICES]
    ]
    if more := len(skipped) - len(said):
        said.append(f"Skipped {more:,} more. The JSON lists them all.")
    return [Notice("skipped", one) for one in said]
