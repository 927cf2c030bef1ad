"""The report of a night: its list of places and amounts."""

from decimal import Decimal

from icmkit.core.money import as_currency, show_chips
from icmkit.core.words import counted, ordinals
from icmkit.director.nights.night import Night, NightPlayer
from icmkit.reports.model import Column, DataTable, Report
from icmkit.reports.rows import fields_of

_TIP = "Dealers' tip"


def place_words(player: NightPlayer) -> str:
    return ordinals(player.places[0], player.places[-1]) if player.places else "playing"


def report(night: Night) -> Report:
    currency, players, tips = (
        as_currency(night.currency),
        night.players,
        [night.tip] if night.tip else [],
    )
    names = [*(player.name for player in players), *(_TIP for _ in tips)]
    amounts = [*(player.amount for player in players), *tips]
    total = sum(filter(None, amounts), Decimal(0)) if night.is_over else None

    def counts(key: str, title: str) -> Column:
        return Column(
            key,
            title,
            "count",
            [*(getattr(player, key) for player in players), *(None for _ in tips)],
        )

    places = [*map(place_words, players), *("" for _ in tips)]
    columns = [
        Column("place", "Place", "text", places, total and "Total"),
        Column("name", "Player", "text", names),
        Column("amount", "Receives", "money", amounts, total),
    ]
    bought = {"entries": "Entries", "rebuys": "Rebuys", "add_ons": "Add-ons"}
    facts = [
        (title, sum(getattr(player, key) for player in players)) for key, title in bought.items()
    ]
    numbers = [*(min(player.places, default=None) for player in players), *(None for _ in tips)]
    return Report(
        title=" · ".join(filter(None, [night.title or "The night", night.date])),
        verdict=_verdict(night),
        facts=[
            *((title, f"{count:,}") for title, count in facts if count),
            ("Pool", currency.show(night.prize_pool)),
        ],
        sections=[DataTable("", columns, whole=True)] if players else [],
        data=DataTable(
            "Places",
            [
                Column("place", "Place", "count", numbers),
                *columns[1:],
                *(counts(*purchase) for purchase in bought.items()),
            ],
        ),
        currency=currency,
    )


def _verdict(night: Night) -> str:
    if not night.is_over:
        chips = show_chips(night.chips_in_play)
        return f"{counted(len(night.left), 'player')} left, with {chips} chips."
    first, show = night.players[0], as_currency(night.currency).show
    return f"{first.name} finishes first, and receives {show(first.amount or Decimal(0))}."


def as_json(night: Night) -> dict[str, object]:
    own = "title date currency prize_pool tip chips_in_play is_over prizes"
    player = "name places amount entries rebuys add_ons spent"
    return fields_of(night, own) | {"players": (fields_of(item, player) for item in night.players)}
