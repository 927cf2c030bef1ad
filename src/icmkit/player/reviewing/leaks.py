"""Leaks: a review's mistakes, grouped by spot, position and depth, and put in a player's words."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from icmkit.player.reviewing.findings import Decision
from icmkit.solvers.raises.lines import parse_line

_FIRST_IN = "first in"
_ANY = "any"
_DEPTH_EDGES = (10, 20, 40)
_DEPTHS = ("under 10", "10 to 20", "20 to 40", "40 or more")
_SEATS = {
    "BB": "the big blind",
    "SB": "the small blind",
    "BTN": "the button",
    "CO": "the cutoff",
    "HJ": "the hijack",
    "LJ": "the lojack",
}


@dataclass(frozen=True)
class Leak:
    """The hero's decisions in one spot, position and depth, of which some were mistakes.

    `depth` is a band of effective stacks, in big blinds. `cost` is in buy-ins, so that stakes and
    currencies can be added. Decisions with no known buy-in are grouped apart, and have no `cost`.
    `hand_ids` are those of the mistakes, costliest first.

    `is_pattern` is true if most of the mistakes, and more than one, are the same wrong play. Only
    then does the `sentence` speak of a habit.
    """

    spot: str
    position: str
    depth: str
    decisions: int
    mistakes: int
    cost: float | None
    hand_ids: tuple[str, ...] = field(repr=False)
    sentence: str = field(repr=False)
    is_pattern: bool = field(repr=False)
    estimated: bool = field(repr=False)
    members: tuple[Decision, ...] = field(repr=False, compare=False)  # right plays too

    @property
    def habit(self) -> list[Decision]:
        """The mistakes that the `sentence` speaks of: in a pattern, those with its play."""
        mistakes = [member for member in self.members if member.is_mistake]
        play, _ = _commonest_play(mistakes)
        return [mistake for mistake in mistakes if mistake.played == play or not self.is_pattern]


def _commonest_play(mistakes: Iterable[Decision]) -> tuple[str, int]:
    return Counter(mistake.played for mistake in mistakes).most_common(1)[0]


def leaks_in(decisions: Iterable[Decision]) -> list[Leak]:
    """The costliest first, and then those with no cost, by their number of mistakes."""
    return _grouped(decisions, lambda decision: (_spot(decision), decision.position))


def costliest_pattern(decisions: Sequence[Decision]) -> Leak | None:
    """The costliest leak that is a pattern.

    One night seldom repeats a mistake in one seat. Failing that, this looks for a pattern at one
    depth, whose `spot` and `position` are "any".
    """
    leaks = [*leaks_in(decisions), *_grouped(decisions, lambda _: (_ANY, _ANY))]
    return next((leak for leak in leaks if leak.is_pattern), None)


def _grouped(
    decisions: Iterable[Decision], spot_and_position: Callable[[Decision], tuple[str, str]]
) -> list[Leak]:
    groups = defaultdict(list)
    for decision in decisions:
        has_cost = decision.cost is not None
        groups[*spot_and_position(decision), _depth(decision), has_cost].append(decision)
    leaks = [
        _leak(spot, position, depth, members)
        for (spot, position, depth, _), members in groups.items()
        if any(member.is_mistake for member in members)
    ]
    return sorted(leaks, key=lambda leak: (-(leak.cost or 0), -leak.mistakes))


def _spot(decision: Decision) -> str:
    if decision.street != "preflop":
        return "facing an all-in after the flop"
    if decision.line is None:
        return "facing an all-in" if decision.facing else _FIRST_IN
    kinds = [step.kind for step in parse_line(decision.line)]
    if "all_in" in kinds:
        return "facing an all-in"
    if "raise" in kinds:
        return "facing a raise" if kinds.count("raise") == 1 else "facing a re-raise"
    return "facing a limp" if "call" in kinds else _FIRST_IN


def _depth(decision: Decision) -> str:
    return _DEPTHS[bisect_right(_DEPTH_EDGES, decision.big_blinds)]


def _leak(spot: str, position: str, depth: str, members: list[Decision]) -> Leak:
    members = sorted(members, key=lambda member: -(member.cost or 0))
    mistakes = [member for member in members if member.is_mistake]
    play, times = _commonest_play(mistakes)
    is_pattern = times > 1 and 2 * times > len(mistakes)
    seat = _SEATS.get(position, position)
    where = f"{'on' if position == 'BTN' else 'in'} {seat}"
    when = f"at {depth} big blinds, {spot}"
    if is_pattern and position == _ANY:
        sentence = f"You {play} too often at {depth} big blinds"
    elif is_pattern:
        sentence = f"You {play} {seat if play == 'fold' else where} too often {when}"
    elif len(mistakes) == 1:
        sentence = f"One wrong {play} {where} {when}"
    else:
        sentence = f"Mixed mistakes {where} {when}"
    return Leak(
        spot=spot,
        position=position,
        depth=depth,
        decisions=len(members),
        mistakes=len(mistakes),
        cost=total_cost(mistakes),
        hand_ids=tuple(dict.fromkeys(mistake.hand_id for mistake in mistakes)),
        sentence=sentence,
        is_pattern=is_pattern,
        estimated=any(mistake.estimated for mistake in mistakes),
        members=tuple(members),
    )


def total_cost(decisions: Iterable[Decision]) -> float | None:
    """What the decisions lost in buy-ins, or None if any of them has no known buy-in."""
    costs = [decision.cost for decision in decisions]
    return None if None in costs else sum(filter(None, costs), 0.0)
