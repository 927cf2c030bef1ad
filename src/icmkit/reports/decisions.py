"""Reports of a call, of bubble factors, and of hand odds."""

import math
from collections.abc import Sequence

import numpy as np

from icmkit.arrays import Floats
from icmkit.holdem.odds import Odds
from icmkit.holdem.ranges import Range
from icmkit.money import show_chips, show_number, show_percent
from icmkit.play.bubble import BubbleFactors
from icmkit.play.call import Call
from icmkit.reports.grids import hand_grid
from icmkit.reports.model import Cell, Column, Grid, Kind, Report, Section, Table
from icmkit.reports.seating import Seating
from icmkit.words import listed

_AS_GOOD_AS_SAFE = 999.5


def call_report(seating: Seating, result: Call, hero: int, against: list[int]) -> Report:
    standings, outcomes = seating.standings, result.outcomes
    labels = [one.label if len(outcomes) > 4 else one.label.title() for one in outcomes]
    chances = [
        one.probability if one.fold_probability in (None, 1) else one.fold_probability
        for one in outcomes
    ]
    summary = [
        Column("outcome", "Outcome", "text", labels),
        Column("probability", "Chance", "percent", chances, digits=2),
        Column("stack", "Stack", "chips", [one.stacks[hero] for one in outcomes]),
        Column("equity", "Equity", "money", [one.equities[hero] for one in outcomes]),
    ]
    if result.call is None:
        del summary[1]
    sections: list[Section] = [Table(f"{standings.names[hero]} after each outcome", summary)]
    if len(outcomes) == 4:
        needed = [result.required_equity, result.chip_required_equity, result.risk_premium]
        rows = Column("what", "Equity needed", "text", ["In money", "In chips", "Risk premium"])
        sections.append(Table("", [rows, Column("share", "", "percent", needed, digits=2)]))
    stacks, equities = [one.stacks for one in outcomes], [one.equities for one in outcomes]
    sections.append(_everyone(seating, "Everyone's stack", "chips", labels, stacks))
    sections.append(_everyone(seating, "Everyone's equity", "money", labels, equities))
    notes = seating.notes()
    if result.gain is not None and result.calling_range is not None:
        frequency = result.calling_range.frequency
        sections.insert(0, hand_grid("Calling range", frequency, result.gain, standings.display))
        gains = [
            Column("hand", "Hand", "text", list(result.gain)),
            Column("frequency", "Calls", "percent", list(frequency.values())),
            Column("gain", "Gain", "money", list(result.gain.values()), signed=True),
        ]
        data = Table("Hands", gains)
    else:
        data = _outcome_rows(seating, result)
    if len(outcomes) > 4:
        notes.append(
            "A > B means that A has the better hand, and A = B a tie. The chances after a fold "
            "add up to 100%, and so do those after a call."
        )
    if result.standard_error:
        notes.append(
            "The cards were sampled: the gain from calling has a standard error of "
            f"{standings.display.show(result.standard_error)}."
        )
    return Report(
        f"Call or fold: {standings.names[hero]} against "
        f"{listed([standings.names[seat] for seat in against])}",
        _verdict(seating, result),
        seating.facts(),
        sections,
        data,
        standings.display,
        notes,
    )


def _everyone(
    seating: Seating, title: str, kind: Kind, labels: list[str], values: Sequence[Sequence[float]]
) -> Table:
    """Outcomes across the top when there are four, and down the side when there are sixteen."""
    if len(labels) == 4:
        columns = [
            Column(label, label, kind, row) for label, row in zip(labels, values, strict=True)
        ]
        return seating.standings.table(title, columns, stack=False)
    seats = zip(seating.standings.names, zip(*values, strict=True), strict=True)
    columns = [Column(name, name, kind, row) for name, row in seats]
    return Table(title, [Column("outcome", "Outcome", "text", labels), *columns])


def _outcome_rows(seating: Seating, result: Call) -> Table:
    rows = [(one, seat) for one in result.outcomes for seat in range(len(one.stacks))]
    return Table(
        "Outcomes",
        [
            Column("outcome", "Outcome", "text", [one.label for one, _ in rows]),
            Column(
                "probability", "Chance", "percent", [one.probability for one, _ in rows], digits=2
            ),
            Column("seat", "Seat", "count", [seat + 1 for _, seat in rows]),
            Column("name", "Player", "text", [seating.standings.names[seat] for _, seat in rows]),
            Column("stack", "Stack", "chips", [one.stacks[seat] for one, seat in rows]),
            Column("equity", "Equity", "money", [one.equities[seat] for one, seat in rows]),
        ],
    )


def _verdict(seating: Seating, result: Call) -> str:
    show = seating.standings.display.show
    if result.call is not None and result.fold is not None:
        gap = abs(result.call - result.fold)
        close = ", too close for the sample to be sure" if gap < 2 * result.standard_error else ""
        return (
            f"{str(result.verdict).title()}: with {show_percent(result.hand_equity or 0)} equity, "
            f"calling is worth {show(result.call)} and folding {show(result.fold)}{close}."
        )
    if result.calling_range is not None:
        if not result.calling_range.combos:
            return "Fold everything: no hand gains money by calling."
        hands = result.calling_range
        return f"Call with {show_percent(hands.share)} of hands: {hands}."
    if result.required_equity is None or result.chip_required_equity is None:
        return "Winning pays no more than losing here, so there is nothing to call for."
    if result.required_equity <= 0:
        return "Call with any two cards: even losing is worth no less than folding."
    if result.required_equity > 0.99995:
        return "Fold everything: winning gains next to nothing, as the prize is already safe."
    return (
        f"Call with more than {show_percent(result.required_equity, 2)} equity; "
        f"in chips, {show_percent(result.chip_required_equity, 2)} would do."
    )


