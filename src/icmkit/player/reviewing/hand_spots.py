"""Sort what a hand asked of the hero into spots to solve, and reasons to leave the rest out."""

from typing import NamedTuple, TypeAlias

from icmkit.player.reviewing import spots
from icmkit.player.reviewing.after_flop import FlopCall, flop_call_at
from icmkit.player.reviewing.findings import NotReviewed
from icmkit.player.reviewing.spots import AllIn, Choice, Reason
from icmkit.player.reviewing.turns import Turn, turn_at
from icmkit.readers.histories.hand import STREETS, Hand
from icmkit.solvers.raises.sizes import DEEPEST, SHORTEST

PUSH_FOLD_DEPTH = 15  # in big blinds
DecisionSpot: TypeAlias = Choice | Turn | FlopCall


class SpotFinder:
    """Finds the hero's spots, and keeps a list of the decisions and all-ins that it leaves out."""

    def __init__(self, depth: float | None, raises: bool) -> None:
        self._raises = raises
        self._push_fold_depth = PUSH_FOLD_DEPTH if depth is None else depth
        self._raises_depth = DEEPEST if depth is None else depth
        self.not_reviewed: list[NotReviewed] = []
        self.all_ins_not_valued: list[NotReviewed] = []
        self.more_with_raises = 0

    def spots_in(self, hand: Hand, hero: int) -> list["FoundSpot"]:
        found = []
        for at, choice in spots.decisions(hand, hero, self._push_fold_depth):
            street = hand.actions[at].street
            spot = flop_call_at(hand, at) if street else self._before_the_flop(hand, at, choice)
            if isinstance(spot, Reason):
                self.not_reviewed.append(left_out(hand, STREETS[street], spot))
            else:
                found.append(FoundSpot(hand, spot, STREETS[street]))
        if all_in := spots.all_in(hand, hero):
            street_name = STREETS[max(action.street for action in hand.actions if action.all_in)]
            if isinstance(all_in, Reason):
                self.all_ins_not_valued.append(left_out(hand, street_name, all_in))
            else:
                found.append(FoundSpot(hand, all_in, street_name))
        return found

    def _before_the_flop(
        self, hand: Hand, at: int, choice: Choice | Reason
    ) -> Choice | Turn | Reason:
        """Choose the solver: a `Choice` goes to push/fold, and a `Turn` to the raise solver.

        The shortest stacks always go to push/fold, since it needs no model of play after the flop.
        """
        if isinstance(choice, Choice) and (not self._raises or choice.big_blinds < SHORTEST):
            return choice
        turn = turn_at(hand, at, self._raises_depth)
        if not self._raises:
            self.more_with_raises += isinstance(turn, Turn)
            return choice
        return choice if isinstance(choice, Choice) and isinstance(turn, Reason) else turn


class FoundSpot(NamedTuple):
    """A decision to judge, or an all-in whose luck is to be valued."""

    hand: Hand
    spot: DecisionSpot | AllIn
    street: str


def left_out(hand: Hand, street: str, reason: Reason) -> NotReviewed:
    return NotReviewed(hand.id, reason.words, street, hand.tournament, reason.code)
