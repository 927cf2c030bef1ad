"""A player's own results, and the doubt about the return that they show."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.core.errors import InputError
from icmkit.core.money import show_percent
from icmkit.core.option_names import if_offered, option
from icmkit.core.words import counted, listed
from icmkit.player.results.finishes import FinishReport
from icmkit.player.results.luck import return_error
from icmkit.player.results.record import Finish
from icmkit.player.swings.outcomes import Outcomes

_RETURNS = 64
# With a smaller parameter, a beta distribution piles up against one end of its range.
_LEAST_SHAPE = 0.5


@dataclass(frozen=True, eq=False)
class Doubt:
    """The returns that a player may really have, each with its chance."""

    returns: Floats
    chances: Floats
    standard_error: float

    @property
    def interval(self) -> tuple[float, float]:
        """The middle 95%."""
        below = np.cumsum(self.chances) - self.chances / 2
        low, high = np.interp([0.025, 0.975], below, self.returns).tolist()
        return low, high


def finishes_in(report: FinishReport) -> Sequence[Finish]:
    """The results, once nothing about their money is in doubt."""
    if report.questions:
        raise InputError(
            f"the results leave {counted(len(report.questions), 'question')} open. "
            f"{report.questions[0].notice.template}",
            field="settle",
            code="ambiguous",
        )
    if report.money[1:]:
        currencies = listed([money.currency or "no currency" for money in report.money])
        raise InputError(
            f"the results are in {currencies}, which cannot be added. Give those in one.",
            field="from_results",
        )
    if report.roi is None:
        raise InputError(
            "these results cost nothing, so they have no return.", field="from_results"
        )
    return report.inputs


def doubt_about(roi: float, finishes: Sequence[Finish], outcomes: Outcomes) -> Doubt:
    """A beta distribution over the returns that the prizes can give, with `roi` as its mean.

    Results with no big prize in them look steadier than the games are. So the standard error is
    at least that of a player who breaks even.
    """
    least, most = outcomes.returns
    chances = outcomes.chances(max(roi, 0))
    left_over = outcomes.won - outcomes.costs * (chances @ outcomes.won) / outcomes.cost
    expected = math.sqrt(chances @ left_over**2 / len(finishes)) / outcomes.cost
    costs, won = zip(*((float(one.buy_in), float(one.won)) for one in finishes), strict=True)
    error = max(return_error(costs, won), expected)
    mean = (roi - least) / (most - least) if least < roi < most else 0.0
    weight = mean * (1 - mean) * ((most - least) / error) ** 2 - 1 if error else 0.0
    if min(mean, 1 - mean) * weight < _LEAST_SHAPE:
        raise InputError(
            f"a return of {show_percent(roi, 0, signed=True)} from "
            f"{counted(len(finishes), 'result')} in fields like these is too unsure to forecast "
            f"from. Give the return that you expect{if_offered(' as ' + option('roi'))}.",
            field="roi",
            code="missing",
        )
    # The density can be infinite at an end of the range, which even steps would sum badly. So a
    # position in the range is written as the squared sine of an angle, and the angles are even.
    spread = error / (most - least)
    ends = np.arcsin(np.sqrt(np.clip([mean - 6 * spread, mean + 12 * spread], 0, 1)))
    angles = np.linspace(ends[0], ends[1], 2 * _RETURNS + 1)[1::2]
    logs = (2 * mean * weight - 1) * np.log(np.sin(angles))
    logs += (2 * (1 - mean) * weight - 1) * np.log(np.cos(angles))
    density = np.exp(logs - logs.max())
    density /= density.sum()
    positions = np.sin(angles) ** 2
    # The steps leave the mean a little off, and this puts it right.
    positions = np.minimum(positions * mean / (density @ positions), 1)
    return Doubt(least + positions * (most - least), density, error)