def bubble_report(seating: Seating, result: BubbleFactors) -> Report:
    # A factor in the thousands says no more than an undefined one, and reads worse.
    standings = seating.standings
    factors = np.where(result.bubble_factor < _AS_GOOD_AS_SAFE, result.bubble_factor, np.nan)
    names, seats = standings.names, range(len(factors))
    safe = np.isnan(factors) & ~np.isnan(result.gain)

    def heat(title: str, legend: str, texts: list[list[str]]) -> Grid:
        shades = np.clip(np.nan_to_num(-result.risk_premium / 0.25), -1, 1)
        cells = [
            [
                Cell(texts[a][b], float(shades[a, b]), detail=f"{names[a]} against {names[b]}")
                for b in seats
            ]
            for a in seats
        ]
        rows = [
            f"{seat + 1} {names[seat]}" if standings.given_names else str(seat + 1)
            for seat in seats
        ]
        return Grid(title, cells, rows, [str(seat + 1) for seat in seats], legend)

    def texts(values: Floats, percent: bool) -> list[list[str]]:
        return [[_heat_text(values[a, b], safe[a, b], percent) for b in seats] for a in seats]

    verdict = "No all-in can gain anyone money here."
    if not np.isnan(factors).all():
        hero, opponent = divmod(int(np.nanargmax(factors)), len(factors))
        verdict = (
            f"The most pressure is on {names[hero]} against {names[opponent]}: a bubble factor of "
            f"{show_number(factors[hero, opponent], 2)}, so an even all-in needs "
            f"{show_percent(result.risk_premium[hero, opponent] + 0.5)} equity."
        )
    notes = seating.notes()
    if secure := [names[seat] for seat in seats if safe[seat].any()]:
        verdict = f"Already safe, with nothing to gain by an all-in: {listed(secure, most=10)}."
        notes.insert(
            0,
            f'"safe": winning that all-in adds next to nothing for {listed(secure, most=10)}, '
            "whose prize is already as good as won. No hand is worth the risk.",
        )
    pairs = tuple(np.nonzero(~np.eye(len(factors), dtype=bool)))
    data = [
        Column("hero", "Hero", "count", pairs[0] + 1),
        Column("hero_name", "Hero's name", "text", [names[seat] for seat in pairs[0]]),
        Column("opponent", "Opponent", "count", pairs[1] + 1),
        Column("opponent_name", "Opponent's name", "text", [names[seat] for seat in pairs[1]]),
        Column("bubble_factor", "Bubble factor", "number", result.bubble_factor[pairs], digits=2),
        Column("risk_premium", "Risk premium", "percent", result.risk_premium[pairs]),
        Column("gain", "Gain", "money", result.gain[pairs]),
        Column("loss", "Loss", "money", result.loss[pairs]),
    ]
    sections: list[Section] = [
        heat(
            "Bubble factor",
            "Row against column: money lost by losing / money gained by winning.",
            texts(factors, False),
        ),
        heat(
            "Risk premium",
            "The equity that the row needs above 50%.",
            texts(result.risk_premium, True),
        ),
        standings.table("", [Column("equity", "Equity", "money", result.equity)]),
    ]
    return Report(
        "Bubble factors",
        verdict,
        seating.facts(),
        sections,
        Table("Pairs", data),
        standings.display,
        notes,
    )


def _heat_text(value: float, safe: bool, percent: bool) -> str:
    if math.isnan(value):
        return "safe" if safe else "-"
    if percent:
        return show_percent(value, signed=True)
    return show_number(value, 2 if value < 99.99 else 0)


def odds_report(ranges: Sequence[Range], odds: Odds, board: str, dead: str) -> Report:
    hands, best = [str(one) for one in ranges], int(np.argmax(odds.equity))
    columns = [
        Column("seat", "#", "count", range(1, len(hands) + 1)),
        Column("range", "Hand or range", "text", hands),
        Column("win", "Win", "percent", odds.win, digits=2),
        Column("tie", "Tie", "percent", odds.tie, digits=2),
        Column("equity", "Equity", "percent", odds.equity, digits=2, bar=1.0),
    ]
    if not odds.exact:
        columns.append(
            Column("standard_error", "Std error", "percent", odds.standard_error, digits=2)
        )
    facts = [("Players", str(len(hands))), ("Board", board or "none"), ("Dead", dead or "none")]
    facts.append(("Method", "exact" if odds.exact else f"{show_chips(odds.samples)} random deals"))
    who = hands[best] if len(hands[best]) < 30 else f"Player {best + 1}"
    verdict = f"{who} has {show_percent(odds.equity[best], 2)} of the pot."
    return Report("Hand odds", verdict, facts, [Table("", columns, 2)], Table("Odds", columns))
