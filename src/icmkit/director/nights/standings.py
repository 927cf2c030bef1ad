"""`league`: saved nights, added up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from icmkit.core.arrays import Number, Numbers
from icmkit.core.errors import InputError, quoted
from icmkit.core.money import exactly
from icmkit.core.notices import Notice
from icmkit.core.result import Result, distinct
from icmkit.core.words import listed
from icmkit.director.nights.field import key_of
from icmkit.director.nights.night import Night, NightPlayer, read_night
from icmkit.director.nights.points import Scoring, as_scoring
from icmkit.director.nights.seasons import Season, as_season, day_of
from icmkit.readers.histories.files import files_in
from icmkit.readers.sources import ENCODING_ASSUMED

# Totals that differ only past this many decimals differ by floating-point noise, and so are tied.
_TIED_DIGITS = 8
_Named = Iterator[tuple[str, Night]]


@dataclass(frozen=True)
class LeaguePlayer:
    """`net` is `won` less `spent`. Bounties are in neither. Equal points share a `rank`."""

    name: str
    games: int
    wins: int
    cashes: int
    spent: Decimal
    won: Decimal
    net: Decimal
    points: float
    knockouts: float
    rank: int


@dataclass(frozen=True)
class League(Result[Sequence[Night]]):
    """`players` come by points, and then by net."""

    nights: int
    currency: str | None
    players: tuple[LeaguePlayer, ...] = field(repr=False)
    scoring: Scoring = field(repr=False)
    season: str | None = field(repr=False)


@exactly
def league(
    source: object,
    *,
    points: str | Numbers = "sqrt",
    knockout_points: Number = 0,
    best: int | None = None,
    season: str | int | None = None,
    encoding: str | None = None,
) -> League:
    """The standings from saved nights: a file or a folder, or a list of those.

    `points` is "sqrt", "linear", "neau" or "money", or a list from first place down. Each knockout
    adds `knockout_points` to its night, and only a player's `best` nights count for points.
    `season` is a year, or a span like "2026-09..2027-06". A file that cannot be read is left out,
    with a notice.
    """
    scoring, dates = as_scoring(points, knockout_points, best), as_season(season)
    notices: list[Notice] = []
    nights = _counted(_in_season(_nights_in(source, encoding, notices), dates, notices), notices)
    if not nights:
        when = f" in the season {dates.name}" if dates else ""
        why = "".join(
            f" {notice.message}" for notice in notices[:3] if notice.code != "night_not_over"
        )
        raise InputError(
            f"there is no night here that has ended{when}. Give saved nights.{why}",
            field="text",
            code="missing",
        )
    currencies = list(dict.fromkeys(night.currency for night in nights if night.currency))
    if len(currencies) > 1:
        raise InputError(
            f"the nights are in {listed(currencies)}, which cannot be added. Give those in one.",
            field="text",
        )
    if currencies and not all(night.currency for night in nights):
        said = f"Some nights name no currency, and are taken to be in {currencies[0]}."
        notices.append(Notice("currency_assumed", said))
    games: defaultdict[str, list[tuple[NightPlayer, Night]]] = defaultdict(list)
    for night in nights:
        for player in night.players:
            games[key_of(player.name)].append((player, night))
    return League(
        nights=len(nights),
        currency=currencies[0] if currencies else None,
        players=_ranked([_total(played, scoring) for played in games.values()]),
        scoring=scoring,
        season=dates.name if dates else None,
        inputs=nights,
        notices=distinct(notices),
    )


def _nights_in(source: object, encoding: str | None, notices: list[Notice]) -> _Named:
    for file in files_in(source, field="text", encoding=encoding):
        try:
            yield file.name, read_night(file.upload("text"))
        except InputError as error:
            # A long path would be cut short before the file's own name.
            name = quoted(file.name if file.path is None else file.path.name)
            why = error.template.replace(f"{quoted(file.name)} ", "it ", 1)
            notices.append(Notice("night_unreadable", f"Left out {name}: {why}"))


def _in_season(named: _Named, season: Season | None, notices: list[Notice]) -> _Named:
    for name, night in named:
        day = day_of(night.date)
        if season is None or (day and season.first <= day <= season.last):
            yield name, night
        elif day is None:
            said = f"Left out {quoted(name)}: a season needs its date, written like 2026-01-09."
            notices.append(Notice("night_undated", said))


def _counted(named: _Named, notices: list[Notice]) -> list[Night]:
    """Each night that has ended, once: a night may have been saved several times."""
    copies: defaultdict[str, list[tuple[str, Night]]] = defaultdict(list)
    for name, night in named:
        notices += [notice for notice in night.notices if notice.code == ENCODING_ASSUMED]
        if not night.is_over:
            notices.append(Notice("night_not_over", f"Left out {quoted(name)}: it has not ended."))
        elif missing := night.inputs.state.missing_prizes:
            said = f"Left out {quoted(name)}. {missing.template}"
            notices.append(Notice("night_without_prizes", said))
        else:
            copies[night.inputs.record.id].append((name, night))
    return [latest for own in copies.values() if (latest := _latest(own, notices))]


def _latest(copies: list[tuple[str, Night]], notices: list[Notice]) -> Night | None:
    """A log is only added to, so a corrected night starts with the whole log of its older copy."""
    (name, latest), *others = sorted(copies, key=lambda copy: -len(copy[1].inputs.record.events))
    for other_name, other in others:
        if other != latest and not _continues(latest, other):
            said = (
                f"Left out {quoted(name)} and {quoted(other_name)}: they are one night, with "
                "different results. Give only the right one."
            )
            notices.append(Notice("night_in_doubt", said))
            return None
    for other_name, other in others:
        what = "the same night as" if other == latest else "an older copy of"
        said = f"Left out {quoted(other_name)}: it is {what} {quoted(name)}."
        notices.append(Notice("night_repeated", said))
    return latest


def _continues(later: Night, earlier: Night) -> bool:
    """Sharing a night moves its times to the server's clock, so those are not compared."""
    new, old = later.inputs.record, earlier.inputs.record
    pairs = zip(new.events, old.events, strict=False)
    is_same = all(first | {"at": 0} == second | {"at": 0} for first, second in pairs)
    return is_same and new.settings == old.settings and len(new.events) > len(old.events)


def _total(games: list[tuple[NightPlayer, Night]], scoring: Scoring) -> LeaguePlayer:
    spent = sum((player.spent for player, _ in games), Decimal(0))
    won = sum((player.amount or Decimal(0) for player, _ in games), spent * 0)
    return LeaguePlayer(
        name=games[0][0].name,
        games=len(games),
        wins=sum(player.places[:1] == (1,) for player, _ in games),
        cashes=sum(bool(player.amount) for player, _ in games),
        spent=spent,
        won=won,
        net=won - spent,
        points=scoring.total(scoring.of_night(player, night) for player, night in games),
        knockouts=float(sum(player.knockouts for player, _ in games)),
        rank=0,
    )


def _ranked(players: list[LeaguePlayer]) -> tuple[LeaguePlayer, ...]:
    """The players in order. After two who share first place, the next is third."""

    def score(player: LeaguePlayer) -> float:
        return round(player.points, _TIED_DIGITS)

    ranks: dict[float, int] = {}
    ordered = sorted(players, key=lambda player: (-score(player), -player.net))
    return tuple(
        replace(player, rank=ranks.setdefault(score(player), at))
        for at, player in enumerate(ordered, 1)
    )
