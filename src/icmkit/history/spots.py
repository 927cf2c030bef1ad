"""What a hand asked of the hero: a push/fold decision, other decisions, and an all-in."""

import math
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeAlias

from icmkit.history.hand import POSTS, Action, Hand, is_table_ante
from icmkit.play.pots import Posted, post
from icmkit.play.table import Table
from icmkit.play.tree import tree_of

Play: TypeAlias = Literal["fold", "push", "call"]

# A raise that keeps back less than a tenth of what can be lost is a push in all but name.
_COMMITTED = 0.9
_CALL_COMMITS = 1 / 3  # with this much in, a caller will not fold to a raise behind


class Choice(NamedTuple):
    """Seats are in preflop order. `all_in` is the word for going all in here."""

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


def preflop_order(hand: Hand) -> list[int]:
    """The players who were dealt in, ending with the big blind."""
    dealt = [at for at, player in enumerate(hand.players) if player.dealt_in]
    posts = {action.verb: action.player for action in hand.actions if action.verb in POSTS}
    last = len(dealt) - 1
    if "big blind" in posts:
        last = dealt.index(posts["big blind"])
    elif "small blind" in posts:  # the ante took all that the big blind had
        last = (dealt.index(posts["small blind"]) + 1) % len(dealt)
    return dealt[last + 1 :] + dealt[: last + 1]


def table_options(hand: Hand) -> dict[str, Any]:
    """The keywords of `Table` that the hand itself gives."""
    order = preflop_order(hand)
    players = [hand.players[at] for at in order]
    antes = [player.ante for player in players if player.ante]
    no_small = not any(action.verb == "small blind" for action in hand.actions)
    no_small = no_small and players[-2].ante < players[-2].stack
    options: dict[str, Any] = {
        "stacks": [player.stack for player in players],
        "names": [player.name for player in players],
        "blinds": [0 if no_small else hand.small_blind, hand.big_blind],
    }
    if antes:
        options["bb_ante" if is_table_ante(antes) else "ante"] = max(antes)
    if any(player.bounty for player in players):
        options["bounties"] = [player.bounty or 0 for player in players]
        options |= {"progressive": True} if hand.progressive else {}
    return options


def posting_fault(hand: Hand) -> str | None:
    """Why `table_options` would not post what the hand did, if it would not."""
    order = preflop_order(hand)
    if len(order) < 2:
        return "only one player is dealt in"
    paid = _paid(hand, [action for action in hand.actions if action.verb in POSTS])
    options = table_options(hand)
    # A table's antes make side pots, which dead ones do not.
    short_of_dead_ante = hand.dead_antes and min(options["stacks"]) < options.get("ante", 0)
    if all(options["stacks"]) and not short_of_dead_ante:
        posted = post(Table(**options))
        ours = map(sum, zip(posted.live, posted.dead, strict=True))
        dead = hand.players[order[-1]].ante if "bb_ante" in options else 0
        if all(map(math.isclose, [*ours, posted.dead[-1]], [*(paid[at] for at in order), dead])):
            return None
    return "the blinds or antes are posted in an unusual way"


def _paid(hand: Hand, actions: list[Action]) -> list[float]:
    paid = [0.0] * len(hand.players)
    for action in actions:
        paid[action.player] += action.chips
    return paid


def decisions(hand: Hand, hero: int, most_big_blinds: float) -> Iterator[tuple[int, Choice | str]]:
    """Each of the hero's decisions, with its street: a choice to solve, or why it is none."""
    first = True
    for at, action in enumerate(hand.actions):
        if action.player != hero or action.verb in POSTS:
            continue
        if action.street:
            yield action.street, "after the flop"
        elif first:
            yield 0, _choice(hand, at, most_big_blinds)
        else:
            yield 0, "a second decision before the flop"
        first = False


