"""The report of a call."""

from dataclasses import replace

import numpy as np

from icmkit.core.money import show_chips, show_percent
from icmkit.core.standings import shown_currency
from icmkit.core.words import listed
from icmkit.holdem.cards import CLASS_NAMES, CLASS_SIZES, class_name
from icmkit.reports.call_outcomes import (
    everyone_tables,
    hero_tables,
    outcome_changes,
    outcome_chart,
    outcome_rows,
)
from icmkit.reports.grids import hand_grid
from icmkit.reports.model import Column, DataTable, Report, Section
from icmkit.reports.range_changes import Frequencies, range_changes
from icmkit.reports.rows import plain
from icmkit.reports.seating import seating_facts, seating_json, seating_notes
from icmkit.reports.standings import player_data
from icmkit.solvers.call.decision import Call
from icmkit.solvers.call.endings import MOST_LISTED_IN_FULL
from icmkit.solvers.seating import Seating

_STREETS = {3: "Flop", 4: "Turn", 5: "River"}


def report(result: Call, *, unit: str = "") -> Report:
    """`unit` says what the prizes count, such as "big blinds", if they are not money."""
    seating, betting = result.inputs.seating, result.inputs.betting
    standings, currency = seating.standings, shown_currency(seating.standings)
    sections: list[Section] = [*hero_tables(result)]
    if len(betting.opponents) == 1:
        needed = [result.required_equity, result.chip_required_equity, result.risk_premium]
        rows = Column("what", "Equity needed", "text", ["In money", "In chips", "Risk premium"])
        sections.append(DataTable("", [rows, Column("share", "", "percent", needed, digits=2)]))
    if result.by_icm:
        sections += _changes(result, result.by_icm)
    sections += everyone_tables(result)
    chart: Section
    if result.gain is None:
        chart, data = outcome_chart(result), outcome_rows(result)
    else:
        frequency = _frequency(result)
        chart = hand_grid("Calling range", frequency, result.gain, currency)
        if unit:
            chart = replace(chart, legend=chart.legend.replace("prize money", unit))
        sections = [
            chart,
            *_range_as_text(result),
            *_where_suits_decide(result, frequency),
            *sections,
        ]
        gains = [
            Column("hand", "Hand", "text", list(result.gain)),
            Column("frequency", "Calls", "percent", list(frequency.values())),
            Column("gain", "Gain", "money", list(result.gain.values()), signed=True),
        ]
        data = DataTable("Hands", gains)
    by_player = [Column(end.label, end.label, "money", end.equities) for end in result.outcomes]
    opponents = [standings.names[seat] for seat in betting.opponents]
    return Report(
        f"Call or fold: {standings.names[betting.hero]} against {listed(opponents)}",
        _verdict(seating, result, unit)
        + (f" By ICM alone: {_in_short(result.by_icm)}." if result.by_icm else ""),
        [*seating_facts(seating), *_street_facts(result), *_worth_facts(result)],
        sections,
        data,
        currency,
        [*seating_notes(seating), *_betting_notes(result), *_reading_notes(result)],
        frame=player_data(replace(standings, stacks=np.array(betting.behind)), by_player),
        chart=chart,
    )


def _range_as_text(result: Call) -> list[DataTable]:
    if result.calling_range is None or not result.calling_range.combos:
        return []
    columns = [
        Column("action", "Action", "text", ["Call"]),
        Column("range", "Range", "text", [str(result.calling_range)]),
    ]
    return [DataTable("The range as text", columns)]


def _worth_facts(result: Call) -> list[tuple[str, str]]:
    if result.call is None or result.fold is None:
        return []
    show = shown_currency(result.inputs.seating.standings).show
    return [
        ("Hand's equity", show_percent(result.hand_equity or 0)),
        ("Calling is worth", show(result.call)),
        ("Folding is worth", show(result.fold)),
    ]


def _street_facts(result: Call) -> list[tuple[str, str]]:
    board, betting = result.inputs.board, result.inputs.betting
    if not board:
        return []
    cards = [board[at : at + 2] for at in range(0, len(board), 2)]
    return [
        (_STREETS[len(cards)], " ".join(cards)),
        ("Earlier pot", f"{show_chips(betting.pot)} chips"),
        ("To call", f"{show_chips(betting.to_call)} chips"),
    ]


def _betting_notes(result: Call) -> list[str]:
    """What was done with each player's chips."""
    betting, notes = result.inputs.betting, []
    names, hero = betting.table.names, betting.table.names[betting.hero]
    if result.inputs.board:
        notes.append(
            "The pot is that of the earlier streets. It holds the blinds and antes, which are not "
            "posted again."
        )
    if len(betting.opponents) == 1:
        advice = "" if result.inputs.board else " Against a smaller raise, use preflop."
        return [*notes, f"This takes the opponent to be all in, with no more betting.{advice}"]
    for seat in betting.opponents:
        if seat in betting.staying:
            notes.append(
                f"{names[seat]} has nothing more to pay, and stays in with any two cards."
                if betting.if_called.live[seat] == betting.if_folded.live[seat]
                else f"{names[seat]} covers the all-in, and stays in with any two cards."
            )
        elif seat in betting.not_all_in:
            notes.append(
                f"{names[seat]} is not all in, but stays in for the chips already bet, with the "
                "range given."
            )
    folding = " Everyone else folds." if len(betting.opponents) + 1 < len(names) else ""
    notes.append(
        f"A call costs {hero} {show_chips(betting.to_call)}, and nobody bets after it.{folding}"
    )
    return notes


