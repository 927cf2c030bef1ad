"""How far to look ahead: what is asked for, and what was done."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Literal, TypeAlias

from icmkit.core.arrays import Number
from icmkit.core.checks import as_count
from icmkit.core.errors import InputError, quoted
from icmkit.core.option_names import option
from icmkit.solvers.blinds import as_blinds

Hands: TypeAlias = int | Literal["auto"]


@dataclass(frozen=True)
class LookAhead:
    """A look-ahead with a rise in the blinds. Without one, `hands` alone will do.

    The blinds go to `next_blinds` after `rise_after` hands, counting the one about to be dealt.
    Antes rise in step with the big blind.
    """

    hands: Hands = "auto"
    next_blinds: Sequence[Number] | None = None
    rise_after: int = 1


Asked: TypeAlias = LookAhead | Hands | None


@dataclass(frozen=True)
class Horizon:
    """What a look-ahead did: the mean of every depth from `fewest_hands` to `hands`."""

    hands: int
    fewest_hands: int
    auto: bool
    next_blinds: tuple[float, float] | None
    rise_after: int | None


def as_look_ahead(given: object) -> LookAhead | None:
    """None for no hands at all, which is plain ICM."""
    asked = (
        given
        if isinstance(given, LookAhead)
        else LookAhead(as_hands(0 if given is None else given))
    )
    hands = as_hands(asked.hands)
    after = as_count(asked.rise_after, field="rise_after")
    if asked.next_blinds is None and after > 1:
        raise InputError(
            "there is a rise, but not to what. Give the next blinds.",
            field="next_blinds",
            code="missing",
        )
    blinds = asked.next_blinds
    if blinds is not None:
        blinds = as_blinds(blinds, "next_blinds", may_be_none=False)
    return LookAhead(hands, blinds, after) if hands else None


def as_hands(hands: object) -> Hands:
    if isinstance(hands, str) and hands.strip().lower() == "auto":
        return "auto"
    if isinstance(hands, Integral) and not isinstance(hands, bool) and int(hands) >= 0:
        return int(hands)
    raise InputError(
        f'look ahead is {quoted(hands)}. Give a whole number of hands, or "auto".',
        field="look_ahead",
    )


def only_ahead(field: str) -> InputError:
    """The error for an option that means nothing without a look-ahead, and was given alone."""
    return InputError(
        f"ICM takes no account of {option(field)}. Add {option('look_ahead', 'auto')}, or "
        "leave it out.",
        field="look_ahead",
        code="missing",
    )
