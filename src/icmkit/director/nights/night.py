"""A night as it stands: the pool, the ladder, the chips, and each player's place and amount."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

import numpy as np

from icmkit.core.ladder import Ladder
from icmkit.core.money import as_currency, as_rounding, exactly
from icmkit.core.notices import Notice
from icmkit.core.result import Result, distinct
from icmkit.core.words import counted
from icmkit.director.nights.account import NightAccount, account_of
from icmkit.director.nights.events import PURCHASES
from icmkit.director.nights.record import Record, record_of
from icmkit.director.nights.settings import Settings
from icmkit.director.nights.state import State
from icmkit.readers.sources import Upload, opened, text_of, with_encoding


@dataclass(frozen=True)
class NightPlayer:
    """One player's night.

    `places` has several places after a tie, and none while the player is still in. `amount` is the
    prize, and `total` adds the `bounties` that they have won or kept. Both are None until the prize
    is known. A split pot is a part of a knockout. `spent` leaves out bounties. `table` and `seat`
    count from 1, and are None before the draw and once the player is out.
    """

    name: str
    places: tuple[int, ...]
    amount: Decimal | None
    entries: int
    rebuys: int
    add_ons: int
    spent: Decimal
    knockouts: float
    bounties: Decimal
    total: Decimal | None
    table: int | None
    seat: int | None
    id: int = field(repr=False, compare=False)


@dataclass(frozen=True)
class NightInputs:
    record: Record
    settings: Settings
    ladder: Ladder | None  # as designed, with its account
    state: State


@dataclass(frozen=True)
class Night(Result[NightInputs]):
    """`players` are in order of place. Once it `is_over`, their amounts and `tip` make the pool.

    Their bounties, those that are unassigned and those still in play make the `bounty_pool`.
    """

    title: str
    date: str
    currency: str | None
    prize_pool: Decimal
    tip: Decimal
    chips_in_play: Decimal
    is_over: bool
    prizes: tuple[Decimal, ...] = field(repr=False)
    players: tuple[NightPlayer, ...] = field(repr=False)
    bounty_pool: Decimal = field(repr=False)
    bounties_unassigned: Decimal = field(repr=False)
    bounties_in_play: Decimal = field(repr=False)
    account: NightAccount = field(repr=False)

    @property
    def left(self) -> list[str]:
        return [player.name for player in self.players if not player.places]


@exactly
def read_night(source: object, *, encoding: str | None = None) -> Night:
    """A night that was saved on the Clock page, from a path, an open file or its text."""
    contents = with_encoding(opened(source, field="text"), encoding)
    notices: list[Notice] = []
    if isinstance(contents, Upload):
        record = record_of(text_of(contents, field="text", notices=notices), contents.name)
    else:
        record = record_of(str(contents), "the text")
    return night_of(State(record), notices)


def night_of(state: State, notices: list[Notice]) -> Night:
    settings, players, prizes, ledger = state.settings, state.field, state.prizes, state.ledger
    currency = as_currency(settings.currency)
    notices = [*notices, *state.notices]
    if players.agreement and not players.is_over:
        said = f"The {players.agreement['kind']} has fixed the prizes. To change them, undo it."
        notices.append(Notice("prizes_fixed", said, "events"))
    if unassigned := sum(ledger.unassigned.values(), currency.smallest * 0):
        said = (
            f"No winner is named for {counted(len(ledger.unassigned), 'bust')}, so "
            f"{currency.show(unassigned)} of bounties is in nobody's total."
        )
        if settings.bounty_kind == "progressive":
            said += " Naming one raises that player's head, and so any later bounty for them."
        notices.append(Notice("bounties_unassigned", said, "events"))
    chips = (each * players.bought[kind] for kind, each in settings.chips.items())
    return Night(
        title=settings.title,
        date=settings.date,
        currency=settings.currency,
        prize_pool=sum(prizes, currency.smallest * 0),
        tip=players.deal.tip if players.deal else Decimal(0),
        chips_in_play=sum(chips, Decimal(0)),
        is_over=players.is_over,
        prizes=prizes,
        players=tuple(_placed(state)),
        bounty_pool=ledger.pool,
        bounties_unassigned=unassigned,
        bounties_in_play=ledger.in_play,
        account=account_of(state),
        inputs=NightInputs(state.record, settings, state.ladder, state),
        notices=distinct(notices),
    )


def _placed(state: State) -> Iterator[NightPlayer]:
    """Each player with their places and amount, from first place down."""
    players, deal = state.field, state.field.deal
    rounding, above = as_rounding(state.settings.currency, None), 0
    for group in [*players.leaders(), *players.finishers()]:
        places = tuple(range(above + 1, above + len(group) + 1))
        is_placed = players.is_over or above >= len(players.left)
        due = sum(state.prizes[above : above + len(group)], rounding.coin * 0)
        shares = rounding.share_out(due, np.ones(len(group))) if group[1:] else [due]
        for player, share in zip(group, shares, strict=True):
            won = share if is_placed and not state.missing_prizes else None
            if deal and player in deal.amounts:
                won = deal.amounts[player]
                if is_placed and places == (1,):
                    won += deal.reserve
            yield _player(state, player, places if is_placed else (), won)
        above += len(group)


def _player(state: State, player: int, places: tuple[int, ...], won: Decimal | None) -> NightPlayer:
    entrant, settings = state.field.entrants[player], state.settings
    entries, rebuys, add_ons = (entrant.bought[kind] for kind in PURCHASES)
    heads = entries + (rebuys if settings.rebuy_bounty else 0)
    knockouts, bounties = state.ledger.knockouts[player], state.ledger.won[player]
    seating = state.field.seat_of(player)
    return NightPlayer(
        name=entrant.name,
        places=places,
        amount=won,
        entries=entries,
        rebuys=rebuys,
        add_ons=add_ons,
        spent=state.cost_of(player) - heads * settings.bounty,
        knockouts=int(knockouts) if knockouts.denominator == 1 else float(knockouts),
        bounties=bounties,
        total=None if won is None else won + bounties,
        table=seating.table if seating else None,
        seat=seating.seat if seating else None,
        id=player,
    )
