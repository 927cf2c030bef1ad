"""The games that a forecast is for, from the figures that were typed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

from icmkit.core import limits
from icmkit.core.arrays import Floats
from icmkit.core.buy_ins import BuyIn, as_buy_in
from icmkit.core.checks import as_count, as_percentage, as_prizes, signed_share
from icmkit.core.errors import InputError, LimitError, blaming, quoted
from icmkit.core.ladder import Ladder, as_ladder, rise_notices
from icmkit.core.money import PayoutRounding, exactly, show_percent
from icmkit.core.notices import Notice
from icmkit.core.option_names import option
from icmkit.core.pools import against_pool, places_for_share
from icmkit.core.standings import notices_in
from icmkit.player.swings.outcomes import Outcomes, by_place
from icmkit.player.tournaments.usual_ladders import USUAL, usual_places, usual_shares
from icmkit.solvers.table import as_progressive

USUAL_GAMES = 1000


@dataclass(frozen=True, eq=False)
class Batch:
    """So many games of one kind. `entries` and `paid` are None if they come from results."""

    outcomes: Outcomes
    games: int
    roi: float
    entries: int | None = None
    paid: int | None = None
    has_usual_prizes: bool = True
    has_bounties: bool = False


def typed_batches(
    given: dict[str, Any], prizes: object, rounding: PayoutRounding, notices: list[Notice]
) -> list[Batch]:
    """`given` holds the arguments that may have a value for each tournament of a mix."""
    columns = {name: values_of(value) for name, value in given.items()}
    columns["prizes"] = ladders_in(prizes)
    kinds = max(map(len, columns.values()))
    if kinds > limits.KINDS_OF_GAME:
        raise LimitError(
            f"{kinds:,} kinds of tournament is past the limit of {limits.KINDS_OF_GAME}."
        )
    for name, values in columns.items():
        # One number of games for a mix could be meant for each kind, or for them all.
        if len(values) != kinds and (len(values) != 1 or name == "games"):
            choice = "one for each" if name == "games" else "one for all, or one for each"
            raise InputError(
                f"the mix has {kinds} kinds of tournament. For {option(name)}, give {choice}.",
                field=name,
            )
    if kinds == 1 and columns["games"] == [None]:
        columns["games"] = [USUAL_GAMES]
    batches = []
    for at in range(kinds):
        with blaming(at):
            own = {name: values[at if values[1:] else 0] for name, values in columns.items()}
            batches.append(_batch(own, rounding, notices))
    if any(columns["progressive"]) and not any(batch.has_bounties for batch in batches):
        raise InputError(
            "progressive is for bounties. Write the buy-in like 50+50+9, with the bounty in it.",
            field="buy_in",
            code="missing",
        )
    return batches


def ladders_in(prizes: object) -> list[Any]:
    """The one ladder for all the tournaments, or each one's own. None stands for the usual one."""
    is_one_ladder = isinstance(prizes, Ladder) or not any(
        item is None or _is_list(item) for item in values_of(prizes)
    )
    return [prizes] if is_one_ladder else values_of(prizes)


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def values_of(value: Any) -> list[Any]:
    return list(value) if _is_list(value) else [value]


def _batch(given: dict[str, Any], rounding: PayoutRounding, notices: list[Notice]) -> Batch:
    for name, example in _NEEDED.items():
        if given[name] is None:
            raise InputError(
                f"{name.replace('_', ' ')} is missing. Give {example}.", field=name, code="missing"
            )
    price = as_buy_in(given["buy_in"], given["fee"], given["bounty"], rounding)
    if not price.price - price.fee:
        raise InputError(
            "the buy-in pays for no prizes, so there is no return on it. Give one that does.",
            field="buy_in",
        )
    entries = as_count(given["entries"], field="entries", least=2)
    limits.check_count(entries, field="entries")
    paid_share = as_progressive(given["progressive"])
    notices += price.notices
    prizes = _prizes(given["prizes"], given["paid"], entries, price, rounding, notices)
    won = by_place(prizes, entries, float(price.bounty), 1 if paid_share is None else paid_share)
    is_paid = np.zeros(entries)
    is_paid[: len(prizes)] = prizes > 0 if prizes.any() else 1
    # Places that end alike become one outcome. NumPy finds equal pairs fastest as complex numbers.
    pairs, places = np.unique(
        won.round(rounding.currency.digits + 2) + 1j * is_paid, return_counts=True
    )
    outcomes = Outcomes.of(pairs.real, pairs.imag, places.astype(float), float(price.price))
    return Batch(
        outcomes,
        games=as_count(given["games"], field="games"),
        roi=as_return(given["roi"], outcomes),
        entries=entries,
        paid=int(is_paid.sum()),
        has_usual_prizes=given["prizes"] is None,
        has_bounties=bool(price.bounty),
    )


