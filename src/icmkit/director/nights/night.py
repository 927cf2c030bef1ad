"""A night as it stands: the pool, the ladder, the chips, and each player's place and amount."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

import numpy as np

from icmkit.core.errors import InputError
from icmkit.core.ladder import Ladder
from icmkit.core.money import as_currency, as_rounding, exactly
from icmkit.core.notices import Notice
from icmkit.core.pools import usual_places
from icmkit.core.result import Result, distinct
from icmkit.director.ladders import payout_ladder
from icmkit.director.nights.field import Field, key_of
from icmkit.director.nights.record import Record, record_of
from icmkit.director.nights.settings import Settings
from icmkit.director.saves import save
from icmkit.readers.sources import Upload, opened, text_of, with_encoding


@dataclass(frozen=True)
class NightPlayer:
    """One player's night.

    `places` has several places after a tie, and none while the player is still in. `spent` leaves
    out bounties.
    """

    name: str
    places: tuple[int, ...]
    amount: Decimal | None
    entries: int
    rebuys: int
    add_ons: int
    spent: Decimal


@dataclass(frozen=True)
class NightInputs:
    record: Record
    settings: Settings
    ladder: Ladder | None  # as designed, with its account


@dataclass(frozen=True)
class Night(Result[NightInputs]):
    """`players` are in order of place. Once it `is_over`, their amounts and `tip` make the pool."""

    title: str
    date: str
    currency: str | None
    prize_pool: Decimal
    tip: Decimal
    chips_in_play: Decimal
    is_over: bool
    prizes: tuple[Decimal, ...] = field(repr=False)
    players: tuple[NightPlayer, ...] = field(repr=False)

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
    settings, players = Settings(record.settings), Field(record.events)
    ladder, of_ladder = _ladder(settings, players)
    notices += of_ladder
    designed = _saved(ladder, settings, players, notices)
    prizes = _prizes(record, designed, settings, players)
    if players.agreement and not players.is_over:
        said = f"The {players.agreement.kind} has fixed the prizes. To change them, undo it."
        notices.append(Notice("prizes_fixed", said, "events"))
    chips = {
        "entry": settings.stack,
        "rebuy": settings.rebuy_chips,
        "add_on": settings.add_on_chips,
    }
    return Night(
        title=settings.title,
        date=settings.date,
        currency=settings.currency,
        prize_pool=sum(prizes, as_currency(settings.currency).smallest * 0),
        tip=players.deal.tip if players.deal else Decimal(0),
        chips_in_play=sum((each * players.count(kind) for kind, each in chips.items()), Decimal(0)),
        is_over=players.is_over,
        prizes=prizes,
        players=tuple(_placed(players, prizes, settings)),
        inputs=NightInputs(record, settings, ladder),
        notices=distinct(notices),
    )


def _ladder(settings: Settings, players: Field) -> tuple[Ladder | None, list[Notice]]:
    """The ladder for the entries so far, or None and perhaps a notice of why there is none.

    Early in a night there may be too few entries for the ladder that is wanted. That is normal, so
    it is not an error.
    """
    entries, people = players.count("entry"), len(players.entrants)
    if not entries or not (settings.buy_in or settings.guarantee):
        return None, []
    shares = settings.shares
    places = len(shares) if shares else settings.places or min(usual_places(entries), people)
    if places > people:
        said = f"There are no prizes yet: {places:,} places are paid, and fewer have entered."
        return None, [Notice("no_ladder_yet", said, "places")]
    try:
        ladder = payout_ladder(
            buy_in=settings.buy_in,
            fee=settings.fee,
            entries=entries,
            bounty=settings.bounty,
            rebuys=(players.count("rebuy"), settings.rebuy),
            add_ons=(players.count("add_on"), settings.add_on),
            staff=settings.staff,
            guarantee=settings.guarantee or None,
            shares=shares,
            places=None if shares else places,
            unit=settings.unit or None,
            currency=settings.currency,
        )
    except InputError as error:
        return None, [
            Notice("no_ladder_yet", f"There are no prizes yet: {error.template}", error.field)
        ]
    return ladder, [notice for notice in ladder.notices if notice.code != "last_prize_below_buy_in"]


def _saved(
    ladder: Ladder | None, settings: Settings, players: Field, notices: list[Notice]
) -> tuple[Decimal, ...]:
    """The ladder's prizes after any save in the settings, which pays one more place."""
    if not (ladder and settings.save):
        return tuple(ladder or ())
    places = min(len(ladder) + 1, len(players.entrants))
    try:
        return save(
            [1] * places, prizes=ladder, amount=settings.save, unit=settings.unit or None
        ).prizes
    except InputError as error:
        notices.append(Notice("save_not_made", f"The save is not made: {error.template}", "save"))
        return tuple(ladder)


def _prizes(
    record: Record, designed: tuple[Decimal, ...], settings: Settings, players: Field
) -> tuple[Decimal, ...]:
    """The prizes in force: those of a save or deal, or as saved, or else as designed.

    They are refused if they do not add up to the night's pool.
    """
    deal, show = players.deal, as_currency(settings.currency).show
    agreed = players.agreement
    prizes = agreed.prizes if agreed else record.prizes or designed
    if sum(prizes) != sum(designed) or any(prizes[len(players.entrants) :]):
        whose, cure = (
            (agreed.kind, "Undo it") if agreed else ("saved ladder", "The file is damaged")
        )
        raise InputError(
            f"the {whose} is for a pool of {show(sum(prizes))}, but the night's is "
            f"{show(sum(designed))}. {cure}.",
            field="events",
        )
    if deal:
        dealt = sum(amount for _, amount in deal.amounts) + deal.reserve + deal.tip
        if dealt != (due := sum(prizes[: len(deal.amounts)])):
            raise InputError(
                f"the deal comes to {show(dealt)}, but its places pay {show(due)}.", field="events"
            )
    return prizes


def _placed(players: Field, prizes: Sequence[Decimal], settings: Settings) -> Iterator[NightPlayer]:
    """Each player with their places and amount, from first place down."""
    rounding, deal = as_rounding(settings.currency, None), players.deal
    agreed = {key_of(name): amount for name, amount in deal.amounts} if deal else {}
    costs = {
        "entry": settings.buy_in - settings.bounty,
        "rebuy": settings.rebuy,
        "add_on": settings.add_on,
    }
    above = 0
    for group in [*([key] for key in players.left), *reversed(players.out)]:
        places = tuple(range(above + 1, above + len(group) + 1))
        is_placed = players.is_over or above >= len(players.left)
        due = sum(prizes[above : above + len(group)], rounding.coin * 0)
        for key, share in zip(group, rounding.share_out(due, np.ones(len(group))), strict=True):
            entrant = players.entrants[key]
            won = agreed.get(key, share if is_placed else None)
            if deal and is_placed and places == (1,):
                won = agreed[key] + deal.reserve
            spent = sum((cost * entrant.bought[kind] for kind, cost in costs.items()), Decimal(0))
            entries, rebuys, add_ons = (entrant.bought[kind] for kind in costs)
            yield NightPlayer(
                entrant.name, places if is_placed else (), won, entries, rebuys, add_ons, spent
            )
        above += len(group)
