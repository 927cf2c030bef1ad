"""Hands after the flop as buckets of strength, from the table of tools/flop_table.py."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from icmkit.arrays import Singles

PATH = Path(__file__).parent / "tables" / "flops.npz"
BUCKETS, TEXTURES = 32, 8


class Buckets(NamedTuple):
    """On the river, a higher bucket beats a lower one."""

    on_flop: Singles  # [class, texture x bucket]: the chance of both, given the class
    textures: Singles  # the chance of each
    moves: Singles  # [texture, street, from, to]: to the next street
    to_river: Singles  # the same, all the way


@cache
def buckets(*, textured: bool) -> Buckets:
    """Without textures, all flops are one."""
    with np.load(PATH) as table:
        on_flop, moves = table["buckets"].astype(float), table["moves"].astype(float)
    every = moves.sum(axis=0, keepdims=True)
    if not textured:
        on_flop, moves = on_flop.sum(axis=1, keepdims=True), every
    moves = moves + 1e-9 * every  # for a bucket that a texture never has
    moves /= moves.sum(axis=3, keepdims=True)
    parts = (
        (on_flop / on_flop.sum(axis=(1, 2), keepdims=True)).reshape(169, -1),
        on_flop.sum(axis=(0, 2)) / on_flop.sum(),
        moves,
        np.stack([moves[:, 0] @ moves[:, 1], moves[:, 1]], axis=1),
    )
    # Chances this small would only slow the arithmetic down, as denormals.
    return Buckets(*(np.where(one > 1e-9, one, 0).astype(np.float32) for one in parts))
