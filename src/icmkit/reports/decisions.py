"""A review's decisions, as tables and as JSON."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from icmkit.core.money import show_number, show_percent, unit_of
from icmkit.core.words import versus
from icmkit.holdem.cards import class_name
from icmkit.player.reviewing.findings import Decision
from icmkit.reports.horizon import horizon_json
from icmkit.reports.model import Column, DataTable, Kind, part_shown, table_of
from icmkit.reports.rows import fields_of

Link = Callable[[Decision], str]
# How many decisions are listed: on a terminal, and on a page, where each is a link.
_LISTED, _LINKED = 8, 40
_SHORT_ID = 12
_SUITS = str.maketrans("cdhs", "♣♦♥♠")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_FLIPS = "*"
FLIPS_NOTE = (
    f"{_FLIPS} The verdict is the other way if the opponents play half as many hands again, and at "
    "least 10%."
)


def spot_words(decision: Decision) -> str:
    return versus(decision.table.positions, decision.seat, decision.facing)


def cards_words(cards: str) -> str:
    """Cards with their suits drawn, such as "Q♣9♣"."""
    return cards.translate(_SUITS)


def time_words(decision: Decision) -> str:
    """When the hand was played, by the site's clock, or else the end of its id."""
    if time := decision.time:
        return f"{time.day} {_MONTHS[time.month - 1]} {time:%H:%M}"
    hand_id = decision.hand_id
    return f"hand {hand_id if len(hand_id) <= _SHORT_ID else '…' + hand_id[-6:]}"


def hand_name(decision: Decision) -> str:
    """A hand as a player remembers it, such as "Q♣9♣ (BB, 16 Jan 20:14)"."""
    return f"{cards_words(decision.cards)} ({decision.position}, {time_words(decision)})"


def hand_columns(decisions: Sequence[Decision], link: Link | None) -> list[Column]:
    """The columns that say which decision a row is. Where a link opens it, it needs no id."""
    if link:
        names = [
            f"{cards_words(decision.cards)} {_spot_and_street(decision)}" for decision in decisions
        ]
        details = [f"{time_words(decision)} · {_depth(decision)}" for decision in decisions]
        return [Column("hand", "Hand", "text", names), Column("when", "When", "text", details)]
    ids = [decision.hand_id for decision in decisions]
    hand = Column("hand_id", "Hand", "text", ids, whole=True)
    if max(map(len, ids), default=0) > _SHORT_ID:
        # An id is never cut, so beside a long one the rest shares a column that can wrap.
        return [hand, Column("spot", "Spot", "text", list(map(_in_brief, decisions)))]
    left = Column("left", "Left", "count", [decision.table.players_left for decision in decisions])
    return [
        hand,
        Column("spot", "Spot", "text", list(map(_spot_and_street, decisions))),
        # In chips, the other tables are unknown.
        *([] if any(decision.in_chips for decision in decisions) else [left]),
        Column("big_blinds", "BB", "number", [decision.big_blinds for decision in decisions]),
        Column("cards", "Cards", "text", [decision.cards for decision in decisions]),
    ]


def _spot_and_street(decision: Decision) -> str:
    spot = spot_words(decision)
    return spot if decision.street == "preflop" else f"{spot}, {decision.street}"


def _in_brief(decision: Decision) -> str:
    return f"{decision.cards} {_spot_and_street(decision)}, {_depth(decision)}"


def _depth(decision: Decision) -> str:
    left = "" if decision.in_chips else f", {decision.table.players_left:,} left"
    return f"{show_number(decision.big_blinds, 1)} BB{left}"


def decisions_table(
    title: str, decisions: Sequence[Decision], everything: bool, link: Link | None
) -> DataTable:
    """A table of decisions of one kind: all in money or in chips, and all mistakes or none."""
    shown = decisions if everything else decisions[: _LINKED if link else _LISTED]
    labels = hand_columns(shown, link)
    verdicts = [decision.verdict + (_FLIPS if decision.flips else "") for decision in shown]
    columns = [*labels, Column("verdict", "Verdict", "text", verdicts)]
    if any(decision.is_mistake for decision in shown):
        columns += _cost_columns(shown)
    links = list(map(link, shown)) if link else ()
    title += part_shown(len(shown), len(decisions))
    return DataTable(title, columns, labels=len(labels), whole=True, links=links)


