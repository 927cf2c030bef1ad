"""The report of a review."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from icmkit.core.money import Currency, show_number, unit_of
from icmkit.core.option_names import if_offered, option
from icmkit.core.words import counted
from icmkit.player.reviewing.findings import Decision, Total
from icmkit.player.reviewing.leaks import total_cost
from icmkit.player.reviewing.result import Review
from icmkit.reports.decisions import (
    FLIPS_NOTE,
    Link,
    changes_table,
    data_table,
    decision_json,
    decisions_table,
    ranges_table,
)
from icmkit.reports.estimates import tournament_json, tournaments_table, unsettled_tables
from icmkit.reports.hands import skipped_json
from icmkit.reports.leaks import (
    in_buy_ins,
    leak_figures,
    leak_json,
    leaks_table,
    week_json,
    weeks_table,
)
from icmkit.reports.luck import luck_json, luck_table, spins_json, spins_table
from icmkit.reports.model import Column, DataTable, Kind, Report, table_of
from icmkit.reports.pushfold import game_limits
from icmkit.reports.rows import fields_of

_ESTIMATES_NOTE = (
    "A cost with a spread is an estimate, from the likeliest tournament that fits the files. The "
    "spread runs over the other plausible ones, and the play is a mistake in them all."
)


def report(result: Review, *, everything: bool = False, link: Link | None = None) -> Report:
    """With `link`, each decision links to its solution, and correct plays are listed as well."""
    codes, every = result.currencies, [*result.decisions, *result.chip_decisions]
    text: Kind = "text"
    return Report(
        title="Review",
        verdict=" ".join(_verdict(result)),
        facts=[*_counts(result), *_amounts(result)],
        sections=[table for table in _sections(result, everything, link) if table.length],
        data=data_table(every),
        currency=unit_of(codes[0]) if len(codes) == 1 else Currency(),
        notes=list(_notes(result, every, everything)),
        attachments=[
            leaks_table(result.leaks, everything=True),
            replace(luck_table(result.all_ins, everything=True), title="All-ins"),
            table_of(
                "Not reviewed",
                result.not_reviewed,
                ("hand_id", "Hand", text),
                ("street", "Street", text),
                ("reason", "Reason", text),
            ),
            tournaments_table(result, everything=True),
        ],
        chart=_chart(result),
    )


def _counts(result: Review) -> list[tuple[str, str]]:
    all_ins = (result.all_ins, result.chip_all_ins, result.all_ins_not_valued)
    counts = {
        "Hands": sum(tournament.hands for tournament in result.tournaments),
        "Tournaments": len(result.tournaments),
        "Decisions reviewed": len(result.decisions) + len(result.chip_decisions),
        "Decisions not reviewed": len(result.not_reviewed),
        "All-in showdowns": sum(map(len, all_ins)),
    }
    return [(label, f"{count:,}") for label, count in counts.items()]


def _amounts(result: Review) -> Iterator[tuple[str, str]]:
    for code in result.currencies:
        show, unit = unit_of(code).show, _unit_label(result, code)
        own = [decision for decision in result.decisions if decision.currency == code]
        yield f"Lost{unit}", show(sum(decision.loss for decision in own))
        if any(decision.by_icm for decision in own):
            lost = sum((decision.by_icm or decision).loss for decision in own)
            yield f"Lost by ICM alone{unit}", show(lost)
        if luck := [all_in.luck for all_in in result.all_ins if all_in.currency == code]:
            yield f"Luck{unit}", show(sum(luck), signed=True)
    if result.chip_decisions:
        yield "Lost in chips", f"{show_number(result.chip_loss, 2)} BB"
    if result.all_ins or result.chip_all_ins:
        yield "Luck in chips", f"{show_number(result.luck_in_big_blinds, 1, signed=True)} BB"


def _unit_label(result: Review, code: str | None) -> str:
    return f" ({code or 'no currency'})" if result.currencies[1:] else ""


def _sections(result: Review, everything: bool, link: Link | None) -> Iterator[DataTable]:
    """What to work on comes first, then the totals and luck, and last what it all rests on."""

    def labelled(table: DataTable, code: str | None) -> DataTable:
        return replace(table, title=table.title + _unit_label(result, code), currency=unit_of(code))

    by_currency = {
        code: [decision for decision in result.decisions if decision.currency == code]
        for code in result.currencies
    }
    in_chips = result.chip_decisions
    yield leaks_table(result.leaks, everything)
    for code, own in by_currency.items():
        yield labelled(decisions_table("Costliest mistakes", _wrong(own), everything, link), code)
        yield labelled(changes_table(own, everything, link), code)
    yield decisions_table("Costliest mistakes in chips", _wrong(in_chips), everything, link)
    yield ranges_table(_wrong([*result.decisions, *in_chips]), everything, link)
    yield from unsettled_tables(result.decisions, everything, link)
    yield weeks_table(result.by_week, everything)
    for code in by_currency:
        yield labelled(_totals("By stage", result.by_stage, code), code)
        if everything:
            yield labelled(_totals("By mistake", result.by_mistake, code), code)
        all_ins = [all_in for all_in in result.all_ins if all_in.currency == code]
        yield labelled(luck_table(all_ins, everything, by_cards=bool(link)), code)
    yield luck_table(result.chip_all_ins, everything, in_chips=True, by_cards=bool(link))
    yield spins_table(result.spins)
    if link or everything:
        for code, own in by_currency.items():
            yield labelled(decisions_table("Played right", _right(own), everything, link), code)
        yield decisions_table("Played right in chips", _right(in_chips), everything, link)
    yield _reasons("Not reviewed", "Decisions", [item.reason for item in result.not_reviewed])
    not_valued = [item.reason for item in result.all_ins_not_valued]
    yield _reasons("Luck not measured", "All-ins", not_valued)
    yield tournaments_table(result, everything)


def _wrong(decisions: Sequence[Decision]) -> list[Decision]:
    return [decision for decision in decisions if decision.is_mistake]


def _right(decisions: Sequence[Decision]) -> list[Decision]:
    return [decision for decision in decisions if decision.settled and not decision.is_mistake]


def _reasons(title: str, counted_as: str, reasons: Sequence[str]) -> DataTable:
    counts = dict(Counter(reasons).most_common())
    columns = [
        Column("reason", "Reason", "text", list(counts)),
        Column("count", counted_as, "count", list(counts.values())),
    ]
    return DataTable(title, columns)


def _notes(result: Review, decisions: Sequence[Decision], everything: bool) -> Iterator[str]:
    mistakes = _wrong(decisions)
    if any(decision.flips for decision in decisions):
        yield FLIPS_NOTE
    if any(mistake.estimated for mistake in mistakes):
        yield _ESTIMATES_NOTE
    if unpriced := sum(decision.cost is None for decision in result.decisions):
        yield f"Costs in buy-ins leave out {counted(unpriced, 'decision')} with no known buy-in."
    yield from result.assumptions
    if any(decision.look_ahead for decision in decisions):
        yield _look_ahead_note(decisions)
    if all(decision.line is None and not decision.faced for decision in decisions):
        yield game_limits(any(decision.look_ahead for decision in decisions))
    if decisions and not everything:
        yield if_offered(f"To list everything, add {option('all')}.")


def _look_ahead_note(decisions: Sequence[Decision]) -> str:
    ahead = [decision.look_ahead for decision in decisions if decision.look_ahead]
    fewest = min(horizon.fewest_hands for horizon in ahead)
    most = max(horizon.hands for horizon in ahead)
    hands = counted(most, "hand") if fewest == most else f"{fewest} to {most} hands"
    changed = sum(
        bool(decision.by_icm and decision.by_icm.best != decision.best) for decision in decisions
    )
    return (
        f"Verdicts in money look {hands} ahead, by push/fold at each hand's own blinds. That "
        f"changed {counted(changed, 'verdict')} from ICM's."
    )


def as_json(result: Review) -> dict[str, object]:
    left_out = "hand_id reason street tournament code"
    total = "label currency decisions mistakes loss"
    return {
        "pattern": result.pattern and leak_json(result.pattern),
        "leaks": map(leak_json, result.leaks),
        "decisions": map(decision_json, result.decisions),
        "chip_decisions": map(decision_json, result.chip_decisions),
        "chip_loss": result.chip_loss,
        "more_with_raises": result.more_with_raises,
        "not_reviewed": (fields_of(item, left_out) for item in result.not_reviewed),
        "all_ins": map(luck_json, result.all_ins),
        "chip_all_ins": map(luck_json, result.chip_all_ins),
        "all_ins_not_valued": (fields_of(item, left_out) for item in result.all_ins_not_valued),
        "luck_in_big_blinds": result.luck_in_big_blinds,
        "spins": map(spins_json, result.spins),
        "by_week": map(week_json, result.by_week),
        "by_stage": (fields_of(item, total) for item in result.by_stage),
        "by_mistake": (fields_of(item, total) for item in result.by_mistake),
        "tournaments": map(tournament_json, result.tournaments),
        "skipped": map(skipped_json, result.skipped),
        "assumptions": result.assumptions,
    }


def _chart(result: Review) -> DataTable | None:
    """The cost by stage, in the first currency: amounts in different ones are never added."""
    if not (totals := result.by_stage):
        return None
    columns = _totals("By stage", totals, totals[0].currency).columns
    currency = unit_of(totals[0].currency)
    return DataTable("Cost by stage", [columns[0], columns[-1]], picture="bars", currency=currency)


def _verdict(result: Review) -> Iterator[str]:
    if pattern := result.pattern:
        yield f"{pattern.sentence}: {leak_figures(pattern)}."
    if result.decisions:
        found = _in_money(result.decisions)
        yield f"In all, {found}." if pattern else f"{found[0].upper()}{found[1:]}."
    if unsettled := sum(not decision.settled for decision in result.decisions):
        yield f"{counted(unsettled, 'verdict')} cannot be settled from the files."
    if in_chips := result.chip_decisions:
        cost = f" cost {show_number(result.chip_loss, 2)} big blinds" if result.chip_loss else ""
        yield f"In chips: {_found(in_chips)}{cost}."
    if not (result.decisions or in_chips):
        yield "No decision could be reviewed."
    if more := result.more_with_raises:
        yield f"With {option('raises')}, {counted(more, 'more decision')} would be reviewed."


def _found(decisions: Sequence[Decision]) -> str:
    mistakes = len(_wrong(decisions))
    found = counted(mistakes, "mistake") if mistakes else "no mistake"
    return f"{found} in {counted(len(decisions), 'decision')}"


def _in_money(decisions: Sequence[Decision]) -> str:
    """The mistakes and their cost, in money if they share a currency, and in buy-ins if known."""
    mistakes, amounts = _wrong(decisions), []
    estimated = any(mistake.estimated for mistake in mistakes)
    if len({mistake.currency for mistake in mistakes}) == 1:
        lost = unit_of(mistakes[0].currency).show(sum(mistake.loss for mistake in mistakes))
        amounts.append(f"about {lost}" if estimated else lost)
    if cost := total_cost(mistakes):
        amounts.append(in_buy_ins(cost, estimated=estimated and not amounts))
    return f"{_found(decisions)} cost {', or '.join(amounts)}" if amounts else _found(decisions)


def _totals(title: str, every: Sequence[Total], code: str | None) -> DataTable:
    totals = [total for total in every if total.currency == code]
    longest = max((total.loss for total in totals), default=0) or None
    heading = title.removeprefix("By ").capitalize()
    columns = [
        Column("label", heading, "text", [total.label for total in totals]),
        Column("decisions", "Decisions", "count", [total.decisions for total in totals]),
        Column("mistakes", "Mistakes", "count", [total.mistakes for total in totals]),
        Column("loss", "Cost", "money", [total.loss for total in totals], bar=longest),
    ]
    return DataTable(
        title, [column for column in columns if title == "By stage" or column.key != "decisions"]
    )
