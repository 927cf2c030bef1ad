"""The tables of the ways that an all-in can end.

Against one or two opponents every outcome is listed. Against more there may be thousands, so the
likeliest come first, and the other players' figures are averages.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from icmkit.core.arrays import Floats
from icmkit.reports.model import Column, DataTable, Kind, bar_chart
from icmkit.reports.range_changes import CHANGED
from icmkit.reports.standings import player_table
from icmkit.solvers.call.decision import Call, Outcome
from icmkit.solvers.call.endings import MOST_LISTED_IN_FULL

_LIKELIEST = 8
_CHOICES = ["Fold", "Call"]


def hero_tables(result: Call) -> list[DataTable]:
    name = result.inputs.seating.standings.names[result.inputs.hero]
    if _lists_every_outcome(result):
        return [_each_outcome(result)]
    if result.call is None:
        return []
    return [
        _likeliest(result, f"{name} after a {choice.lower()}", chances)
        for choice, chances in zip(_CHOICES, _chances(result), strict=True)
    ]


def outcome_chart(result: Call) -> DataTable:
    if _lists_every_outcome(result):
        table = _each_outcome(result)
        return bar_chart(replace(table, columns=[table.columns[0], table.columns[-1]]))
    columns = [
        Column("choice", "Choice", "text", _CHOICES),
        Column("equity", "Equity", "money", [result.fold, result.call]),
    ]
    return bar_chart(DataTable("Equity on average", columns))


def everyone_tables(result: Call) -> list[DataTable]:
    stacks = [outcome.stacks for outcome in result.outcomes]
    equities = [outcome.equities for outcome in result.outcomes]
    if _lists_every_outcome(result):
        return [
            _everyone(result, "Everyone's stack", "chips", stacks),
            _everyone(result, "Everyone's equity", "money", equities),
        ]
    if result.call is None:
        return []
    columns = [
        Column(choice.lower(), choice, "money", chances @ np.array(equities))
        for choice, chances in zip(_CHOICES, _chances(result), strict=True)
    ]
    standings = result.inputs.seating.standings
    return [player_table(standings, "Everyone's equity, on average", columns, stack=False)]


def outcome_changes(result: Call, by_icm: Call) -> list[DataTable]:
    """What looking ahead did to the hero's equity."""
    if _lists_every_outcome(result):
        labels = _labels(result)
        before, now = (
            [outcome.equities[result.inputs.hero] for outcome in call.outcomes]
            for call in (by_icm, result)
        )
    elif result.call is not None:
        labels = _CHOICES
        before, now = ([call.fold or 0.0, call.call or 0.0] for call in (by_icm, result))
    else:
        return []
    columns = [
        Column("outcome", "Outcome", "text", labels),
        Column("by_icm", "By ICM", "money", before),
        Column("ahead", "Ahead", "money", now),
        Column("change", "Change", "money", np.subtract(now, before), signed=True),
    ]
    return [DataTable(CHANGED, columns)]


def outcome_rows(result: Call) -> DataTable:
    """Every outcome for every seat."""
    names = result.inputs.seating.standings.names
    rows = [(outcome, seat) for outcome in result.outcomes for seat in range(len(names))]
    if_called = [outcome.probability for outcome, _ in rows]
    if_folded = [outcome.fold_probability for outcome, _ in rows]
    return DataTable(
        "Outcomes",
        [
            Column("outcome", "Outcome", "text", [outcome.label for outcome, _ in rows]),
            Column("probability", "Chance", "percent", if_called, digits=2),
            Column("seat", "Seat", "count", [seat + 1 for _, seat in rows]),
            Column("name", "Player", "text", [names[seat] for _, seat in rows]),
            Column("stack", "Stack", "chips", [outcome.stacks[seat] for outcome, seat in rows]),
            Column("equity", "Equity", "money", [outcome.equities[seat] for outcome, seat in rows]),
            Column("fold_probability", "Chance after a fold", "percent", if_folded, digits=2),
        ],
    )


def _lists_every_outcome(result: Call) -> bool:
    return 1 + len(result.inputs.betting.opponents) <= MOST_LISTED_IN_FULL


def _is_heads_up(result: Call) -> bool:
    return len(result.inputs.betting.opponents) == 1


def _labels(result: Call) -> list[str]:
    labels = [outcome.label for outcome in result.outcomes]
    return [label.title() for label in labels] if _is_heads_up(result) else labels


def _chances(result: Call) -> tuple[Floats, Floats]:
    """Each outcome's chance if the hero folds, and its chance if the hero calls."""
    return (
        np.array([outcome.fold_probability or 0.0 for outcome in result.outcomes]),
        np.array([outcome.probability or 0.0 for outcome in result.outcomes]),
    )


def _each_outcome(result: Call) -> DataTable:
    def chance(outcome: Outcome) -> float | None:
        is_after_fold = outcome.fold_probability is not None and not _is_heads_up(result)
        return outcome.fold_probability if is_after_fold else outcome.probability

    hero, outcomes = result.inputs.hero, result.outcomes
    columns = [
        Column("outcome", "Outcome", "text", _labels(result)),
        Column("probability", "Chance", "percent", list(map(chance, outcomes)), digits=2),
        Column("stack", "Stack", "chips", [outcome.stacks[hero] for outcome in outcomes]),
        Column("equity", "Equity", "money", [outcome.equities[hero] for outcome in outcomes]),
    ]
    if result.call is None:
        del columns[1]
    return DataTable(f"{result.inputs.seating.standings.names[hero]} after each outcome", columns)


def _likeliest(result: Call, title: str, chances: Floats) -> DataTable:
    """The likeliest outcomes, and then one row with the average of the rest."""
    hero = result.inputs.hero
    order = np.argsort(-chances, kind="stable")[: np.count_nonzero(chances)]
    count = len(order) if len(order) <= _LIKELIEST + 1 else _LIKELIEST
    shown, rest = [result.outcomes[at] for at in order[:count]], order[count:]
    labels = [outcome.label.removeprefix("fold: ") for outcome in shown]
    shares = chances[order[:count]].tolist()
    stacks: list[float | None] = [outcome.stacks[hero] for outcome in shown]
    equities = [outcome.equities[hero] for outcome in shown]
    if len(rest):
        labels.append(f"{len(rest):,} others, on average")
        shares.append(float(chances[rest].sum()))
        stacks.append(None)
        others = [result.outcomes[at].equities[hero] for at in rest]
        equities.append(float(np.average(others, weights=chances[rest])))
    columns = [
        Column("outcome", "Outcome", "text", labels),
        Column("probability", "Chance", "percent", shares, digits=2),
        Column("stack", "Stack", "chips", stacks),
        Column("equity", "Equity", "money", equities),
    ]
    return DataTable(title, columns)


def _everyone(result: Call, title: str, kind: Kind, values: Sequence[Sequence[float]]) -> DataTable:
    """Every player's equity after each outcome.

    Four outcomes fit across the top. Sixteen do not, so they go down the side.
    """
    standings, labels = result.inputs.seating.standings, _labels(result)
    if _is_heads_up(result):
        columns = [
            Column(label, label, kind, row) for label, row in zip(labels, values, strict=True)
        ]
        return player_table(standings, title, columns, stack=False)
    seats = zip(standings.names, zip(*values, strict=True), strict=True)
    columns = [Column(name, name, kind, row) for name, row in seats]
    return DataTable(title, [Column("outcome", "Outcome", "text", labels), *columns])
