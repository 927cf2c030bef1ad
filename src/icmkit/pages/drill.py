"""A review's mistakes as questions: the table and the cards, then each play's cost."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from icmkit.core.money import show_chips, show_number, show_percent, unit_of
from icmkit.core.words import counted, listed
from icmkit.pages.links import solver_link
from icmkit.pages.played import played_words
from icmkit.player.reviewing.findings import Alternative, Decision, Review
from icmkit.reports.decisions import FLIPS_NOTE
from icmkit.solvers.raises.betting import Betting
from icmkit.solvers.raises.lines import parse_line
from icmkit.solvers.raises.sizes import usual_sizes
from icmkit.solvers.raises.tree import Tree

_MOST, _PRIZES_SHOWN = 40, 6  # of each kind of mistake; of a ladder


@dataclass(frozen=True)
class Seat:
    position: str
    stack: str
    bounty: str
    actions: str
    is_hero: bool


@dataclass(frozen=True)
class Play:
    """`outcome` is what to say to one who picks it."""

    label: str
    cost: str
    frequency: str
    is_right: bool
    outcome: str


@dataclass(frozen=True)
class Question:
    facts: Sequence[tuple[str, str]]
    seats: Sequence[Seat]
    has_bounties: bool
    cards: str
    plays: Sequence[Play]
    story: str
    doubt: str
    assumed: Sequence[tuple[str, str]]
    link: str


def _mistakes(result: Review) -> list[list[Decision]]:
    """Those in money, and those in chips: their costs cannot be ranked together."""
    kinds = result.decisions, result.chip_decisions
    return [[one for one in kind if one.mistake] for kind in kinds]


def invitation(result: Review) -> str:
    counts = list(map(len, _mistakes(result)))
    asked = sum(min(count, _MOST) for count in counts)
    if asked < sum(counts):
        return f"Drill {asked} of your {sum(counts):,} mistakes"
    return f"Drill your {counted(asked, 'mistake')}" if asked else ""


def questions(result: Review) -> list[Question]:
    return [question(one) for kind in _mistakes(result) for one in kind[:_MOST]]


def question(decision: Decision) -> Question:
    table, actions = decision.table, defaultdict(list)
    for seat, words in _so_far(decision):
        actions[seat].append(words)
    seats = [
        Seat(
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
        plays=[_play(decision, one) for one in decision.alternatives],
        story=f"{verdict}. In hand {decision.hand_id} you "
        f"{played_words(decision.played, decision.step)}, which cost "
        f"{_cost(decision, decision.loss)}.",
        doubt=FLIPS_NOTE.lstrip("* ") * decision.flips,
        assumed=[
            (f"{table.positions[one.seat]} {one.action} {show_percent(one.share)}", one.range)
            for one in decision.assumed
            if one.share
        ],
        link=solver_link(decision),
    )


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
    yield "Players left", f"{table.players_left:,}"
    yield "Prizes", listed(prizes, most=_PRIZES_SHOWN)
    if table.bounty_pool and table.progressive is not None:
        yield "Bounty paid at once", show_percent(table.progressive, 0)


def _so_far(decision: Decision) -> Iterator[tuple[int, str]]:
    """Each action before the hero's, with its seat."""
    table = decision.table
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


def _play(decision: Decision, play: Alternative) -> Play:
    cost = _cost(decision, play.cost)
    outcome = f"That costs {cost}." if play.cost else "Right."
    return Play(play.label, cost, show_percent(play.frequency, 0), not play.cost, outcome)


def _cost(decision: Decision, cost: float) -> str:
    """A cost too small to show is still not none."""
    currency = unit_of(decision.currency)
    least = 0.01 if decision.in_chips else float(currency.smallest)
    shown = least if 0 < cost < least / 2 else cost
    words = f"{show_number(shown, 2)} big blinds" if decision.in_chips else currency.show(shown)
    return words if shown == cost else f"under {words}"