def _choice(hand: Hand, at: int, most_big_blinds: float) -> Choice | str:
    own, stacks = hand.actions[at], [player.stack for player in hand.players]
    hero, order = own.player, preflop_order(hand)
    if not hand.big_blind or len(order) < 2:
        return "there are no blinds"
    playing, entered = set(order), list[Action]()
    paid, short = [0.0] * len(stacks), False

    def at_risk(player: int, against: set[int]) -> float:
        return min(stacks[player], max((stacks[one] for one in against - {player}), default=0))

    def is_committed(player: int, against: set[int]) -> bool:
        return paid[player] >= _COMMITTED * at_risk(player, against)

    for action in hand.actions[:at]:
        paid[action.player] += action.chips
        if action.verb == "fold":
            playing.remove(action.player)
        elif action.verb not in POSTS:
            # Behind an all-in, a caller is in for good once the hero can make it cost no more.
            short = short or not is_committed(action.player, {hero} if entered else playing)
            entered.append(action)
    effective = at_risk(hero, playing)
    if effective > most_big_blinds * hand.big_blind:
        return f"over {most_big_blinds:g} big blinds effective"
    if short:
        return "facing a limp or a raise that is not all in"
    paid[hero] += own.chips
    faces_a_push = any(action.verb == "raise" for action in entered)
    if own.verb != "fold" and not is_committed(hero, playing):
        if own.verb != "call" or not faces_a_push:
            return "a limp, a check or a raise that is not all in"
        if paid[hero] < _CALL_COMMITS * effective:
            return "a small call, with deeper stacks still to act"
    if not (cards := hand.players[hero].cards):
        return "the hero's cards are not shown"
    if fault := posting_fault(hand):
        return fault
    return _in_the_game(hand, order, entered, own, cards, effective)


def _in_the_game(
    hand: Hand, order: list[int], entered: list[Action], own: Action, cards: str, effective: float
) -> Choice | str:
    table = Table(**table_options(hand))
    forced = post(table).all_in
    facing = [*forced, *(order.index(action.player) for action in entered)]
    if len(forced) > 1 or len(facing) > 2:
        return "more all-ins than the solver takes"
    path, tree = (*facing, order.index(own.player)), tree_of(table)
    if path not in tree.paths:
        return "the players act out of turn"
    if not tree.has_choice(path):
        return "there was nothing to decide"
    is_a_call = any(action.verb == "raise" for action in entered) or path[-1] == tree.turns[-1]
    all_in: Play = "call" if is_a_call else "push"
    played: Play = "fold" if own.verb == "fold" else all_in
    return Choice(
        path[-1], tuple(sorted(facing)), cards, played, all_in, effective / hand.big_blind
    )


def all_in(hand: Hand, hero: int) -> AllIn | str | None:
    """The hero's showdown if someone was all in before the river, or why its luck is unknown."""
    order = preflop_order(hand)
    folded = {action.player for action in hand.actions if action.verb == "fold"}
    playing = [at for at in order if at not in folded]
    went_in = {
        one.player: one.street for one in hand.actions if one.all_in and one.player in playing
    }
    if hero not in playing or len(playing) < 2 or not went_in:
        return None
    street = went_in.get(hero, max(went_in.values()))
    if street == 3:
        return None
    # Later bets answer the later cards, so the pots are no fair weights for other boards.
    if any(action.street > street and action.verb != "check" for action in hand.actions):
        return "the betting went on after it"
    cards = {order.index(at): shown for at in playing if (shown := hand.players[at].cards)}
    if len(cards) < len(playing):
        return "not every hand is shown"
    paid, players = _paid(hand, list(hand.actions)), [hand.players[at] for at in order]
    antes = [player.ante for player in players]
    dead = antes if hand.dead_antes else [0.0] * len(order)
    most = [player.stack - gone for player, gone in zip(players, dead, strict=True)]
    live = [most[seat] if at in went_in else paid[at] - dead[seat] for seat, at in enumerate(order)]
    board = hand.board[: 2 * street + 4 if street else 0]
    return AllIn(order.index(hero), cards, board, Posted(antes, live, dead, most))
