"""A weighted range of starting hands."""

import dataclasses
from dataclasses import dataclass
from typing import Self

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.core.errors import InputError, quoted
from icmkit.core.notices import Notice
from icmkit.holdem.cards import CLASS_NAMES, CLASS_OF
from icmkit.holdem.notation import class_weights, is_whole_classes, parse_range, write_range


@dataclass(frozen=True, init=False, repr=False)
class Range:
    """Starting hands with weights from 0 to 1, such as `Range("22+ A5s-A2s KTo+ AhKh QJs:0.5")`.

    "15%" is the best 15% by equity against a random hand. `str` gives the compact notation.
    `notices` say how the notation was read, where other tools would read it another way.
    """

    _weights: bytes
    notices: tuple[Notice, ...] = dataclasses.field(default=(), compare=False)

    def __init__(self, notation: str) -> None:
        weights, notices = read_range(notation, field="range")
        object.__setattr__(self, "_weights", weights.tobytes())
        object.__setattr__(self, "notices", tuple(notices))

    @classmethod
    def _of_classes(cls, weights: Floats) -> Self:
        made = cls.__new__(cls)
        object.__setattr__(made, "_weights", weights.astype(np.float64)[CLASS_OF].tobytes())
        return made

    @property
    def combos(self) -> float:
        """How many of the 1,326 combinations it holds, by weight."""
        return float(np.frombuffer(self._weights).sum())

    @property
    def share(self) -> float:
        return self.combos / len(CLASS_OF)

    @property
    def frequency(self) -> dict[str, float]:
        """The weight of each of the 169 classes, such as {"AKs": 1.0}."""
        return by_class(class_weights(np.frombuffer(self._weights)))

    def listed(self) -> str:
        """Each hand by name, such as "AA,AKs:0.5": the plain form that other solvers read."""
        weights = np.frombuffer(self._weights)
        if not is_whole_classes(weights):
            return str(self).replace(" ", ",")
        played = ((name, round(weight, 4)) for name, weight in self.frequency.items())
        return ",".join(
            f"{name}:{weight:g}" if weight < 1 else name for name, weight in played if weight
        )

    def __contains__(self, hands: object) -> bool:
        """Whether every one of these hands has some weight here."""
        return bool(np.frombuffer(self._weights)[combo_weights(hands, field="hand") > 0].all())

    def __str__(self) -> str:
        return write_range(np.frombuffer(self._weights))

    def __repr__(self) -> str:
        return f"Range({str(self)!r})"


def range_of(weights: Floats) -> Range:
    """The range with these 169 class weights."""
    return Range._of_classes(weights)


def by_class(values: Floats) -> dict[str, float]:
    return dict(zip(CLASS_NAMES, values.tolist(), strict=True))


def combo_weights(hands: object, *, field: str) -> Floats:
    """The 1,326 weights of a `Range` or its notation."""
    return read_range(hands, field=field)[0]


def whole_classes(hands: object, *, field: str) -> Floats:
    """The 169 weights of a range for a solver, which tells no suits apart."""
    weights = combo_weights(hands, field=field)
    if not is_whole_classes(weights):
        raise InputError(
            f"the range {quoted(hands)} names suits. Give whole classes, like AKs or AKs:0.25.",
            field=field,
        )
    return class_weights(weights)


def read_range(hands: object, *, field: str) -> tuple[Floats, list[Notice]]:
    if isinstance(hands, Range):
        return np.frombuffer(hands._weights), list(hands.notices)
    if not isinstance(hands, str):
        raise InputError(f'{field} is {quoted(hands)}. Give text, like "22+ AKs".', field=field)
    return parse_range(hands, field)
