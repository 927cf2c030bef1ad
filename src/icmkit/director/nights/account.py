"""The account of a whole night: the money that came in, and where each coin of it goes."""

from dataclasses import dataclass
from decimal import Decimal

from icmkit.core.ladder import AccountLine
from icmkit.core.money import as_currency
from icmkit.director.nights.state import State

_BOUGHT = {"entry": "Entries", "rebuy": "Rebuys", "add_on": "Add-ons"}


@dataclass(frozen=True)
class NightAccount:
    """The lines of `taken` add up to `total`, and so do those of `spent`."""

    taken: tuple[AccountLine, ...]
    spent: tuple[AccountLine, ...]
    total: Decimal


def account_of(state: State) -> NightAccount:
    settings, players, ledger, ladder = state.settings, state.field, state.ledger, state.ladder
    zero = as_currency(settings.currency).smallest * 0
    taken = {_BOUGHT[kind]: cost * players.bought[kind] for kind, cost in settings.costs.items()}
    fees, tip = settings.fee * players.bought["entry"], players.deal.tip if players.deal else zero
    net = sum(taken.values(), zero) - fees - ledger.pool
    taken["Overlay"] = overlay = (ladder.overlay if ladder else None) or zero
    spent = {
        "Prizes": sum(state.prizes, zero) - tip,
        "Dealers' tip": tip,
        "Bounties won": sum(ledger.won.values(), zero),
        "Bounties not assigned": sum(ledger.unassigned.values(), zero),
        "Bounties in play": ledger.in_play,
        "Fees": fees,
        # The staff's share is all that the ladder takes from the pool.
        "Staff": net + overlay - sum(ladder, zero) if ladder else zero,
        "Not yet in the prizes": zero if ladder else net,
    }
    return NightAccount(_lines(taken), _lines(spent), sum(taken.values(), zero))


def _lines(amounts: dict[str, Decimal]) -> tuple[AccountLine, ...]:
    return tuple(AccountLine(label, amount) for label, amount in amounts.items() if amount)