_NEEDED = {
    "buy_in": "the price of one entry, like 44.5+5.5",
    "entries": "the size of the field",
    "roi": "the return that you expect, like 10%",
    "games": "how many of these you play",
}


@exactly
def prize_pool(price: BuyIn, entries: int, rounding: PayoutRounding) -> Decimal:
    rounding.amount(price.price, field="buy_in")
    pool = (price.to_pool * entries).quantize(rounding.coin)
    return rounding.amount(pool, field="buy_in", what="the prize pool")


def _prizes(
    given: object,
    paid: object,
    entries: int,
    price: BuyIn,
    rounding: PayoutRounding,
    notices: list[Notice],
) -> Floats:
    pool = prize_pool(price, entries, rounding)
    if given is None:
        if share := as_percentage(paid, field="paid"):
            paid = places_for_share(share, entries)
        places = usual_places(entries, USUAL) if paid is None else as_count(paid, field="paid")
        _check_places(places, entries, "paid")
        shares = usual_shares(entries, places, USUAL)
        return np.array(rounding.share_out(pool, shares), dtype=float)
    if paid is not None:
        raise InputError("there are both prizes and places paid. Give one of them.", field="paid")
    ladder = as_ladder(given, rounding.currency.code)
    notices += notices_in(ladder)
    shared = None
    if not ladder.inputs.from_pool:
        shared, doubts = against_pool(ladder, pool, rounding, percent=False)
        # Prizes that came with a currency are money, even if they add up to 100.
        if shared and isinstance(given, Ladder) and given.currency:
            shared, doubts = None, []
        notices += doubts
    prizes = np.trim_zeros(as_prizes(shared or ladder), "b")
    _check_places(len(prizes), entries, "prizes")
    notices += rise_notices(prizes, rounding.currency)
    return prizes


def _check_places(places: int, entries: int, field: str) -> None:
    if places > entries:
        raise InputError(
            f"{places:,} places are paid, and there are only {entries:,} entries. Correct one.",
            field=field,
        )


def as_return(given: object, outcomes: Outcomes) -> float:
    """A fraction, or text like "10%". It is refused if these prizes cannot give it."""
    roi, (least, most) = _as_number(given), outcomes.returns
    if not least - 1e-9 <= roi <= most + 1e-9:
        end, side, player = (
            (np.floor(most * 1e4 + 1e-6), "largest", "cashes every time")
            if roi > most
            else (np.ceil(least * 1e4 - 1e-6), "least", "never cashes")
        )
        who = f", for a player who {player}" if least < most else ", since every place is paid"
        raise InputError(
            f"a return of {_percent(roi)} is not possible with these prizes. The {side} is "
            f"{_percent(end / 1e4)}{who}.",
            field="roi",
        )
    return min(max(roi, least), most)


def _percent(share: float) -> str:
    return show_percent(share, 2).replace(".00%", "%")


def _as_number(given: object) -> float:
    """Text like "10" is refused, since it is far more likely to mean 10% than 1,000%."""
    roi, is_percent = signed_share(given)
    is_doubtful = isinstance(given, str) and not is_percent and abs(roi) >= 1
    if not abs(roi) < 1e9 or is_doubtful:
        raise InputError(f"roi is {quoted(given)}. Write it like 10% or -5%.", field="roi")
    return roi


def check_games(batches: Sequence[Batch]) -> None:
    if (games := sum(batch.games for batch in batches)) > limits.GAMES:
        raise LimitError(f"{games:,} games is past the limit of {limits.GAMES:,}.", field="games")
