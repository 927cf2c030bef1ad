"""The report of a review."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from icmkit.history.findings import Decision, Luck, Review, Total
from icmkit.money import Currency, unit_of
from icmkit.play.tree import position_names
from icmkit.reports.model import Column, Kind, Report, Table, table_of
from icmkit.reports.pushfold import GAME_LIMITS
from icmkit.words import counted, listed, versus

_LISTED, _ALL_INS_LISTED = 40, 10
_ASK = {
    "prizes": "Add a finished summary to the folder, or give the prizes (--prizes).",
    "field": "A table is not the field: say that it is (--single-table), or give the chips in play "
    "(--chips-in-play), with the players left (--players-left) for hands before the final table.",
}
Link = Callable[[Decision], str]


def spot_words(decision: Decision) -> str:
    seats = len(decision.table.stacks)
    names = position_names(seats)
    if not decision.table.blinds[0]:
        names = [name for name in position_names(seats + 1) if name != "SB"]
    return versus(names, decision.seat, decision.facing)


def needs_warnings(result: Review) -> Iterator[str]:
    for need, ask in _ASK.items():
        if ids := [
            one.id or "one without an id" for one in result.tournaments if need in one.needs
        ]:
            which = f"{'tournaments' if ids[1:] else 'tournament'} {listed(ids)}"
            yield f"Some hands are not reviewed without the {need} of {which}. {ask}"


def review_report(result: Review, *, everything: bool = False, link: Link | None = None) -> Report:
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
        sections.append(Table("Not reviewed", columns))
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
    )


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


def _decisions(title: str, decisions: list[Decision], everything: bool, link: Link | None) -> Table:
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
    return Table(
        title + part, columns, labels=4, whole=True, links=list(map(link, shown)) if link else ()
    )


def _totals(title: str, totals: list[Total]) -> Table:
    longest = max((one.loss for one in totals), default=0) or None
    columns = [
        Column(
            "label", title.removeprefix("By ").capitalize(), "text", [one.label for one in totals]
        ),
        Column("decisions", "Decisions", "count", [one.decisions for one in totals]),
        Column("mistakes", "Mistakes", "count", [one.mistakes for one in totals]),
        Column("loss", "Cost", "money", [one.loss for one in totals], bar=longest),
    ]
    return Table(title, [one for one in columns if title == "By stage" or one.key != "decisions"])


def _luck(all_ins: Sequence[Luck], everything: bool) -> Table:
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
    return Table(f"Luck in all-ins{part}", columns, labels=2, whole=True)


def _assumptions(result: Review) -> Table:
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
    return Table("Assumptions", columns)


def _data(decisions: Sequence[Decision]) -> Table:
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
