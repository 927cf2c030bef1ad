"""ICM equity set beside what the chips would be worth at face value."""

from dataclasses import dataclass

import numpy as np

from icmkit.arrays import Floats
from icmkit.icm.model import value


@dataclass(frozen=True)
class Valuation:
    prize_pool: float
    chip_share: Floats
    chip_value: Floats
    equity: Floats
    equity_share: Floats
    difference: Floats
    difference_share: Floats  # of the chip value; NaN where that is 0


def valuation(stacks: Floats, ladder: Floats) -> Valuation:
    pool = float(ladder.sum())
    chip_share = stacks / stacks.sum()
    chip_value = chip_share * pool
    equity = value(stacks, ladder)
    difference = equity - chip_value
    undefined = np.full(len(stacks), np.nan)
    return Valuation(
        prize_pool=pool,
        chip_share=chip_share,
        chip_value=chip_value,
        equity=equity,
        equity_share=equity / pool if pool else undefined,
        difference=difference,
        difference_share=np.divide(difference, chip_value, undefined.copy(), where=chip_value > 0),
    )
