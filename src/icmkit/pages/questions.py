"""A decision as a question: the table and the cards, and then what each play is worth."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from icmkit.core.money import show_chips, show_number, show_percent, unit_of
from icmkit.core.words import listed
from icmkit.pages.links import solver_link
from icmkit.pages.played import played_words
from icmkit.player.reviewing.all_in_faced import AllInFaced
from icmkit.player.reviewing.findings import Alternative, Decision
from icmkit.player.reviewing.practice import NewHand
from icmkit.reports.decisions import FLIPS_NOTE, hand_name
from icmkit.solvers.raises.betting import Betting
from icmkit.solvers.raises.lines import parse_line
from icmkit.solvers.raises.sizes import usual_sizes
from icmkit.solvers.raises.tree import Tree

_PRIZES_SHOWN = 6


@dataclass(frozen=True)
class SeatRow:
    position: str
    stack: str
    bounty: str
    actions: str
    is_hero: bool


@dataclass(frozen=True)
class Play:
    """One answer to a question. `outcome` is what the player is told after picking it."""

    label: str
    cost: str
    frequency: str
    is_right: bool
    outcome: str


@dataclass(frozen=True)
class Question:
    facts: Sequence[tuple[str, str]]
    seats: Sequence[SeatRow]
    has_bounties: bool
    cards: str
    board: str
    plays: Sequence[Play]
    story: str
    doubt: str
    assumed: Sequence[tuple[str, str]]
    link: str

    @property
    def has_costs(self) -> bool:
        return any(play.cost for play in self.plays)


def question(decision: Decision) -> Question:
    table, actions = decision.table, defaultdict(list)
    for seat, words in _so_far(decision):
        actions[seat].append(words)
    seats = [
        SeatRow(
            position,
            show_number(table.stacks[seat] / table.blinds[1], 1),
            unit_of(decision.currency).show(table.bounties[seat]) if table.bounty_pool else "",
            ", then ".join(actions[seat]),
            seat == decision.seat,
        )
        for seat, position in enumerate(table.positions)
    ]
    verdict = decision.verdict[:1].upper() + decision.verdict[1:]
    return Question(
        facts=list(_facts(decision)),
        seats=seats,
        has_bounties=bool(table.bounty_pool),
        cards=decision.cards,
        board=(decision.faced and decision.faced.board) or "",
        plays=[_play(decision, play) for play in decision.alternatives],
        story=f"{verdict}. With {hand_name(decision)} you "
        f"{played_words(decision.played, decision.step)}, which cost "
        f"{_cost(decision, decision.loss)}.{_spread(decision)}",
        doubt=FLIPS_NOTE.lstrip("* ") if decision.flips else "",
        assumed=[
            (f"{table.positions[play.seat]} {play.action} {show_percent(play.share)}", play.range)
            for play in decision.assumed
            if play.share
        ],
        link=solver_link(decision),
    )


def new_question(hand: NewHand) -> Question:
    """Other cards at a decision's table. Only the solver's plays are known for them, not costs."""
    decision = hand.decision
    plays = [
        Play(
            play.label,
            "",
            show_percent(frequency, 0),
            frequency > 0,
            "Right." if frequency else "That is not the solver's play.",
        )
        for play, frequency in zip(decision.alternatives, hand.frequencies, strict=True)
    ]
    setting = ", with its estimated prizes and field" if decision.estimated else ""
    return replace(
        question(decision),
        cards=hand.cards,
        plays=plays,
        story=f"These are new cards at the table of {hand_name(decision)}{setting}. They "
        "are near the edge of the range.",
        doubt="",
        link=solver_link(decision, as_played=False),
    )


def _spread(decision: Decision) -> str:
    if not decision.estimated:
        return ""
    least, most = (_cost(decision, loss) for loss in decision.loss_range)
    return f" That is an estimate: in other plausible tournaments it cost from {least} to {most}."


def _facts(decision: Decision) -> Iterator[tuple[str, str]]:
    table = decision.table
    yield "Blinds", "/".join(map(show_chips, table.blinds))
    for label, ante in ("Ante", table.ante), ("Big-blind ante", table.bb_ante):
        if ante:
            yield label, show_chips(ante)
    if decision.in_chips:
        yield "Played for", "chips, with no regard to prizes"
        return
    paid = [prize for prize in decision.prizes[: table.players_left] if prize]
    prizes = list(map(unit_of(decision.currency).show, paid))
    if decision.estimated:
        yield "Tournament", "estimated"
    yield "Players left", f"{table.players_left:,}"
    yield "Prizes", listed(prizes, most=_PRIZES_SHOWN)
    if table.bounty_pool and table.progressive is not None:
        yield "Bounty paid at once", show_percent(table.progressive, 0)


def _so_far(decision: Decision) -> Iterator[tuple[int, str]]:
    """Each action before the hero's, with its seat."""
    table = decision.table
    if decision.faced:
        yield from _after_the_flop(decision, decision.faced)
        return
    if decision.line is None:
        yield from ((seat, "all in") for seat in decision.facing)
        yield from ((seat, "folds") for seat in range(decision.seat) if seat not in decision.facing)
        return
    # The smallest tree will do, since the line's own moves are added to it.
    tree = Tree(table, Betting(table, replace(usual_sizes(table), all_in_only=True)))
    for point, taken in tree.follow(parse_line(decision.line), add=True):
        move, seat = point.moves[taken], point.seat
        if move.kind == "fold":
            yield seat, "folds"
        elif move.kind == "raise":
            yield seat, f"raises to {round(move.to / table.blinds[1], 2):g}"
        elif move.kind == "all_in" or move.to >= tree.betting.stacks[seat]:
            yield seat, "all in"
        else:
            yield seat, "calls" if point.state.raises else "limps"


def _after_the_flop(decision: Decision, faced: AllInFaced) -> Iterator[tuple[int, str]]:
    """What each seat put in before this street and on it, in big blinds."""
    big_blind, earlier = decision.table.blinds[1], faced.earlier or {}
    for seat in range(len(decision.table.stacks)):
        before, now = (
            round(bets.get(seat, 0) / big_blind, 1) for bets in (earlier, faced.invested)
        )
        if before:
            yield seat, f"puts in {before:g}"
        if seat in faced.against:
            yield seat, f"all in for {now:g}"
        elif seat != decision.seat:
            yield seat, "folds"
        elif now:
            yield seat, f"bets {now:g}"


def _play(decision: Decision, play: Alternative) -> Play:
    cost = _cost(decision, play.cost)
    outcome = f"That costs {cost}." if play.cost else "Right."
    return Play(play.label, cost, show_percent(play.frequency, 0), not play.cost, outcome)


def _cost(decision: Decision, cost: float) -> str:
    """The cost in words. One that would round to zero is shown as under the smallest unit."""
    currency = unit_of(decision.currency)
    least = 0.01 if decision.in_chips else float(currency.smallest)
    shown = least if 0 < cost < least / 2 else cost
    words = f"{show_number(shown, 2)} big blinds" if decision.in_chips else currency.show(shown)
    return words if shown == cost else f"under {words}"
