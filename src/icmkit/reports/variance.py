"""The report of a season's variance."""

from collections.abc import Sequence

import numpy as np

from icmkit.core.money import (
    Currency,
    as_currency,
    show_chance,
    show_chips,
    show_number,
    show_percent,
)
from icmkit.core.words import counted
from icmkit.player.swings.figures import PERCENTS, Swings
from icmkit.player.swings.variance import Variance
from icmkit.reports.model import Column, Curve, DataTable, Kind, LinePlot, Report, table_of
from icmkit.reports.rows import fields_of

_BANDS = {"19 seasons in 20": (2.5, 97.5), "Half of seasons": (25, 75)}
_MOST_POINTS = 600  # of the player's own results, which is more than a screen can tell apart
_FIGURES: dict[str, tuple[str, Kind]] = {
    "outlay": ("Pays", "money"),
    "mean": ("Expects", "money"),
    "standard_deviation": ("Standard deviation", "money"),
    "chance_of_loss": ("Chance of a loss", "percent"),
    "median_downswing": ("Usual worst downswing", "money"),
    "bankroll_needed": ("Bankroll needed", "money"),
    "bankroll_needed_error": ("Its standard error", "money"),
    "risk_of_ruin": ("Risk of ruin", "percent"),
    "risk_of_ruin_error": ("Its standard error", "percent"),
}


def report(result: Variance) -> Report:
    currency, over_time = as_currency(result.inputs.currency), _over_time(result)
    sides = {"All": result, "Player": result.player, "Backer": result.backer}
    known = {name: side for name, side in sides.items() if side}
    downswings = _downswings(result)
    sections = [over_time, downswings]
    if result.sell:
        sections.insert(0, _sale(result, known))
    if result.inputs.batches[1:]:
        sections.append(_mix(result))
    return Report(
        title="Variance",
        verdict=_verdict(result, currency),
        facts=_facts(result, currency),
        sections=sections,
        data=_data(known),
        currency=currency,
        notes=_notes(result, currency),
        attachments=[over_time, downswings],
        chart=over_time,
    )


def as_json(result: Variance) -> dict[str, object]:
    own = "games roi roi_error roi_interval fair_markup bankroll risk sell markup seed"
    played = result.inputs.played
    return {
        **_side_json(result),
        **fields_of(result, own),
        "currency": result.inputs.currency,
        "player": result.player and _side_json(result.player),
        "backer": result.backer and _side_json(result.backer),
        "played": [] if played is None else played.round(6).tolist(),
    }


def _side_json(side: Swings) -> dict[str, object]:
    def by_percent(percentiles: dict[float, float]) -> dict[str, float]:
        return {f"{percent:g}": profit for percent, profit in percentiles.items()}

    return fields_of(side, " ".join([*_FIGURES, "samples"])) | {
        "percentiles": by_percent(side.percentiles),
        "downswings": [
            fields_of(fall, "buy_ins amount chance standard_error") for fall in side.downswings
        ],
        "bands": [
            fields_of(band, "games mean") | {"percentiles": by_percent(band.percentiles)}
            for band in side.bands
        ],
    }


def _ruin(side: Swings) -> str:
    """The risk of ruin, or only a bound on it if under three of the sampled seasons were ruined.

    A count so low hardly ever comes from a risk that would ruin more than 8 on average. The bound
    is that risk, rounded up to a tenth of a percent.
    """
    assert side.risk_of_ruin is not None
    if side.risk_of_ruin * side.samples < 3:
        return f"under {show_percent(np.ceil(8000 / side.samples) / 1000)}"
    return show_chance(side.risk_of_ruin)


def _verdict(result: Variance, currency: Currency) -> str:
    show = currency.show
    low, high = (show(result.percentiles[percent], signed=True) for percent in (2.5, 97.5))
    said = (
        f"Over {counted(result.games, 'game')} you expect {show(result.mean, signed=True)}, and "
        f"the chance of a loss is {show_chance(result.chance_of_loss)}. In 19 seasons of 20 you "
        f"end between {low} and {high}."
    )
    if not result.roi_interval:
        return said
    least, most = (show_percent(end, 0, signed=True) for end in result.roi_interval)
    is_open = result.roi_interval[0] < 0 < result.roi_interval[1]
    doubt = ", so they do not show whether you win" if is_open else ""
    return f"Your results put your true return between {least} and {most}{doubt}. {said}"


def _facts(result: Variance, currency: Currency) -> list[tuple[str, str]]:
    batch, show = result.inputs.batches[0], currency.show
    is_typed_alone = batch.entries and not result.inputs.batches[1:]
    facts = [("Buy-in" if is_typed_alone else "Average buy-in", show(result.outlay / result.games))]
    if is_typed_alone:
        facts += [("Entries", f"{batch.entries:,}"), ("Paid", f"{batch.paid:,}")]
    if result.inputs.played is not None:
        facts.append(("Results", f"{len(result.inputs.played):,}"))
    facts += [
        ("Return", show_percent(result.roi, signed=True)),
        ("Standard deviation", show(result.standard_deviation)),
        (f"Bankroll for a {show_chips(result.risk * 100)}% risk", show(result.bankroll_needed)),
    ]
    if result.bankroll is not None:
        facts.append((f"Risk of ruin with {show(result.bankroll)}", _ruin(result)))
    return facts