def _cost_columns(mistakes: Sequence[Decision]) -> list[Column]:
    losses = [mistake.loss for mistake in mistakes]
    if mistakes[0].in_chips:
        return [Column("loss", "Cost, BB", "number", losses, digits=2)]
    cost, spreads = Column("loss", "Cost", "money", losses, digits=2), list(map(_spread, mistakes))
    return [cost, Column("loss_range", "Spread", "number", spreads)] if any(spreads) else [cost]


def _spread(decision: Decision) -> str:
    if not decision.estimated:
        return ""
    show = unit_of(decision.currency).show
    least, most = (show(loss, bare=True) for loss in decision.loss_range)
    return f"about {least}" if least == most else f"{least}-{most}"


def changes_table(decisions: Sequence[Decision], everything: bool, link: Link | None) -> DataTable:
    """The decisions whose verdict would be different without the look-ahead."""
    changed = [
        (decision, old)
        for decision in decisions
        if (old := decision.by_icm) and old.best != decision.best
    ]
    rows = changed if everything else changed[:_LINKED]
    by_id = [
        Column("hand_id", "Hand", "text", [decision.hand_id for decision, _ in rows], whole=True),
        Column("cards", "Cards", "text", [decision.cards for decision, _ in rows]),
    ]
    columns = [
        *(hand_columns([decision for decision, _ in rows], link) if link else by_id),
        Column("played", "Played", "text", [decision.played for decision, _ in rows]),
        Column("best_by_icm", "Best by ICM", "text", [old.best for _, old in rows]),
        Column("loss_by_icm", "Cost", "money", [old.loss for _, old in rows]),
        Column("best", "Best ahead", "text", [decision.best for decision, _ in rows]),
        Column("loss", "Cost", "money", [decision.loss for decision, _ in rows]),
    ]
    part = part_shown(len(rows), len(changed))
    links = [link(decision) for decision, _ in rows] if link else ()
    return DataTable(
        f"Verdicts that the look-ahead changed{part}", columns, labels=3, whole=True, links=links
    )


def ranges_table(mistakes: Sequence[Decision], everything: bool, link: Link | None) -> DataTable:
    """What the opponents are taken to hold, in the first mistake or in all."""
    shown = mistakes if everything else mistakes[:1]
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
    if len(shown) == 1:
        which = f"for {hand_name(shown[0])}" if link else f"in hand {shown[0].hand_id}"
        return DataTable(f"Ranges assumed {which}", columns[1:], whole=True)
    return DataTable("Ranges assumed", columns, labels=2, whole=True)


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
        **fields_of(decision, "estimated loss_range settled depends_on buy_in position street"),
        "time": _time(decision),
        "margin": decision.margin,
        "board": (decision.faced and decision.faced.board) or "",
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


def _time(decision: Decision) -> str | None:
    return decision.time.isoformat() if decision.time else None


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

    def yes_or_no(key: str) -> Column:
        values = np.array([getattr(decision, key) for decision in decisions], dtype=bool)
        return Column(key, key.replace("_", " ").capitalize(), "count", values)

    def of_range(key: str, title: str, end: int) -> Column:
        ends = [None if decision.in_chips else decision.loss_range[end] for decision in decisions]
        return Column(key, title, "money", ends)

    left = [None if decision.in_chips else decision.table.players_left for decision in decisions]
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
            Column("players_left", "Players left", "count", left),
            *map(yes_or_no, ("is_mistake", "estimated", "settled")),
            of_range("least_loss", "Least cost", 0),
            of_range("most_loss", "Most cost", 1),
            Column("cost", "Cost, buy-ins", "number", figures("cost", in_chips=False), digits=2),
            Column("position", "Position", "text", [decision.position for decision in decisions]),
            Column("street", "Street", "text", [decision.street for decision in decisions]),
            Column("time", "Time", "text", list(map(_time, decisions))),
        ],
    )
