"""Arithmetic on a row of one number for each bucket, as the kernels do it.

A loop over so few numbers spends most of its time starting and stopping. So in a kernel a row is
one of the processor's vectors, which `bucket_vectors.py` arranges. Rows take + - * and /, with each
other or with a number. The functions here say in plain NumPy what the rest of it means.
"""

import numpy as np

from icmkit.core.arrays import Singles
from icmkit.holdem.buckets import BUCKETS
from icmkit.icm.compiled import allow_in_kernels

CACHE_LINE = 16  # how many single-precision numbers fit in a line of the processor's cache


def zero_rows(count: int) -> Singles:
    """Rows of zeros, aligned with the processor's cache lines so that they load quickly."""
    spare = np.zeros(count * BUCKETS + CACHE_LINE, np.float32)
    start = CACHE_LINE - np.int64(spare.ctypes.data) // spare.itemsize % CACHE_LINE
    return spare[start : start + count * BUCKETS].reshape(count, BUCKETS)


def in_blocks(by_hand: Singles) -> Singles:
    """A copy of [anything, hand], with zeros added so that the hands fill whole rows."""
    count, hands = by_hand.shape
    padded = zero_rows(count * -(-hands // BUCKETS)).reshape(count, -1)
    padded[:, :hands] = by_hand
    return padded


allow_in_kernels(zero_rows, in_blocks)


def load(rows: Singles, index: int) -> Singles:
    """`rows` must be contiguous, with the buckets as its last axis. The others count as one."""
    return np.array(rows.reshape(-1, BUCKETS)[index])


def store(rows: Singles, index: int, row: Singles) -> None:
    rows.reshape(-1, BUCKETS)[index] = row


def prefetch(rows: Singles, index: int) -> None:
    """Hint that this row will soon be needed. It may lie past the end."""


def filled(number: float | np.float32) -> Singles:
    return np.full(BUCKETS, number, np.float32)


def larger(first: Singles, second: Singles) -> Singles:
    return np.maximum(first, second)


def smaller(first: Singles, second: Singles) -> Singles:
    return np.minimum(first, second)


def square_root(row: Singles) -> Singles:
    return np.sqrt(row)


def where_positive(test: Singles, chosen: Singles, otherwise: Singles) -> Singles:
    return np.where(test > 0, chosen, otherwise)


def total(row: Singles) -> np.float32:
    return np.float32(row.sum())


def running_total(row: Singles) -> Singles:
    return np.cumsum(row)


def product(rows: Singles, index: int, matrices: Singles, matrix: int) -> Singles:
    """A row of `rows` times one of the square `matrices`."""
    result: Singles = load(rows, index) @ matrices.reshape(-1, BUCKETS, BUCKETS)[matrix]
    return result
