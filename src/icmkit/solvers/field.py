"""The stacks at the other tables: as given, or made up from two totals."""

from statistics import NormalDist

import numpy as np

from icmkit.core import limits
from icmkit.core.arrays import Floats
from icmkit.core.checks import as_amounts, as_count, as_number, as_stacks
from icmkit.core.errors import InputError
from icmkit.core.money import show_chips
from icmkit.core.words import counted

# The median spread of log stacks in real fields of 20 players or more; see docs/method.md.
FIELD_SPREAD = 0.66
# Stacks have that spread once this share of the entries is out. That is our own choice.
_OUT_AT_FULL_SPREAD = 0.2


def as_field(
    chips: Floats,
    field: object,
    players_left: object,
    chips_in_play: object,
    *,
    starting_stack: float = 0,
) -> Floats:
    others = np.empty(0)
    if field is not None and (players_left is not None or chips_in_play is not None):
        raise InputError(
            "give the other tables either as the field, or as players left and chips in play.",
            field="field",
        )
    if (players_left is None) != (chips_in_play is None):
        missing = "players_left" if players_left is None else "chips_in_play"
        raise InputError(
            "players left and chips in play go together. Give both.", field=missing, code="missing"
        )
    if players_left is not None:
        left = as_count(players_left, field="players_left", least=len(chips))
        limits.check_count(left, field="players_left")
        total = as_number(chips_in_play, field="chips_in_play")
        others = made_up(left - len(chips), total, float(chips.sum()), starting_stack)
    elif field is not None and not (
        isinstance(field, list | tuple | np.ndarray) and not len(field)
    ):
        others = as_amounts(field, field="field", item="field stack").copy()
    if len(others):
        as_stacks(np.concatenate([chips, others]), field="field")
    others.flags.writeable = False
    return others


def made_up(players: int, total: float, here: float = 0, starting_stack: float = 0) -> Floats:
    """Evenly spaced quantiles of a log-normal, scaled to the chips that are not at this table.

    A `starting_stack` shows how many entries are out. The stacks then start equal, and spread out
    as the first players bust.
    """
    if (total > here * (1 + 1e-12)) != (players > 0) or total < here * (1 - 1e-12):
        raise InputError(
            f"this table has {show_chips(here)} of the {show_chips(total)} chips in play, with "
            f"{counted(players, 'player')} elsewhere. Both totals include this table.",
            field="chips_in_play",
        )
    out = min(max(1 - starting_stack * players / total, 0), _OUT_AT_FULL_SPREAD) if total else 0
    spread = FIELD_SPREAD * (out / _OUT_AT_FULL_SPREAD) ** 0.5
    quantile = NormalDist().inv_cdf
    sizes = np.exp([spread * quantile((rank - 0.5) / players) for rank in range(players, 0, -1)])
    stacks: Floats = sizes / sizes.sum() * (total - here)
    return stacks
