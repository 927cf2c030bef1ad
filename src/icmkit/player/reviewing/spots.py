"""Find the hero's decisions in a hand, and any all-in whose luck can be measured."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from icmkit.readers.histories.hand import (
    POSTS,
    Action,
    Hand,
    chips_paid,
    posting_fault,
    preflop_order,
    table_of,
)
from icmkit.solvers.pots import Posted, post
from icmkit.solvers.pushfold.tree import tree_of

Play: TypeAlias = Literal["fold", "push", "call", "raise", "limp", "check"]

# A raise of at least this share of what the player can lose counts as all in.
COMMITTED = 0.9
# A caller who has put in this share of the effective stack will not fold to a later raise.
_CALL_COMMITS = 1 / 3


class Reason(NamedTuple):
    """Why a decision or an all-in is left out."""

    code: str
    words: str


AFTER_FLOP = Reason("after_flop", "after the flop, with no all-in to call")
NO_BLINDS = Reason("no_blinds", "there are no blinds")
NO_CARDS = Reason("cards_unknown", "the hero's cards are not shown")
NO_CHOICE = Reason("no_choice", "there was nothing to decide")
OUT_OF_TURN = Reason("out_of_turn", "the players act out of turn")
NOT_CONVERGED = Reason("not_converged", "the solver did not converge")


def too_deep(most_big_blinds: float) -> Reason:
    return Reason("too_deep", f"over {most_big_blinds:g} big blinds effective")


class Choice(NamedTuple):
    """A push/fold decision.

    Seats are in preflop order, and `facing` has those who are already all in. `all_in` says whether
    going all in here is a "push" or a "call".
    """

    seat: int
    facing: tuple[int, ...]
    cards: str
    played: Play
    all_in: Play
    big_blinds: float


class AllIn(NamedTuple):
    """The cards of those in the pot, by seat, and the board when the betting ended."""

    seat: int
    cards: dict[int, str]
    board: str
    posted: Posted


def decisions(
    hand: Hand, hero: int, most_big_blinds: float
) -> Iterator[tuple[int, Choice | Reason]]:
    """Each of the hero's actions with its index, as a push/fold choice or why it is not one."""
    first = True
    for at, action in enumerate(hand.actions):
        if action.player != hero or action.verb in POSTS:
            continue
        if action.street:
            yield at, AFTER_FLOP
        elif first:
            yield at, _choice(hand, at, most_big_blinds)
        else:
            yield at, Reason("second_decision", "a second decision before the flop")
        first = False


def before_answering(hand: Hand, hero: int, opponents: set[int]) -> list[Action]:
    """The actions up to the hero's answer to the opponents' all-in, or else to their last raise
    before the flop. If the hero never faced either, up to the hero's first turn.
    """
    actions = list(hand.actions)
    turns = [
        at
        for at, action in enumerate(actions)
        if action.player == hero and action.verb not in POSTS
    ]
    faced = [
        (at, action)
        for at, action in enumerate(actions[: max(turns, default=0)])
        if action.player in opponents and action.verb not in POSTS
    ]
    bets = [at for at, action in faced if action.all_in]
    bets = bets or [at for at, action in faced if action.verb == "raise" and not action.street]
    return actions[: next((at for at in turns if at > max(bets, default=-1)), 0)]


def why_not_faced(hand: Hand, hero: int, opponents: set[int]) -> str:
    """Why the hero never faced these opponents all in, or "" if that did happen.

    An opponent who has put in nearly everything counts as all in.
    """
    players, why = hand.players, f"{hand.players[hero].name} had no decision"
    for at, action in enumerate(hand.actions):
        if action.player != hero or action.verb in POSTS:
            continue
        before = list(hand.actions[:at])
        paid = chips_paid(hand, before)
        folded = {earlier.player for earlier in before if earlier.verb == "fold"}
        faults = [
            f"{players[opponent].name} {'had folded' if opponent in folded else 'was not all in'}"
            for opponent in sorted(opponents)
            if opponent in folded
            or paid[opponent] < COMMITTED * min(players[opponent].stack, players[hero].stack)
        ]
        if not faults:
            return ""
        why = f"{' and '.join(faults)} when {players[hero].name} last acted"
    return why


