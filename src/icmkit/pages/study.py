"""The views of Study: each answer with its table drawn, and its ranges ready to copy."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from icmkit.core.errors import InputError
from icmkit.core.money import show_percent
from icmkit.pages import felt, solved
from icmkit.pages.played import card_only, played_in, with_hand
from icmkit.pages.request import ALWAYS_IN_VIEW, View, ViewRequest
from icmkit.pages.site import part_html
from icmkit.pages.solved import SOLVED
from icmkit.render.answer import Answer
from icmkit.reports.model import DataTable, Report, Section
from icmkit.reports.pushfold_node import facing_words

# What a call for chips leaves out of the form, as it only has a meaning in money.
_ABOUT_MONEY = (
    "pool",
    "currency",
    "bounties",
    "progressive",
    "bounty_pool",
    "mystery",
    "mystery_from",
    "look_ahead",
    "next_blinds",
    "rise_after",
)
# The facts that describe the table. They go under its drawing, so that the headline stands out.
_ABOUT_THE_TABLE = (
    "At this table",
    "Places paid",
    "Blinds",
    "Ante",
    "Big-blind ante",
    "Flop",
    "Turn",
    "River",
    "Earlier pot",
    "Board",
    "Dead",
)


def _view(
    request: ViewRequest,
    answer: Answer[Any],
    report: Report,
    ranges: Sequence[tuple[str, str]] = (),
    **drawn: object,
) -> View:
    """`ranges` are labels with the text to copy. `drawn` is a `table`, or a `showdown`."""
    facts = [fact for fact in report.facts if fact[0] not in ALWAYS_IN_VIEW]
    html = part_html(
        "study",
        report=report,
        facts=[fact for fact in facts if fact[0] not in _ABOUT_THE_TABLE],
        table_facts=[fact for fact in facts if fact[0] in _ABOUT_THE_TABLE],
        warnings=answer.warnings(request.spelling, report),
        ranges=[(label, text) for label, text in ranges if text],
        lists_ranges=_lists_ranges,
        **{"table": None, "showdown": None, **drawn},
    )
    totals = {label: value for label, value in report.facts if label in ALWAYS_IN_VIEW}
    return {"html": html, "totals": totals}


def _lists_ranges(section: Section) -> bool:
    return isinstance(section, DataTable) and section.columns[-1].key == "range"


def _held(request: ViewRequest, actor: str) -> str:
    """The cards that a link from the review brought, if they are this player's."""
    played = played_in(request)
    return felt.exact_cards(played.cards) if played and played.hero == actor else ""


def call_answer(request: ViewRequest) -> Answer[Any]:
    """Played for chips, the one prize is all the chips, counted in big blinds if there are any."""
    if not request.options.flag("chip_ev"):
        return request.answer("call")
    no_money = dict.fromkeys(_ABOUT_MONEY)
    # With no cards this is quick, and it gives the chips in play with those in the pot.
    no_cards = dict.fromkeys(("hand", "range", "win", "tie"))
    table = request.answer("call", **no_money, **no_cards, prizes=[1]).result.inputs.betting.table
    big_blind = request.options.big_blind
    prize = table.chips_in_play / float(big_blind or 1)
    answer = request.answer("call", **no_money, prizes=[prize])
    return replace(answer, shown={**answer.shown, "unit": "big blinds" if big_blind else "chips"})


def call_view(request: ViewRequest) -> View:
    answer = call_answer(request)
    report, result = request.report(answer), answer.result
    if unit := answer.shown.get("unit"):
        facts = [fact for fact in report.facts if fact[0] not in ("Pool", "Places paid")]
        report = replace(report, facts=[*facts, ("Valued in", str(unit))])
    hand, big_blind = request.options.text("hand") or "", float(request.options.big_blind or 0)
    table = felt.facing_all_in(result.inputs, hand, big_blind)
    ranges = [("Call", result.calling_range.listed())] if result.calling_range else []
    return _view(request, answer, report, ranges, table=table) | card_only(request, report)


def bubble_view(request: ViewRequest) -> View:
    answer = request.answer("bubble")
    table = felt.between_hands(answer.result.inputs.table, float(request.options.big_blind or 0))
    return _view(request, answer, request.report(answer), table=table)


def odds_view(request: ViewRequest) -> View:
    answer = request.answer("odds")
    odds = answer.result
    hands = [
        (felt.exact_cards(hand), hand, show_percent(equity))
        for hand, equity in zip(odds.inputs.ranges, odds.equity, strict=True)
    ]
    showdown = {"hands": hands, "board": felt.exact_cards(odds.inputs.board or "")}
    return _view(request, answer, request.report(answer), showdown=showdown)


def pushfold_view(request: ViewRequest) -> View:
    first = request.options.text("seat") or "1"
    answer = request.answer("pushfold", seat=first, facing=None, depths=None)
    seat = answer.shown["chosen"][0].seat
    decisions = [node for node in answer.result.nodes if node.seat == seat]
    # A link from a review may name a rare decision, which is solved only when it is asked for.
    with suppress(InputError, ValueError):
        facing = [int(number) - 1 for number in (request.options.text("facing") or "").split(",")]
        decisions.append(answer.result.node(seat, facing))
    nodes = {",".join(str(other + 1) for other in node.facing): node for node in decisions}
    # After a change of seat, the form may still name all-ins that this seat cannot face.
    chosen = next(
        (key for key in nodes if key == request.options.text("facing")), next(iter(nodes))
    )
    actor = answer.result.inputs.standings.names[seat]
    node = nodes[chosen]
    report, hand = with_hand(request, request.report(answer, chosen=[node]), actor, chosen)
    table = felt.push_or_fold(node.inputs.table, seat, node.facing, _held(request, actor))
    ranges = [("Call" if node.facing else "Push", node.range.listed())]
    return _view(request, answer, report, ranges, table=table) | {
        **hand,
        "decisions": [(key, facing_words(node)) for key, node in nodes.items()],
        "chosen": chosen,
        "range": str(node.range),
    }


def preflop_answer(request: ViewRequest, line: str | None = None) -> Answer[Any]:
    """Solve the tree. If a link brought a hand, include its raise sizes where they still fit."""
    played = played_in(request)
    for added in (f"{played.at} {played.step}", played.at) if played else ():
        try:
            answer = request.answer("preflop", line=added)
        except InputError as error:
            if error.field != "line":
                raise
        else:
            return answer if line is None else replace(answer, result=answer.result.at(line))
    return request.answer("preflop", line=line)


def preflop_view(request: ViewRequest) -> View:
    from icmkit.pages import tree_view  # Late, because it loads Numba.

    key = solved.key_of(request.values)
    known = solved.recall(key)
    answer = known or preflop_answer(request)
    result, fresh = answer.result, {} if known else {SOLVED: (key, answer)}
    if not result.has_decisions:
        return request.view_of(answer) | fresh | {"turns": [], "line": ""}
    # A rare decision is solved only now. Its progress lets the server move that to a worker.
    progress = request.context.progress
    node = tree_view.furthest(result, request.options.text("line") or "", progress)
    answer, actor = (
        replace(answer, result=result.at(node.line, progress=progress)),
        result.inputs.table.names[node.seat],
    )
    report, hand = with_hand(request, request.report(answer), actor, node.line)
    ranges = [(action.label, action.range.listed()) for action in node.actions]
    table = felt.after_line(node, _held(request, actor))
    shown = _view(request, answer, report, ranges, table=table) | hand
    return shown | fresh | {"turns": tree_view.turns(result, node, progress), "line": node.line}