def _reading_notes(result: Call) -> list[str]:
    """How to read the figures."""
    inputs, notes = result.inputs, []
    players = 1 + len(inputs.betting.opponents)
    if 2 < players <= MOST_LISTED_IN_FULL:
        notes.append(
            "A > B means that A has the better hand, and A = B a tie. The chances after a fold "
            "add up to 100%, and so do those after a call."
        )
    elif players > MOST_LISTED_IN_FULL and result.call is not None:
        notes.append(
            "An outcome names who wins the main pot, then who else wins a side pot. A = B is a tie."
        )
    if inputs.board and inputs.hand_combos > 1:
        notes.append(
            f"The figures are the average of the hand's {inputs.hand_combos} combinations. Suits "
            "can matter on a board, so name them for one hand's figures."
        )
    if result.combo_gain is not None:
        notes.append(
            "The grid averages each hand over its suits. The calling range judges each two cards "
            "apart, and its share is of the hands that can be dealt."
        )
    if result.standard_error:
        most = "" if result.gain is None else "at most "
        notes.append(
            f"The cards were sampled: the gain from calling has a standard error of {most}"
            f"{shown_currency(inputs.seating.standings).show(result.standard_error)}."
        )
    return notes


def _combos_by_class(result: Call) -> dict[str, dict[str, bool]]:
    """On a board: the combinations of each class that can be dealt, and whether each calls."""
    classes: dict[str, dict[str, bool]] = {name: {} for name in CLASS_NAMES}
    for combo in result.combo_gain or ():
        classes[class_name(combo)][combo] = combo in (result.calling_range or ())
    return classes


def _frequency(result: Call) -> dict[str, float]:
    """How often each class calls. On a board, that is of its combinations that can be dealt."""
    if result.combo_gain is None and result.calling_range is not None:
        return result.calling_range.frequency
    return {
        name: sum(calls.values()) / max(len(calls), 1)
        for name, calls in _combos_by_class(result).items()
    }


def _left_by_board(result: Call) -> Frequencies | None:
    """The share of each class's combinations that the board's cards leave possible."""
    if result.combo_gain is None:
        return None
    classes = zip(_combos_by_class(result).items(), CLASS_SIZES.tolist(), strict=True)
    shares = {name: len(combos) / size for (name, combos), size in classes}
    return Frequencies("Dealt", shares, shares)


def _calling_share(result: Call) -> float:
    if result.combo_gain is None and result.calling_range is not None:
        return result.calling_range.share
    calls = [call for combos in _combos_by_class(result).values() for call in combos.values()]
    return sum(calls) / len(calls)


def _where_suits_decide(result: Call, frequency: dict[str, float]) -> list[DataTable]:
    mixed = [name for name, share in frequency.items() if 0 < share < 1]
    if not mixed or result.combo_gain is None:
        return []
    classes, gains = _combos_by_class(result), result.combo_gain

    def combos(name: str, *, calling: bool) -> list[str]:
        return [combo for combo, calls in classes[name].items() if calls == calling]

    def mean_gains(*, calling: bool) -> list[float]:
        each = ([gains[combo] for combo in combos(name, calling=calling)] for name in mixed)
        return [sum(own) / len(own) for own in each]

    calls = [" ".join(combos(name, calling=True)) for name in mixed]
    columns = [
        Column("hand", "Hand", "text", mixed),
        Column("calls", "Call with", "text", calls),
        Column("gain", "Their gain", "money", mean_gains(calling=True), signed=True),
        Column("others", "The others'", "money", mean_gains(calling=False), signed=True),
    ]
    return [DataTable("Where suits decide", columns, whole=True)]


def as_json(result: Call) -> dict[str, object]:
    betting = result.inputs.betting
    outcomes = (
        {
            "label": outcome.label,
            "probability": outcome.probability,
            "fold_probability": outcome.fold_probability,
            "stacks": outcome.stacks,
            "equities": outcome.equities,
        }
        for outcome in result.outcomes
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
        "combo_gain": result.combo_gain,
        "board": result.inputs.board or None,
        "pot": betting.pot if result.inputs.board else None,
        "to_call": betting.to_call,
        "staying": [seat + 1 for seat in betting.staying],
        **seating_json(result.inputs.seating),
        "by_icm": result.by_icm and as_json(result.by_icm),
    }


def _changes(result: Call, by_icm: Call) -> list[DataTable]:
    tables = outcome_changes(result, by_icm)
    if result.calling_range is not None:
        calls = Frequencies("Call", _frequency(by_icm), _frequency(result))
        changes = range_changes("Action", [calls], _left_by_board(result))
        tables.append(replace(changes, title="") if tables else changes)
    return tables


def _in_short(result: Call) -> str:
    if result.verdict:
        return result.verdict
    if result.calling_range is not None:
        return f"call with {show_percent(_calling_share(result))}"
    needed = result.required_equity
    return (
        "fold everything"
        if needed is None or needed > 1
        else f"{show_percent(max(needed, 0), 2)} is needed"
    )


def _verdict(seating: Seating, result: Call, unit: str) -> str:
    currency = shown_currency(seating.standings)
    if result.call is not None and result.fold is not None:
        gap = abs(result.call - result.fold)
        close = ", too close for the sample to be sure" if gap < 2 * result.standard_error else ""
        least = float(currency.smallest)
        amount = currency.show(gap) if gap >= least else f"less than {currency.show(least)}"
        if unit or not currency.symbol:
            amount += f" {unit or 'in prize money'}"
        advice = "Call: it gains" if result.verdict == "call" else "Fold: a call loses"
        return f"{advice} {amount}{close}."
    if result.calling_range is not None:
        if not result.calling_range.combos:
            return "Fold everything: no hand gains by calling."
        return f"Call with {show_percent(_calling_share(result))} of hands."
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
