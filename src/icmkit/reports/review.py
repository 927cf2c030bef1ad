"""The report of a review."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from icmkit.holdem.cards import class_name
from icmkit.money import Currency, unit_of
from icmkit.reports.hands import skipped_json
from icmkit.reports.model import Column, DataTable, Kind, Report, table_of
from icmkit.reports.pushfold import GAME_LIMITS
from icmkit.reports.rows import fields_of
from icmkit.reviewing.findings import Decision, Luck, Review, Total
from icmkit.words import counted, listed, versus

_LISTED, _ALL_INS_LISTED = 40, 10
Link = Callable[[Decision], str]


def spot_words(decision: Decision) -> str:
    return versus(decision.table.positions, decision.seat, decision.facing)


def report(result: Review, *, everything: bool = False, link: Link | None = None) -> Report:
    """With `link`, each decision leads to the solver, and those played right are listed too."""
    decisions, codes = result.decisions, result.currencies
    sections, facts = [], []
    for code in codes:
        currency = unit_of(code)
        own = [one for one in decisions if one.currency == code]
        all_ins = [one for one in result.all_ins if one.currency == code]
        tables = [
            _decisions("Costliest mistakes", [d for d in own if d.mistake], everything, link),
            _totals("By stage", [one for one in result.by_stage if one.currency == code]),
            _totals("By mistake", [one for one in result.by_mistake if one.currency == code]),
            _luck(all_ins, everything),
        ]
        if link or everything:
            right = _decisions("Played right", [d for d in own if not d.mistake], everything, link)
            tables.append(replace(right, columns=right.columns[:-2]))
        unit = f" ({code or 'prizes as given'})" if codes[1:] else ""
        sections += [
            replace(t, title=t.title + unit, currency=currency) for t in tables if t.length
        ]
        facts.append((f"Lost{unit}", currency.show(sum(one.loss for one in own))))
        if all_ins:
            facts.append((f"Luck{unit}", currency.show(sum(a.luck for a in all_ins), signed=True)))
    reasons = Counter(one.reason for one in result.not_reviewed)
    reasons += Counter(f"an all-in's luck: {one.reason}" for one in result.all_ins_not_valued)
    if reasons:
        words, counts = zip(*reasons.most_common(), strict=True)
        columns = [
            Column("reason", "Reason", "text", words),
            Column("count", "Count", "count", counts),
        ]
        sections.append(DataTable("Not reviewed", columns))
    sections += [_assumptions(result)] if any(t.assumptions for t in result.tournaments) else []
    sizes = {
        "Hands": sum(one.hands for one in result.tournaments),
        "Tournaments": len(result.tournaments),
        "Reviewed": len(decisions),
        "Not reviewed": len(result.not_reviewed),
    }
    text: Kind = "text"
    return Report(
        title="Review",
        verdict=_verdict(result),
        facts=[*((label, f"{size:,}") for label, size in sizes.items()), *facts],
        sections=sections,
        data=_data(decisions),
        currency=unit_of(codes[0]) if len(codes) == 1 else Currency(),
        notes=[*result.assumptions, GAME_LIMITS],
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


def as_json(result: Review) -> dict[str, object]:
    left_out, total = (
        "hand_id reason street tournament code",
        "label currency decisions mistakes loss",
    )
    luck = "hand_id cards against board pot_share expected actual luck currency"
    tournament = "id site hands reviewed needs assumptions"
    return {
        "decisions": map(_decision_json, result.decisions),
        "not_reviewed": (fields_of(one, left_out) for one in result.not_reviewed),
        "all_ins": (fields_of(one, luck) for one in result.all_ins),
        "all_ins_not_valued": (fields_of(one, left_out) for one in result.all_ins_not_valued),
        "by_stage": (fields_of(one, total) for one in result.by_stage),
        "by_mistake": (fields_of(one, total) for one in result.by_mistake),
        "tournaments": (fields_of(one, tournament) for one in result.tournaments),
        "skipped": map(skipped_json, result.skipped),
        "assumptions": result.assumptions,
    }


def _decision_json(decision: Decision) -> dict[str, object]:
    own = "hand_id cards played best loss gain mistake currency site tournament stage big_blinds"
    return fields_of(decision, own) | {
        "seat": decision.seat + 1,
        "facing": [seat + 1 for seat in decision.facing],
        "range": decision.range,
        "hand": class_name(decision.cards),
        "spot": spot_words(decision),
        "stacks": decision.table.stacks,
        "players_left": decision.table.players_left,
    }


def _chart(result: Review) -> DataTable | None:
    """The cost by stage, in the first currency: amounts in different ones are never added."""
    if not (totals := result.by_stage):
        return None
    own = [one for one in totals if one.currency == totals[0].currency]
    columns = _totals("By stage", own).columns
    currency = unit_of(totals[0].currency)
    return DataTable("Cost by stage", [columns[0], columns[-1]], picture="bars", currency=currency)


def _verdict(result: Review) -> str:
    count, mistakes = len(result.decisions), [one for one in result.decisions if one.mistake]
    if not count:
        return "No decision could be reviewed."
    found = counted(len(mistakes), "mistake") if mistakes else "No mistake"
    found += f" in {counted(count, 'push/fold decision')}"
    if len({one.currency for one in mistakes}) != 1:
        return f"{found}."
    show, worst = unit_of(mistakes[0].currency).show, max(result.by_stage, key=lambda one: one.loss)
    where = {"bubble": "on the bubble"}.get(worst.label, worst.label)
    lost = sum(one.loss for one in mistakes)
    share = "all of it" if worst.mistakes == len(mistakes) else f"with {show(worst.loss)} of it"
    return f"{found} cost {show(lost)}, {share} {where}."


def _decisions(
    title: str, decisions: list[Decision], everything: bool, link: Link | None
) -> DataTable:
    shown = decisions if everything else decisions[:_LISTED]
    columns = [
        Column("hand_id", "Hand", "text", [one.hand_id for one in shown], whole=True),
        Column("spot", "Spot", "text", list(map(spot_words, shown))),
        Column("left", "Left", "count", [one.table.players_left for one in shown]),
        Column("big_blinds", "BB", "number", [one.big_blinds for one in shown]),
        Column("cards", "Cards", "text", [one.cards for one in shown]),
        Column("played", "Played", "text", [one.played for one in shown]),
        Column("best", "Best", "text", [one.best for one in shown]),
        Column("loss", "Cost", "money", [one.loss for one in shown]),
    ]
    part = f", {len(shown)} of {len(decisions):,}" * (len(shown) < len(decisions))
    return DataTable(
        title + part, columns, labels=4, whole=True, links=list(map(link, shown)) if link else ()
    )


def _totals(title: str, totals: list[Total]) -> DataTable:
    longest = max((one.loss for one in totals), default=0) or None
    columns = [
        Column(
            "label", title.removeprefix("By ").capitalize(), "text", [one.label for one in totals]
        ),
        Column("decisions", "Decisions", "count", [one.decisions for one in totals]),
        Column("mistakes", "Mistakes", "count", [one.mistakes for one in totals]),
        Column("loss", "Cost", "money", [one.loss for one in totals], bar=longest),
    ]
    return DataTable(
        title, [one for one in columns if title == "By stage" or one.key != "decisions"]
    )


def _luck(all_ins: Sequence[Luck], everything: bool) -> DataTable:
    shown = sorted(all_ins, key=lambda one: -abs(one.luck))[
        : None if everything else _ALL_INS_LISTED
    ]
    columns = [
        Column("hand_id", "Hand", "text", [one.hand_id for one in shown], whole=True),
        Column(
            "cards",
            "Cards",
            "text",
            [
                " v ".join([one.cards, *one.against]) + (f" on {one.board}" if one.board else "")
                for one in shown
            ],
        ),
        Column("pot_share", "Equity", "percent", [one.pot_share for one in shown], digits=0),
        Column("expected", "Expected", "money", [one.expected for one in shown]),
        Column("actual", "Actual", "money", [one.actual for one in shown]),
        Column("luck", "Luck", "money", [one.luck for one in shown], signed=True),
    ]
    part = f", the {len(shown)} largest of {len(all_ins):,}" * (len(shown) < len(all_ins))
    return DataTable(f"Luck in all-ins{part}", columns, labels=2, whole=True)


def _assumptions(result: Review) -> DataTable:
    ids = defaultdict(list)
    for one in result.tournaments:
        for line in one.assumptions:
            ids[line].append(one.id or one.site)
    columns = [
        Column(
            "tournaments", "Tournament", "text", [listed(some, most=3) for some in ids.values()]
        ),
        Column("assumption", "Assumed", "text", list(ids)),
    ]
    return DataTable("Assumptions", columns)


def _data(decisions: Sequence[Decision]) -> DataTable:
    texts = (
        "hand_id",
        "site",
        "tournament",
        "stage",
        "cards",
        "played",
        "best",
        "mistake",
        "currency",
    )
    columns: list[tuple[str, str, Kind]] = [
        (key, key.replace("_", " ").capitalize(), "text") for key in texts
    ]
    columns += [
        ("loss", "Cost", "money"),
        ("gain", "Gain", "money"),
        ("big_blinds", "BB", "number"),
    ]
    table = table_of("Decisions", decisions, *columns, ("range", "Range", "text"))
    spots = Column("spot", "Spot", "text", list(map(spot_words, decisions)))
    return replace(table, columns=[*table.columns[:4], spots, *table.columns[4:]])
