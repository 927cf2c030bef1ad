"""A night's prizes: the ladder for its pool, and what a save or a deal has made of it."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial

from icmkit.core.errors import InputError
from icmkit.core.ladder import Ladder
from icmkit.core.money import as_currency
from icmkit.core.notices import Notice
from icmkit.core.pools import as_shares, usual_places
from icmkit.core.words import counted
from icmkit.director.ladders import payout_ladder
from icmkit.director.nights.events import refuse
from icmkit.director.nights.field import Field
from icmkit.director.nights.settings import Settings
from icmkit.director.saves import save

NO_PRIZES_YET = "There are no prizes yet: "


def ladder_for(settings: Settings, players: Field, notices: list[Notice]) -> Ladder | None:
    """The ladder for the entries so far, or None and perhaps a notice of why there is none.

    Early in a night the pool may be too small for the ladder that is wanted. That is normal, so it
    is not an error.
    """
    is_free = not any(cost * players.bought[kind] for kind, cost in settings.costs.items())
    if not players.entrants or (is_free and not settings.guarantee):
        return None
    try:
        ladder = _designed(settings, players, notices)
    except InputError as error:
        notices.append(Notice("no_ladder_yet", NO_PRIZES_YET + error.template, error.field))
        return None
    notices += [notice for notice in ladder.notices if notice.code != "last_prize_below_buy_in"]
    return ladder


def _designed(settings: Settings, players: Field, notices: list[Notice]) -> Ladder:
    entries, people = players.bought["entry"], len(players.entrants)
    design = partial(
        payout_ladder,
        buy_in=settings.buy_in,
        fee=settings.fee,
        entries=entries,
        bounty=settings.bounty,
        rebuys=(players.bought["rebuy"], settings.rebuy),
        add_ons=(players.bought["add_on"], settings.add_on),
        staff=settings.staff,
        guarantee=settings.guarantee or None,
        unit=settings.unit or None,
        currency=settings.currency,
    )
    shares = as_shares(settings.shares) if settings.shares else []
    places = len(shares) or settings.places or min(usual_places(entries), people)
    if places <= people:
        return design(shares=settings.shares, places=None if shares else places)
    # With too few players, the places that exist share the whole pool in the same proportions.
    if not shares:
        pool = sum(design(places=1), Decimal(0))
        shares = list(payout_ladder(pool, places=places, currency=settings.currency))
    whole = sum(shares[:people]) or 1
    ladder = design(shares=[f"{share * 100 / whole:.12f}%" for share in shares[:people]])
    said = (
        f"The night pays {places:,} places but has {counted(people, 'player')}, so the places "
        "that exist share the whole pool, in the same proportions."
    )
    notices.append(Notice("fewer_players_than_places", said, "places"))
    return ladder


def after_save(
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


def in_force(
    kept: Sequence[str] | None, designed: tuple[Decimal, ...], settings: Settings, players: Field
) -> tuple[Decimal, ...]:
    """The prizes of a save or a deal, or else those that the log has kept, or else as designed.

    They are refused if they do not add up to the night's pool.
    """
    deal, agreed, show = players.deal, players.agreement, as_currency(settings.currency).show
    written = agreed["prizes"] if agreed else kept or None
    prizes = designed if written is None else tuple(map(Decimal, written))
    whose, cure = (agreed["kind"], "Undo it") if agreed else ("saved ladder", "The file is damaged")
    if sum(prizes) != sum(designed):
        refuse(
            f"the {whose} is for a pool of {show(sum(prizes))}, but the night's is "
            f"{show(sum(designed))}. {cure}"
        )
    if any(prizes[len(players.entrants) :]):
        refuse(f"the {whose} pays more places than there are players. {cure}")
    if deal:
        dealt = sum(deal.amounts.values()) + deal.reserve + deal.tip
        if dealt != (due := sum(prizes[: len(deal.amounts)])):
            refuse(f"the deal comes to {show(dealt)}, but its places pay {show(due)}")
    return prizes
