"""`league`: saved nights, added up."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from statistics import fmean

from icmkit.core.errors import InputError, quoted
from icmkit.core.money import exactly
from icmkit.core.notices import Notice
from icmkit.core.result import Result, distinct
from icmkit.core.words import listed
from icmkit.director.nights.field import key_of
from icmkit.director.nights.night import Night, NightPlayer, read_night
from icmkit.readers.histories.files import files_in
from icmkit.readers.sources import ENCODING_ASSUMED

POINTS = (
    "Points for a night are 10 x the square root of (players / place). Those who share places get "
    "the mean."
)


@dataclass(frozen=True)
class LeaguePlayer:
    """`net` is `won` less `spent`. Bounties are in neither."""

    name: str
    games: int
    wins: int
    cashes: int
    spent: Decimal
    won: Decimal
    net: Decimal
    points: float


@dataclass(frozen=True)
class League(Result[Sequence[Night]]):
    """`players` come by points, and then by net."""

    nights: int
    currency: str | None
    players: tuple[LeaguePlayer, ...] = field(repr=False)


@exactly
def league(source: object, *, encoding: str | None = None) -> League:
    """The standings from saved nights: a file or a folder, or a list of those."""
    notices: list[Notice] = []
    nights = _counted(list(_nights_in(source, encoding)), notices)
    currencies = list(dict.fromkeys(night.currency for night in nights if night.currency))
    if len(currencies) > 1:
        raise InputError(
            f"the nights are in {listed(currencies)}, which cannot be added. Give those in one.",
            field="text",
        )
    if currencies and not all(night.currency for night in nights):
        said = f"Some nights name no currency, and are taken to be in {currencies[0]}."
        notices.append(Notice("currency_assumed", said))
    games: defaultdict[str, list[tuple[NightPlayer, int]]] = defaultdict(list)
    for night in nights:
        for player in night.players:
            games[key_of(player.name)].append((player, len(night.players)))
    players = sorted(map(_total, games.values()), key=lambda player: (-player.points, -player.net))
    currency = currencies[0] if currencies else None
    return League(len(nights), currency, tuple(players), inputs=nights, notices=distinct(notices))


def _nights_in(source: object, encoding: str | None) -> Iterator[tuple[str, Night]]:
    for file in files_in(source, field="text", encoding=encoding):
        try:
            night = read_night(file.upload("text"))
        except InputError as error:
            if error.field == "text":
                raise
            raise InputError(
                f"in {quoted(file.name)}, {error.template}", field="text", code=error.code
            ) from None
        yield file.name, night


def _counted(named: list[tuple[str, Night]], notices: list[Notice]) -> list[Night]:
    """Each night that has ended, once: a night may have been saved several times."""
    counted: dict[str, tuple[str, Night]] = {}
    for name, night in named:
        notices += [notice for notice in night.notices if notice.code == ENCODING_ASSUMED]
        if not night.is_over:
            notices.append(Notice("night_not_over", f"Left out {quoted(name)}: it has not ended."))
        elif (first := counted.setdefault(night.inputs.record.id, (name, night)))[1] is not night:
            if first[1] != night:
                raise InputError(
                    f"{quoted(name)} and {quoted(first[0])} are one night, with different results. "
                    "Give only the right one.",
                    field="text",
                    code="ambiguous",
                )
            said = f"Left out {quoted(name)}: it is the same night as {quoted(first[0])}."
            notices.append(Notice("night_repeated", said))
    if not counted:
        raise InputError(
            "there is no night here that has ended. Give saved nights.",
            field="text",
            code="missing",
        )
    return [night for _, night in counted.values()]


def _total(games: list[tuple[NightPlayer, int]]) -> LeaguePlayer:
    spent = sum((player.spent for player, _ in games), Decimal(0))
    won = sum((player.amount or Decimal(0) for player, _ in games), spent * 0)
    return LeaguePlayer(
        name=games[0][0].name,
        games=len(games),
        wins=sum(player.places == (1,) for player, _ in games),
        cashes=sum(bool(player.amount) for player, _ in games),
        spent=spent,
        won=won,
        net=won - spent,
        points=math.fsum(
            fmean(10 * math.sqrt(size / place) for place in player.places) for player, size in games
        ),
    )
