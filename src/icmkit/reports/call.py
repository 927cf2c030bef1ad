"""The report of a call."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from icmkit.money import show_percent
from icmkit.play.call.decision import Call
from icmkit.play.seating import Seating
from icmkit.reports.grids import hand_grid
from icmkit.reports.model import (
    Column,
    DataTable,
    Kind,
    Report,
    Section,
    bar_chart,
)
from icmkit.reports.range_changes import CHANGED, Played, range_changes
from icmkit.reports.rows import plain
from icmkit.reports.seating import seating_facts, seating_json, seating_notes
from icmkit.reports.standings import (
    player_data,
    player_table,
)
from icmkit.standings import shown_currency
from icmkit.words import listed

_ALL_IN = (
    "This takes the opponent to be all in, with no more betting. Against a smaller raise, use "
    "preflop."
)


def report(result: Call) -> Report:
    seating, hero, against = result.inputs.seating, result.inputs.hero, result.inputs.against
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
    sections: list[Section] = [DataTable(f"{standings.names[hero]} after each outcome", summary)]
    if len(outcomes) == 4:
        needed = [result.required_equity, result.chip_required_equity, result.risk_premium]
        rows = Column("what", "Equity needed", "text", ["In money", "In chips", "Risk premium"])
        sections.append(DataTable("", [rows, Column("share", "", "percent", needed, digits=2)]))
    if result.by_icm:
        sections += _changes(result, result.by_icm, labels)
    stacks, equities = [one.stacks for one in outcomes], [one.equities for one in outcomes]
    sections.append(_everyone(seating, "Everyone's stack", "chips", labels, stacks))
    sections.append(_everyone(seating, "Everyone's equity", "money", labels, equities))
    notes = [*seating_notes(seating), _ALL_IN]
    chart: Section = bar_chart(DataTable(sections[0].title, [summary[0], summary[-1]]))
    by_player = [Column(one.label, one.label, "money", one.equities) for one in outcomes]
    if result.gain is not None and result.calling_range is not None:
        frequency = result.calling_range.frequency
        chart = hand_grid("Calling range", frequency, result.gain, shown_currency(standings))
        sections.insert(0, chart)
        gains = [
            Column("hand", "Hand", "text", list(result.gain)),
            Column("frequency", "Calls", "percent", list(frequency.values())),
            Column("gain", "Gain", "money", list(result.gain.values()), signed=True),
        ]
        data = DataTable("Hands", gains)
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
            f"{shown_currency(standings).show(result.standard_error)}."
        )
    return Report(
        f"Call or fold: {standings.names[hero]} against "
        f"{listed([standings.names[seat] for seat in against])}",
        _verdict(seating, result)
        + (f" By ICM alone: {_in_short(result.by_icm)}." if result.by_icm else ""),
        seating_facts(seating),
        sections,
        data,
        shown_currency(standings),
        notes,
        frame=player_data(standings, by_player),
        chart=chart,
    )


def as_json(result: Call) -> dict[str, object]:
    outcomes = (
        {
            "label": one.label,
            "probability": one.probability,
            "fold_probability": one.fold_probability,
            "stacks": one.stacks,
            "equities": one.equities,
        }
        for one in result.outcomes
    )
    gain: object = result.gain and dict(
        zip(result.gain, plain(np.array(list(result.gain.values()))), strict=True)
    )
    return {
        "verdict": result.verdict,
        "call": result.call,
        "fold": result.fold,
        "win": result.win,
        "tie": result.tie,
        "lose": result.lose,
        "required_equity": result.required_equity,
        "chip_required_equity": result.chip_required_equity,
        "risk_premium": result.risk_premium,
        "hand_equity": result.hand_equity,
        "standard_error": result.standard_error,
        "outcomes": outcomes,
        "calling_range": None if result.calling_range is None else str(result.calling_range),
        "gain": gain,
        **seating_json(result.inputs.seating),
        "by_icm": result.by_icm and as_json(result.by_icm),
    }


def _changes(result: Call, by_icm: Call, labels: list[str]) -> list[DataTable]:
    hero = result.inputs.hero
    before, now = ([one.equities[hero] for one in call.outcomes] for call in (by_icm, result))
    columns = [
        Column("outcome", "Outcome", "text", labels),
        Column("by_icm", "By ICM", "money", before),
        Column("ahead", "Ahead", "money", now),
        Column("change", "Change", "money", np.subtract(now, before), signed=True),
    ]
    tables = [DataTable(CHANGED, columns)]
    if result.calling_range is not None and by_icm.calling_range is not None:
        calls = Played("Call", by_icm.calling_range.frequency, result.calling_range.frequency)
        tables.append(replace(range_changes("Action", [calls]), title=""))
    return tables


def _in_short(result: Call) -> str:
    if result.verdict:
        return result.verdict
    if result.calling_range is not None:
        return f"call with {show_percent(result.calling_range.share)}"
    needed = result.required_equity
    return (
        "fold everything"
        if needed is None or needed > 1
        else f"{show_percent(max(needed, 0), 2)} is needed"
    )


def _everyone(
    seating: Seating, title: str, kind: Kind, labels: list[str], values: Sequence[Sequence[float]]
) -> DataTable:
    """Outcomes across the top when there are four, and down the side when there are sixteen."""
    if len(labels) == 4:
        columns = [
            Column(label, label, kind, row) for label, row in zip(labels, values, strict=True)
        ]
        return player_table(seating.standings, title, columns, stack=False)
    seats = zip(seating.standings.names, zip(*values, strict=True), strict=True)
    columns = [Column(name, name, kind, row) for name, row in seats]
    return DataTable(title, [Column("outcome", "Outcome", "text", labels), *columns])


def _outcome_rows(seating: Seating, result: Call) -> DataTable:
    rows = [(one, seat) for one in result.outcomes for seat in range(len(one.stacks))]
    return DataTable(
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
    show = shown_currency(seating.standings).show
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
    if result.required_equity > 0.99995 and result.by_icm:
        return "Fold everything: with the next hands counted, even winning gains nothing on a fold."
    if result.required_equity > 0.99995:
        return "Fold everything: winning gains next to nothing, as the prize is already safe."
    return (
        f"Call with more than {show_percent(result.required_equity, 2)} equity; "
        f"in chips, {show_percent(result.chip_required_equity, 2)} would do."
    )
