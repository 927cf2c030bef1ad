"""What was not read, and why."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from icmkit.core.notices import Notice
from icmkit.core.words import counted

UNKNOWN_FORMAT = "unknown_format"
_MOST_FILES, _MOST_REASONS = 100, 4


@dataclass(frozen=True)
class Skipped:
    """Something that was not read: where it starts, and why. `code` is the kind of `reason`."""

    file: str
    line: int
    reason: str
    code: str


def reasons_by_file(skipped: Iterable[Skipped]) -> dict[str, str]:
    """Each file once, with words like "line 1 and 24 more: a cash game"."""
    files = defaultdict(list)
    for skip in skipped:
        files[skip.file].append(skip)
    return {file: _reasons(own) for file, own in files.items()}


def _reasons(skipped: Sequence[Skipped]) -> str:
    alike: dict[str, list[Skipped]] = {}
    codes = set[str]()
    for skip in skipped:
        # Each damaged hand has its own words, which must not crowd out another kind of reason.
        if skip.reason in alike or skip.code not in codes or len(alike) < _MOST_REASONS:
            alike.setdefault(skip.reason, []).append(skip)
            codes.add(skip.code)
    said = [
        f"line {first.line:,}{f' and {len(more):,} more' if more else ''}: {first.reason}"
        for first, *more in alike.values()
    ]
    if rest := len(skipped) - sum(map(len, alike.values())):
        said.append(f"and {rest:,} more like these")
    return "; ".join(said)


def skip_notices(skipped: Sequence[Skipped]) -> list[Notice]:
    said = [f"Skipped {file}, {reasons}." for file, reasons in reasons_by_file(skipped).items()]
    if more := len(said[_MOST_FILES:]):
        said[_MOST_FILES:] = [
            f"Skipped all or part of {counted(more, 'more file')}. The JSON lists them all."
        ]
    return [Notice("skipped", notice) for notice in said]
