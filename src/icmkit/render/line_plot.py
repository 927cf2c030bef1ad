"""A line plot laid out for SVG. Every position is in percent, from the top left corner."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.core.money import Currency, round_step, show_chips
from icmkit.reports.model import Curve, LinePlot, Values

_MOST_STEPS = 5  # between the marks of an axis, so that their words fit on a phone


@dataclass(frozen=True)
class _Shape:
    label: str
    is_band: bool
    style: str
    points: str


@dataclass(frozen=True)
class _PlotLayout:
    """`amounts` and `counts` are the marks of the two axes: where each is, and its words."""

    axis: str
    shapes: list[_Shape]
    amounts: list[tuple[float, str]]
    counts: list[tuple[float, str]]
    zero: str


def tick_words(value: float, sign: str = "") -> str:
    return f"{'-' if value < 0 else ''}{sign}{show_chips(round(abs(value), 9))}"


def lay_plot(plot: LinePlot, currency: Currency) -> _PlotLayout:
    positions = np.concatenate([curve.positions for curve in plot.curves])
    values = np.concatenate([_outline(curve)[1] for curve in plot.curves])
    amounts = _marks(values.min(), values.max(), float(currency.smallest))
    first, last = positions.min(), positions.max()
    counts = [mark for mark in _marks(first, last, min(last / 2, 1)) if first <= mark <= last]
    across = _scale(last, first) if plot.is_descending else _scale(first, last)
    down = _scale(amounts[-1], amounts[0])
    shapes: list[_Shape] = []
    for curve in plot.curves:
        is_band, (along, heights) = curve.highs is not None, _outline(curve)
        number = sum(shape.is_band == is_band for shape in shapes)
        points = (f"{across(x)},{down(y)}" for x, y in zip(along, heights, strict=True))
        style = f"{'band' if is_band else 'line'}{number}"
        shapes.append(_Shape(curve.label, is_band, style, " ".join(points)))
    return _PlotLayout(
        plot.axis,
        shapes,
        [(down(mark), tick_words(mark, currency.symbol)) for mark in amounts],
        [(across(mark), tick_words(mark)) for mark in counts],
        tick_words(0, currency.symbol),
    )


def _outline(curve: Curve) -> tuple[Values, Values]:
    """A band's outline goes along its lower edge, and back along its upper one."""
    if curve.highs is None:
        return curve.positions, curve.values
    return [*curve.positions, *curve.positions[::-1]], [*curve.values, *curve.highs[::-1]]


def _scale(start: float, end: float) -> Callable[[float], float]:
    return lambda value: round(float(100 * (value - start) / (end - start or 1)), 2)


def _marks(low: float, high: float, finest: float) -> Floats:
    """Round numbers at even steps, from `low` or under to `high` or over."""
    step = round_step(max((high - low) / _MOST_STEPS, finest) or 1)
    first = math.floor(low / step)
    return np.arange(first, max(math.ceil(high / step), first + 1) + 1, dtype=np.float64) * step
