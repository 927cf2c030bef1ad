"""The report of a review."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from icmkit.core.money import Currency, show_number, unit_of
from icmkit.core.option_names import option
from icmkit.core.words import counted, listed
from icmkit.player.reviewing.findings import Decision, Luck, Review, Total
from icmkit.reports.decisions import (
    FLIPS_NOTE,
    Link,
    changes_table,
    data_table,
    decision_json,
    decisions_table,
    ranges_table,
)
from icmkit.reports.hands import skipped_json
from icmkit.reports.model import Column, DataTable, Kind, Report, table_of
from icmkit.reports.pushfold import game_limits
from icmkit.reports.rows import fields_of

_ALL_INS_LISTED = 10


def report(result: Review, *, everything: bool = False, link: Link | None = None) -> Report:
    """With `link`, each decision links to its solution, and correct plays are listed as well."""
    decisions, codes = result.decisions, result.currencies
    every = [*decisions, *result.chip_decisions]
    sections, facts = [], []
    for code in codes:
        currency = unit_of(code)
        own = [decision for decision in decisions if decision.currency == code]
        all_ins = [all_in for all_in in result.all_ins if all_in.currency == code]
        tables = [
            *_mistakes("Costliest mistakes", own, everything, link),
            changes_table(own, everything, link),
            _totals("By stage", [total for total in result.by_stage if total.currency == code]),
            _totals("By mistake", [total for total in result.by_mistake if total.currency == code]),
            _luck(all_ins, everything),
        ]
        tables.append(_played_right("Played right", own, everything, link))
        unit = f" ({code or 'prizes as given'})" if codes[1:] else ""
        sections += [
            replace(t, title=t.title + unit, currency=currency) for t in tables if t.length
        ]
        facts.append((f"Lost{unit}", currency.show(sum(finding.loss for finding in own))))
        if any(finding.by_icm for finding in own):
            lost = sum((finding.by_icm or finding).loss for finding in own)
            facts.append((f"Lost by ICM alone{unit}", currency.show(lost)))
        if all_ins:
            facts.append((f"Luck{unit}", currency.show(sum(a.luck for a in all_ins), signed=True)))
    if in_chips := result.chip_decisions:
        tables = [
            *_mistakes("Costliest mistakes in chips", in_chips, everything, link),
            _played_right("Played right in chips", in_chips, everything, link),
        ]
        sections += [table for table in tables if table.length]
        facts.append(("Lost in chips", f"{show_number(result.chip_loss, 2)} BB"))
    reasons = Counter(left_out.reason for left_out in result.not_reviewed)
    reasons += Counter(
        f"an all-in's luck: {left_out.reason}" for left_out in result.all_ins_not_valued
    )
    if reasons:
        words, counts = zip(*reasons.most_common(), strict=True)
        columns = [
            Column("reason", "Reason", "text", words),
            Column("count", "Count", "count", counts),
        ]
        sections.append(DataTable("Not reviewed", columns))
    sections += [_assumptions(result)] if any(t.assumptions for t in result.tournaments) else []
    sizes = {
        "Hands": sum(tournament.hands for tournament in result.tournaments),
        "Tournaments": len(result.tournaments),
        "Reviewed": len(every),
        "Not reviewed": len(result.not_reviewed),
    }
    text: Kind = "text"
    return Report(
        title="Review",
        verdict=_verdict(result),
        facts=[*((label, f"{size:,}") for label, size in sizes.items()), *facts],
        sections=sections,
        data=data_table(every),
        currency=unit_of(codes[0]) if len(codes) == 1 else Currency(),
        notes=list(_notes(result, every)),
        attachments=[
            replace(_luck(result.all_ins, True), title="All-ins"),
            table_of(
                "Not reviewed",
                result.not_reviewed,
                ("hand_id", "Hand", text),
                ("street", "Street", text),
                ("reason", "Reason", text),
            ),
            _assumptions(result),
        ],
        chart=_chart(result),
    )


def _mistakes(
    title: str, decisions: Sequence[Decision], everything: bool, link: Link | None
) -> list[DataTable]:
    mistakes = [decision for decision in decisions if decision.mistake]
    return [decisions_table(title, mistakes, everything, link), ranges_table(mistakes, everything)]


def _played_right(
    title: str, decisions: Sequence[Decision], everything: bool, link: Link | None
) -> DataTable:
    right = [decision for decision in decisions if not decision.mistake and (link or everything)]
    return decisions_table(title, right, everything, link)


def _notes(result: Review, decisions: Sequence[Decision]) -> Iterator[str]:
    if any(decision.flips for decision in decisions):
        yield FLIPS_NOTE
    yield from result.assumptions
    if ahead := [decision.look_ahead for decision in decisions if decision.look_ahead]:
        depths = " to ".join(
            map(
                str,
                sorted(
                    {
                        min(horizon.fewest_hands for horizon in ahead),
                        max(horizon.hands for horizon in ahead),
                    }
                ),
            )
        )
        changed = sum(
            bool(decision.by_icm and decision.by_icm.best != decision.best)
            for decision in decisions
        )
        hands = "hand" if depths == "1" else "hands"
        yield (
            f"Verdicts in money look {depths} {hands} ahead, by push/fold at "
            f"each hand's own blinds. That changed {counted(changed, 'verdict')} from ICM's."
        )
    if all(decision.line is None for decision in decisions):
        yield game_limits(any(decision.look_ahead for decision in decisions))


def as_json(result: Review) -> dict[str, object]:
    left_out, total = (
        "hand_id reason street tournament code",
        "label currency decisions mistakes loss",
    )
    luck = "hand_id cards against board pot_share expected actual luck currency"
    tournament = "id site hands reviewed needs assumptions buy_in title"
    return {
        "decisions": map(decision_json, result.decisions),
        "chip_decisions": map(decision_json, result.chip_decisions),
        "chip_loss": result.chip_loss,
        "more_with_raises": result.more_with_raises,
        "not_reviewed": (fields_of(item, left_out) for item in result.not_reviewed),
        "all_ins": (fields_of(all_in, luck) for all_in in result.all_ins),
        "all_ins_not_valued": (fields_of(item, left_out) for item in result.all_ins_not_valued),
        "by_stage": (fields_of(item, total) for item in result.by_stage),
        "by_mistake": (fields_of(item, total) for item in result.by_mistake),
        "tournaments": (fields_of(item, tournament) for item in result.tournaments),
        "skipped": map(skipped_json, result.skipped),
        "assumptions": result.assumptions,
    }


def _chart(result: Review) -> DataTable | None:
    """The cost by stage, in the first currency: amounts in different ones are never added."""
    if not (totals := result.by_stage):
        return None
    own = [total for total in totals if total.currency == totals[0].currency]
    columns = _totals("By stage", own).columns
    currency = unit_of(totals[0].currency)
    return DataTable("Cost by stage", [columns[0], columns[-1]], picture="bars", currency=currency)


def _verdict(result: Review) -> str:
    said = [_in_money(result)] if result.decisions else []
    if in_chips := result.chip_decisions:
        cost = f" cost {show_number(result.chip_loss, 2)} big blinds" if result.chip_loss else ""
        said.append(f"In chips: {_found(in_chips).lower()}{cost}.")
    said = said or ["No decision could be reviewed."]
    if more := result.more_with_raises:
        said.append(f"With {option('raises')}, {more:,} more would be reviewed.")
    return " ".join(said)


def _found(decisions: Sequence[Decision]) -> str:
    mistakes = sum(decision.mistake is not None for decision in decisions)
    kind = (
        "push/fold decision" if all(decision.line is None for decision in decisions) else "decision"
    )
    found = counted(mistakes, "mistake") if mistakes else "No mistake"
    return f"{found} in {counted(len(decisions), kind)}"


def _in_money(result: Review) -> str:
    found, mistakes = (
        _found(result.decisions),
        [decision for decision in result.decisions if decision.mistake],
    )
    if len({mistake.currency for mistake in mistakes}) != 1:
        return f"{found}."
    show, worst = (
        unit_of(mistakes[0].currency).show,
        max(result.by_stage, key=lambda decision: decision.loss),
    )
    where = {"bubble": "on the bubble"}.get(worst.label, worst.label)
    lost = sum(mistake.loss for mistake in mistakes)
    share = "all of it" if worst.mistakes == len(mistakes) else f"with {show(worst.loss)} of it"
    return f"{found} cost {show(lost)}, {share} {where}."


def _totals(title: str, totals: list[Total]) -> DataTable:
    longest = max((total.loss for total in totals), default=0) or None
    columns = [
        Column(
            "label",
            title.removeprefix("By ").capitalize(),
            "text",
            [total.label for total in totals],
        ),
        Column("decisions", "Decisions", "count", [total.decisions for total in totals]),
        Column("mistakes", "Mistakes", "count", [total.mistakes for total in totals]),
        Column("loss", "Cost", "money", [total.loss for total in totals], bar=longest),
    ]
    return DataTable(
        title, [column for column in columns if title == "By stage" or column.key != "decisions"]
    )


def _luck(all_ins: Sequence[Luck], everything: bool) -> DataTable:
    shown = sorted(all_ins, key=lambda all_in: -abs(all_in.luck))[
        : None if everything else _ALL_INS_LISTED
    ]
    columns = [
        Column("hand_id", "Hand", "text", [all_in.hand_id for all_in in shown], whole=True),
        Column(
            "cards",
            "Cards",
            "text",
            [
                " v ".join([all_in.cards, *all_in.against])
                + (f" on {all_in.board}" if all_in.board else "")
                for all_in in shown
            ],
        ),
        Column("pot_share", "Equity", "percent", [all_in.pot_share for all_in in shown], digits=0),
        Column("expected", "Expected", "money", [all_in.expected for all_in in shown]),
        Column("actual", "Actual", "money", [all_in.actual for all_in in shown]),
        Column("luck", "Luck", "money", [all_in.luck for all_in in shown], signed=True),
    ]
    part = f", the {len(shown)} largest of {len(all_ins):,}" if len(shown) < len(all_ins) else ""
    return DataTable(f"Luck in all-ins{part}", columns, labels=2, whole=True)


def _assumptions(result: Review) -> DataTable:
    ids = defaultdict(list)
    for tournament in result.tournaments:
        for line in tournament.assumptions:
            ids[line].append(tournament.id or tournament.site)
    columns = [
        Column(
            "tournaments", "Tournament", "text", [listed(some, most=3) for some in ids.values()]
        ),
        Column("assumption", "Assumed", "text", list(ids)),
    ]
    return DataTable("Assumptions", columns)
