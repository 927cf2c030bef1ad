"""The stacks that a chart is solved at, in big blinds: reading them, and writing runs of them."""

import re
from collections.abc import Collection, Sequence
from itertools import groupby

from icmkit.core import limits
from icmkit.core.checks import as_amounts
from icmkit.core.errors import InputError, LimitError, quoted
from icmkit.core.money import show_chips
from icmkit.core.words import listed

_DASH = r"\s*[-\u2010-\u2014\u2212]\s*"
_PART = re.compile(r"(\d{1,9})-(\d{1,9})|\d{1,9}(?:\.\d{1,9})?")


def as_depths(depths: object) -> tuple[float, ...]:
    """From numbers, or a text like "5-20" or "5,7.5,10". Each comes once, shallowest first."""
    if isinstance(depths, str):
        found = _read(depths)
    else:
        found = set(as_amounts(depths, field="depths", item="depth").tolist())
    _check_count(len(found))
    if not 0 < min(found) <= max(found) <= limits.CHART_BIG_BLINDS:
        raise InputError(
            f"a depth is {show_chips(min(found) and max(found))} big blinds. "
            f"Give depths above 0, up to {limits.CHART_BIG_BLINDS}.",
            field="depths",
        )
    return tuple(sorted(found))


def show_runs(chosen: Collection[float], depths: Sequence[float]) -> str:
    """Write the chosen depths like "5-7 and 10", joining those that are neighbours in `depths`."""
    runs = [list(run) for is_in, run in groupby(depths, lambda depth: depth in chosen) if is_in]
    ends = [dict.fromkeys([run[0], run[-1]]) for run in runs]
    return listed(["-".join(map(show_chips, pair)) for pair in ends], most=limits.CHART_DEPTHS)


def _read(text: str) -> set[float]:
    found: set[float] = set()
    for part in re.split(
        r"[,;\s]+", re.sub(_DASH, "-", " ".join(text.lower().replace("bb", "").split()))
    ):
        match = _PART.fullmatch(part)
        if not match or (match[1] and int(match[1]) > int(match[2])):
            raise InputError(
                f"depths is {quoted(text)}. Give whole big blinds from low to high, like 5-20, "
                "or a list, like 5,7.5,10.",
                field="depths",
            )
        run = range(int(match[1]), int(match[2]) + 1) if match[1] else [float(part)]
        _check_count(len(run))
        found.update(map(float, run))
    return found


def _check_count(count: int) -> None:
    if count > limits.CHART_DEPTHS:
        raise LimitError(
            f"{count:,} depths is past the limit of {limits.CHART_DEPTHS} in one chart. Ask for "
            "fewer.",
            field="depths",
        )