def _choice(hand: Hand, at: int, most_big_blinds: float) -> Choice | Reason:
    own, stacks = hand.actions[at], [player.stack for player in hand.players]
    hero, order = own.player, preflop_order(hand)
    if not hand.big_blind or len(order) < 2:
        return NO_BLINDS
    playing, entered = set(order), list[Action]()
    paid, short = [0.0] * len(stacks), False

    def at_risk(player: int, against: set[int]) -> float:
        return min(stacks[player], max((stacks[rival] for rival in against - {player}), default=0))

    def is_committed(player: int, against: set[int]) -> bool:
        return paid[player] >= COMMITTED * at_risk(player, against)

    for action in hand.actions[:at]:
        paid[action.player] += action.chips
        if action.verb == "fold":
            playing.remove(action.player)
        elif action.verb not in POSTS:
            # The first player in must be all in against everyone. A later caller need only be all
            # in against the hero, since the hero can then make the call cost no more.
            short = short or not is_committed(action.player, {hero} if entered else playing)
            entered.append(action)
    effective = at_risk(hero, playing)
    if effective > most_big_blinds * hand.big_blind:
        return too_deep(most_big_blinds)
    if short:
        return Reason("facing_raise", "facing a limp or a raise that is not all in")
    paid[hero] += own.chips
    faces_a_push = any(action.verb == "raise" for action in entered)
    if own.verb != "fold" and not is_committed(hero, playing):
        if own.verb != "call" or not faces_a_push:
            return Reason("not_all_in", "a limp, a check or a raise that is not all in")
        if paid[hero] < _CALL_COMMITS * effective:
            return Reason("small_call", "a small call, with deeper stacks still to act")
    if not (cards := hand.players[hero].cards):
        return NO_CARDS
    if fault := posting_fault(hand):
        return Reason("unusual_posts", fault)
    return _in_the_game(hand, order, entered, own, cards, effective)


def _in_the_game(
    hand: Hand, order: list[int], entered: list[Action], own: Action, cards: str, effective: float
) -> Choice | Reason:
    """Find the decision in the push/fold tree, or say why the tree does not have it."""
    table = table_of(hand)
    forced = post(table).all_in
    facing = [*forced, *(order.index(action.player) for action in entered)]
    path, tree = (*facing, order.index(own.player)), tree_of(table)
    if not tree.is_in_turn(path):
        return OUT_OF_TURN
    if not tree.has_choice(path):
        return NO_CHOICE
    is_a_call = any(action.verb == "raise" for action in entered) or path[-1] == tree.turns[-1]
    all_in: Play = "call" if is_a_call else "push"
    played: Play = "fold" if own.verb == "fold" else all_in
    return Choice(
        path[-1], tuple(sorted(facing)), cards, played, all_in, effective / hand.big_blind
    )


def all_in(hand: Hand, hero: int) -> AllIn | Reason | None:
    """The hero's showdown if someone was all in before the river, or why its luck is unknown."""
    order = preflop_order(hand)
    folded = {action.player for action in hand.actions if action.verb == "fold"}
    playing = [at for at in order if at not in folded]
    went_in = {
        action.player: action.street
        for action in hand.actions
        if action.all_in and action.player in playing
    }
    if hero not in playing or len(playing) < 2 or not went_in:
        return None
    street = went_in.get(hero, max(went_in.values()))
    if street == 3:
        return None
    if hand.run_twice:
        return Reason("run_twice", "the board was run twice")
    # Later bets depended on the cards that came. On another board the pot would have been
    # different, so we cannot average over boards.
    if any(action.street > street and action.verb != "check" for action in hand.actions):
        return Reason("betting_went_on", "the betting went on after it")
    cards = {order.index(at): shown for at in playing if (shown := hand.players[at].cards)}
    if len(cards) < len(playing):
        return Reason("cards_unknown", "not every hand is shown")
    paid, players = chips_paid(hand, list(hand.actions)), [hand.players[at] for at in order]
    antes = [player.ante for player in players]
    dead = antes if hand.dead_antes else [0.0] * len(order)
    most = [player.stack - gone for player, gone in zip(players, dead, strict=True)]
    live = [most[seat] if at in went_in else paid[at] - dead[seat] for seat, at in enumerate(order)]
    board = hand.board[: 2 * street + 4 if street else 0]
    return AllIn(order.index(hero), cards, board, Posted(antes, live, dead, most))
