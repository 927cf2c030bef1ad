"""Hands after the flop as buckets of strength, from the table of tools/flop_table.py."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from icmkit.core.arrays import Singles

PATH = Path(__file__).parent / "tables" / "flops.npz"
BUCKETS, TEXTURES = 32, 8


class Buckets(NamedTuple):
    """Each texture has its own buckets. On the river, a higher bucket beats a lower one."""

    on_flop: Singles  # [class, texture x bucket]: the chance of both, given the class
    textures: Singles  # the chance of each
    moves: Singles  # [texture, street, from, to]: to the next street
    beats: Singles  # [texture, street, bucket, other bucket]: its equity, all in on that street


@cache
def buckets(*, textured: bool) -> Buckets:
    """The table of buckets. Unless `textured`, all flops count as one texture."""
    chosen = slice(TEXTURES) if textured else slice(TEXTURES, None)
    with np.load(PATH) as table:
        counts, moves, beats = (table[name][chosen] for name in ("classes", "moves", "beats"))
    by_class = counts.swapaxes(0, 1).reshape(169, -1).astype(float)
    on_flop = by_class / by_class.sum(axis=1, keepdims=True)
    textures = counts.sum(axis=(1, 2), dtype=float) / by_class.sum()
    return Buckets(on_flop.astype(np.float32), textures.astype(np.float32), moves, beats)