def _over_time(result: Variance) -> DataTable:
    bands, played = result.bands, result.inputs.played
    games = [0, *(band.games for band in bands)]

    def at(percent: float) -> list[float]:
        return [0, *(band.percentiles[percent] for band in bands)]

    curves = [Curve(label, games, at(low), at(high)) for label, (low, high) in _BANDS.items()]
    curves.append(Curve("Expected", games, [0, *(band.mean for band in bands)]))
    if played is not None:
        own = np.append(0, played[: result.games])
        shown = np.unique(np.linspace(0, len(own) - 1, _MOST_POINTS).round().astype(int))
        curves.append(Curve("Your results", shown, own[shown]))
    # The table has room for five rows: every second band, back from the last.
    rows = bands if len(bands) <= 5 else bands[::-2][:5][::-1]
    columns = [Column("games", "Games", "count", [band.games for band in rows])]
    for percent, title in ((2.5, "Worst 1 in 40"), (50, "Median"), (97.5, "Best 1 in 40")):
        profits = [band.percentiles[percent] for band in rows]
        columns.append(Column(f"percentile_{percent:g}", title, "money", profits, signed=True))
    if played is not None and rows[0].games <= len(played):
        profits = [played[band.games - 1] if band.games <= len(played) else np.nan for band in rows]
        columns.append(Column("played", "Your results", "money", profits, signed=True))
    return DataTable("Profit over time", columns, plot=LinePlot("Games", curves))


def _downswings(result: Variance) -> DataTable:
    return table_of(
        "Downswings",
        result.downswings,
        ("buy_ins", "Buy-ins", "count"),
        ("amount", "A fall of at least", "money"),
        ("chance", "Chance", "percent"),
    )


def _figures(sides: dict[str, Swings], keys: Sequence[str]) -> list[Column]:
    columns = [Column("side", "Side", "text", list(sides))]
    for key in keys:
        values = [getattr(side, key) for side in sides.values()]
        columns.append(Column(key, *_FIGURES[key], values, signed=key == "mean"))
    return columns


def _sale(result: Variance, sides: dict[str, Swings]) -> DataTable:
    assert result.sell and result.markup
    fair = show_number(result.fair_markup, 2)
    if result.roi_interval:
        least, most = (show_number(1 + end, 2) for end in result.roi_interval)
        fair += f", but could be from {least} to {most}"
    title = (
        f"Selling {show_chips(result.sell * 100)}% at a markup of {show_chips(result.markup)}. "
        f"The fair markup is {fair}"
    )
    columns = _figures(
        sides, ["outlay", "mean", "standard_deviation", "chance_of_loss", "bankroll_needed"]
    )
    if result.bankroll is not None:
        columns.append(
            Column("risk_of_ruin", "Risk of ruin", "count", list(map(_ruin, sides.values())))
        )
    return DataTable(title, columns)


def _mix(result: Variance) -> DataTable:
    batches = result.inputs.batches
    columns = [
        Column("buy_in", "Buy-in", "money", [batch.outcomes.cost for batch in batches]),
        Column("entries", "Entries", "count", [batch.entries for batch in batches]),
        Column("paid", "Paid", "count", [batch.paid for batch in batches]),
        Column("games", "Games", "count", [batch.games for batch in batches]),
        Column("roi", "Return", "percent", [batch.roi for batch in batches], signed=True),
    ]
    return DataTable("The mix", columns)


def _data(sides: dict[str, Swings]) -> DataTable:
    columns = _figures(sides, list(_FIGURES))
    for percent in PERCENTS:
        profits = [side.percentiles[percent] for side in sides.values()]
        columns.append(
            Column(f"percentile_{percent:g}", f"Percentile {percent:g}", "money", profits)
        )
    return DataTable("Variance", columns)


def _notes(result: Variance, currency: Currency) -> list[str]:
    forecast = result.inputs
    notes = [
        "Every paid place is made more likely alike, until the mean meets the return. Games are "
        "independent, and the return and the stakes never change."
    ]
    has_usual = any(batch.has_usual_prizes for batch in forecast.batches)
    ladder = "a usual online ladder" if has_usual else "the prizes that were given"
    if forecast.played is not None:
        where = ", where your own prizes do not show them" if has_usual else ""
        notes.append(
            f"Each game is like one of yours, and its places pay by {ladder}{where}. Your results "
            "are in the order of the files."
        )
    elif has_usual:
        notes.append(f"Where no prizes are given, they follow {ladder}.")
    if any(batch.has_bounties for batch in forecast.batches):
        notes.append("Each place wins the bounties that it wins on average.")
    if result.roi_error:
        notes.append(
            f"The return has a standard error of {show_percent(result.roi_error, 0)}, which every "
            "figure allows for."
        )
    if result.sell:
        notes.append(
            "At the fair markup the backer breaks even, and the player keeps the whole edge. Each "
            "game is settled by itself, with no makeup."
        )
    error = f", and the bankroll's standard error is {currency.show(result.bankroll_needed_error)}"
    notes.append(
        f"Ruin is to fall below one buy-in within these games. It and the downswings come from "
        f"{result.samples:,} sampled seasons{error if result.bankroll_needed_error else ''}."
    )
    return notes
