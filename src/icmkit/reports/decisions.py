"""A review's decisions, as tables and as JSON."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from icmkit.core.money import show_percent
from icmkit.core.words import versus
from icmkit.holdem.cards import class_name
from icmkit.player.reviewing.findings import Decision
from icmkit.reports.horizon import horizon_json
from icmkit.reports.model import Column, DataTable, Kind, table_of
from icmkit.reports.rows import fields_of

Link = Callable[[Decision], str]
_LISTED, _WITH_RANGES = 40, 3
_FLIPS = "*"
FLIPS_NOTE = (
    f"{_FLIPS} The verdict is the other way if the opponents play half as many hands again, and at "
    "least 10%."
)


def spot_words(decision: Decision) -> str:
    return versus(decision.table.positions, decision.seat, decision.facing)


def decisions_table(
    title: str, decisions: Sequence[Decision], everything: bool, link: Link | None
) -> DataTable:
    """A table of decisions of one kind: all in money or in chips, and all mistakes or none."""
    shown = decisions if everything else decisions[:_LISTED]
    in_chips, are_mistakes = (
        any(getattr(d, key) for d in shown) for key in ("in_chips", "mistake")
    )
    columns = [
        Column("hand_id", "Hand", "text", [decision.hand_id for decision in shown], whole=True),
        Column("spot", "Spot", "text", list(map(spot_words, shown))),
        Column("left", "Left", "count", [decision.table.players_left for decision in shown]),
        Column("big_blinds", "BB", "number", [decision.big_blinds for decision in shown]),
        Column("cards", "Cards", "text", [decision.cards for decision in shown]),
        Column(
            "verdict",
            "Verdict",
            "text",
            [decision.verdict + _FLIPS * decision.flips for decision in shown],
        ),
    ]
    if in_chips:
        del columns[2]  # the other tables are unknown
    labels, losses = len(columns) - 2, [decision.loss for decision in shown]
    if are_mistakes:
        kind: Kind = "number" if in_chips else "money"
        columns.append(Column("loss", "Cost, BB" if in_chips else "Cost", kind, losses, digits=2))
    part = f", {len(shown)} of {len(decisions):,}" if len(shown) < len(decisions) else ""
    links = list(map(link, shown)) if link else ()
    return DataTable(title + part, columns, labels=labels, whole=True, links=links)


def changes_table(decisions: Sequence[Decision], everything: bool, link: Link | None) -> DataTable:
    """The decisions whose verdict would be different without the look-ahead."""
    changed = [
        (decision, old)
        for decision in decisions
        if (old := decision.by_icm) and old.best != decision.best
    ]
    rows = changed if everything else changed[:_LISTED]
    columns = [
        Column("hand_id", "Hand", "text", [decision.hand_id for decision, _ in rows], whole=True),
        Column("cards", "Cards", "text", [decision.cards for decision, _ in rows]),
        Column("played", "Played", "text", [decision.played for decision, _ in rows]),
        Column("best_by_icm", "Best by ICM", "text", [old.best for _, old in rows]),
        Column("loss_by_icm", "Cost", "money", [old.loss for _, old in rows]),
        Column("best", "Best ahead", "text", [decision.best for decision, _ in rows]),
        Column("loss", "Cost", "money", [decision.loss for decision, _ in rows]),
    ]
    part = f", {len(rows)} of {len(changed):,}" if len(rows) < len(changed) else ""
    links = [link(decision) for decision, _ in rows] if link else ()
    return DataTable(
        f"Verdicts that the look-ahead changed{part}", columns, labels=3, whole=True, links=links
    )


def ranges_table(mistakes: Sequence[Decision], everything: bool) -> DataTable:
    """What the opponents are taken to hold, in the first few mistakes or in all."""
    shown = mistakes if everything else mistakes[:_WITH_RANGES]
    rows = [
        (decision, assumed) for decision in shown for assumed in decision.assumed if assumed.share
    ]
    actions = [
        f"{decision.table.positions[assumed.seat]} {assumed.action} {show_percent(assumed.share)}"
        for decision, assumed in rows
    ]
    columns = [
        Column("hand_id", "Hand", "text", [decision.hand_id for decision, _ in rows], whole=True),
        Column("opponent", "Opponent", "text", actions, whole=True),
        Column("range", "Range", "text", [assumed.range for _, assumed in rows]),
    ]
    part = f", in the first {len(shown)}" if len(shown) < len(mistakes) else ""
    return DataTable(f"Ranges assumed{part}", columns, labels=2, whole=True)


def decision_json(decision: Decision) -> dict[str, object]:
    own = "hand_id cards played best loss gain mistake currency site tournament stage big_blinds"
    return fields_of(decision, own) | {
        "seat": decision.seat + 1,
        "facing": [seat + 1 for seat in decision.facing],
        "range": decision.range,
        "hand": class_name(decision.cards),
        "spot": spot_words(decision),
        "stacks": decision.table.stacks,
        "players_left": decision.table.players_left,
        **fields_of(decision, "line step verdict flips"),
        "alternatives": [
            fields_of(alternative, "play label cost frequency")
            for alternative in decision.alternatives
        ],
        "assumed": [
            {"seat": assumed.seat + 1, **fields_of(assumed, "action share range line")}
            for assumed in decision.assumed
        ],
        "look_ahead": horizon_json(decision.look_ahead),
        "by_icm": decision.by_icm and decision_json(decision.by_icm),
    }


def data_table(decisions: Sequence[Decision]) -> DataTable:
    """Costs in big blinds have columns of their own, so that no sum mixes them with money."""
    texts = "hand_id site tournament stage cards played best mistake currency"
    columns: list[tuple[str, str, Kind]] = [
        (key, key.replace("_", " ").capitalize(), "text") for key in texts.split()
    ]
    named = table_of("Decisions", decisions, *columns)

    def figures(key: str, *, in_chips: bool) -> list[float | None]:
        return [
            getattr(decision, key) if decision.in_chips == in_chips else None
            for decision in decisions
        ]

    return replace(
        named,
        columns=[
            *named.columns[:4],
            Column("spot", "Spot", "text", list(map(spot_words, decisions))),
            *named.columns[4:],
            Column("loss", "Cost", "money", figures("loss", in_chips=False)),
            Column("gain", "Gain", "money", figures("gain", in_chips=False)),
            Column("big_blinds", "BB", "number", [decision.big_blinds for decision in decisions]),
            Column("range", "Range", "text", [decision.range for decision in decisions]),
            Column("chip_loss", "Cost, BB", "number", figures("loss", in_chips=True), digits=2),
            Column("chip_gain", "Gain, BB", "number", figures("gain", in_chips=True), digits=2),
            Column("verdict", "Verdict", "text", [decision.verdict for decision in decisions]),
            Column(
                "flips",
                "Flips",
                "text",
                ["yes" if decision.flips else "" for decision in decisions],
            ),
        ],
    )
