"""How the hero is doing, with luck left out: the cost by week, and the chips won in Spins."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from icmkit.player.reviewing.findings import Decision, Luck, Tournament


@dataclass(frozen=True)
class Week:
    """The decisions of the week that starts on the Monday `week`. Costs are in buy-ins."""

    week: date
    decisions: int
    mistakes: int
    cost: float

    @property
    def cost_per_100(self) -> float:
        return 100 * self.cost / self.decisions


@dataclass(frozen=True)
class Spins:
    """The hero's Spins on one site. Sites are kept apart, since their starting stacks differ."""

    site: str
    games: int
    chips_won: float
    chip_luck: float

    @property
    def chips_per_game(self) -> float:
        """The chips won a game, had every all-in paid what the cards were worth."""
        return (self.chips_won - self.chip_luck) / self.games


def weeks_of(decisions: Iterable[Decision]) -> list[Week]:
    """The weeks in order. A decision needs a time and a buy-in to be counted."""
    groups = defaultdict(list)
    for decision in decisions:
        if decision.time and decision.cost is not None:
            monday = decision.time.date() - timedelta(days=decision.time.weekday())
            groups[monday].append((decision.is_mistake, decision.cost))
    return [
        Week(monday, len(own), sum(wrong for wrong, _ in own), sum(cost for _, cost in own))
        for monday, own in sorted(groups.items())
    ]


def spins_of(tournaments: Iterable[Tournament], all_ins: Sequence[Luck]) -> list[Spins]:
    by_site = defaultdict(list)
    for tournament in tournaments:
        if tournament.is_spin:
            by_site[tournament.site].append(tournament)
    found = []
    for site, games in by_site.items():
        keys = {(site, game.id) for game in games}
        luck = [all_in.chip_luck for all_in in all_ins if (all_in.site, all_in.tournament) in keys]
        found.append(Spins(site, len(games), sum(game.chips_won for game in games), sum(luck)))
    return found
