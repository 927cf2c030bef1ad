"""The report of a night: its list of places and amounts."""

from dataclasses import replace
from decimal import Decimal

from icmkit.core.money import as_currency, exactly, rounded, show_chips
from icmkit.core.words import counted, listed, ordinals
from icmkit.director.nights.night import Night, NightPlayer
from icmkit.reports.model import Column, DataTable, Kind, Report
from icmkit.reports.rows import fields_of

_BOUGHT = {"entries": "Entries", "rebuys": "Rebuys", "add_ons": "Add-ons"}
_COLUMNS: dict[str, tuple[str, Kind]] = {
    "place": ("Place", "count"),
    "name": ("Player", "text"),
    "amount": ("Receives", "money"),
    **{key: (title, "count") for key, title in _BOUGHT.items()},
    "knockouts": ("Knockouts", "chips"),
    "bounties": ("Bounties", "money"),
    "total": ("Total", "money"),
    "table": ("Table", "count"),
    "seat": ("Seat", "count"),
}


def place_words(player: NightPlayer) -> str:
    return ordinals(player.places[0], player.places[-1]) if player.places else "playing"


@exactly
def report(night: Night) -> Report:
    currency, rows = as_currency(night.currency), _rows(night)
    columns = {
        key: Column(key, title, kind, [row.get(key) for row in rows])
        for key, (title, kind) in _COLUMNS.items()
    }
    if night.bounty_pool:
        columns["amount"] = replace(columns["amount"], title="Prize")
    counts = {title: sum(filter(None, columns[key].values)) for key, title in _BOUGHT.items()}
    facts = [(title, f"{count:,}") for title, count in counts.items() if count]
    facts.append(("Pool", currency.show(night.prize_pool)))
    sections = [_list(night, columns)] if night.players else []
    if night.bounty_pool:
        facts.append(("Bounties", currency.show(night.bounty_pool)))
        sections.append(_account(night))
    return Report(
        title=" · ".join(filter(None, [night.title or "The night", night.date])),
        verdict=_verdict(night),
        facts=facts,
        sections=sections,
        data=DataTable("Places", list(columns.values())),
        currency=currency,
    )


def _rows(night: Night) -> list[dict[str, object]]:
    """The players, and then the money that goes to none of them."""
    own = " ".join(key for key in _COLUMNS if key != "place")
    rows = [
        fields_of(player, own) | {"place": min(player.places, default=None)}
        for player in night.players
    ]
    if night.tip:
        rows.append({"name": "Dealers' tip", "amount": night.tip, "total": night.tip})
    if unassigned := night.bounties_unassigned:
        rows.append({"name": "Not assigned", "bounties": unassigned, "total": unassigned})
    return rows


def _list(night: Night, columns: dict[str, Column]) -> DataTable:
    is_paid = night.is_over and night.players[0].total is not None

    def summed(key: str) -> Column:
        total = sum(filter(None, columns[key].values), Decimal(0))
        return replace(columns[key], total=total if is_paid else None)

    places = list(map(place_words, night.players))
    places += [""] * (len(columns["name"].values) - len(places))
    shown = [Column("place", "Place", "text", places, "Total" if is_paid else None)]
    shown += [columns["name"], summed("amount")]
    if any(knockouts := columns["knockouts"].values):
        short = [count and rounded(count, 2) for count in knockouts]
        shown.append(replace(columns["knockouts"], title="KOs", values=short))
    if night.bounty_pool:
        shown += [summed("bounties"), replace(summed("total"), title="Receives")]
    if not night.is_over and any(columns["table"].values):
        shown += [columns["table"], columns["seat"]]
    return DataTable("", shown, whole=True)


def _account(night: Night) -> DataTable:
    taken, spent, total = night.account.taken, night.account.spent, night.account.total
    money_in = [*(line.amount for line in taken), *("" for _ in spent)]
    money_out = [*("" for _ in taken), *(line.amount for line in spent)]
    columns = [
        Column("item", "Item", "text", [line.label for line in (*taken, *spent)], "Total"),
        Column("in", "In", "money", money_in, total),
        Column("out", "Out", "money", money_out, total),
    ]
    return DataTable("The account", columns, whole=True)


def _verdict(night: Night) -> str:
    if not night.is_over:
        chips = show_chips(night.chips_in_play)
        return f"{counted(len(night.left), 'player')} left, with {chips} chips."
    first, show = night.players[0], as_currency(night.currency).show
    if first.places[1:]:
        names = [player.name for player in night.players if player.places == first.places]
        return f"{listed(names, most=10)} share first place, with equal chips at the deal."
    receives = "" if first.total is None else f", and receives {show(first.total)}"
    return f"{first.name} finishes first{receives}."


def as_json(night: Night) -> dict[str, object]:
    own = (
        "title date currency prize_pool tip chips_in_play is_over prizes bounty_pool "
        "bounties_unassigned bounties_in_play"
    )
    player = "name places amount entries rebuys add_ons spent knockouts bounties total table seat"
    account = {
        "taken": [fields_of(line, "label amount") for line in night.account.taken],
        "spent": [fields_of(line, "label amount") for line in night.account.spent],
        "total": night.account.total,
    }
    players = (fields_of(item, player) for item in night.players)
    return fields_of(night, own) | {"account": account, "players": players}
