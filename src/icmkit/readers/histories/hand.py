"""The one record of a hand, whichever site it came from, and the table that it was dealt at."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from icmkit.core.errors import InputError
from icmkit.core.notices import Notice
from icmkit.solvers.field import as_field
from icmkit.solvers.pots import post
from icmkit.solvers.seating import real_bounties_notice
from icmkit.solvers.table import Table

Verb: TypeAlias = Literal[
    "ante", "small blind", "big blind", "extra blind", "fold", "check", "call", "bet", "raise"
]
BLINDS = ("small blind", "big blind")
POSTS = ("ante", *BLINDS, "extra blind")  # the last is a straddle, or a blind that was missed
STREETS = ("preflop", "flop", "turn", "river")


def is_table_ante(antes: Iterable[object]) -> bool:
    """Whether one player pays the ante for everyone. That is dead money."""
    return sum(map(bool, antes)) == 1


class Action(NamedTuple):
    """`player` indexes the hand's players, and `street` is 0 preflop. `chips` is what it adds."""

    street: int
    player: int
    verb: Verb
    chips: float
    all_in: bool


@dataclass(frozen=True, slots=True)
class Player:
    """`stack` is before posting, and `net` the chips won or lost. None is what is not shown."""

    seat: int
    name: str
    stack: float
    ante: float
    net: float
    cards: str | None
    bounty: float | None
    dealt_in: bool
    place: int | None  # where the hand says that this player finished
    prize: str | None = None  # and what it says they won, as written


@dataclass(frozen=True, slots=True)
class Hand:
    """A no-limit hold'em tournament hand whose chips add up. Players are in the order of seats."""

    id: str
    site: str
    tournament: str | None
    small_blind: float
    big_blind: float
    pot: float  # without an uncalled bet
    hero: str | None
    board: str
    players: tuple[Player, ...] = field(repr=False)
    actions: tuple[Action, ...] = field(repr=False)
    dead_antes: bool = field(repr=False)  # they go whole to the main pot, whoever is short
    progressive: bool = field(repr=False)  # the bounties
    buy_in: str = field(repr=False)  # as written
    table_size: int | None = field(repr=False)
    waiting: int = field(repr=False)  # seats that show no stack yet
    file: str = field(repr=False)
    line: int = field(repr=False)
    bounty_share: float | None = field(default=None, repr=False)  # paid at once, if a bust shows it
    title: str = field(default="", repr=False)  # the tournament's name or kind, as written
    run_twice: bool = field(default=False, repr=False)  # `board` is the first, and won only half
    notices: tuple[Notice, ...] = field(default=(), repr=False)  # what reading it assumed
    online: bool = field(default=True, repr=False)  # an online site wrote it
    # Two copies of a hand are equal even if they print its time and table differently.
    time: datetime | None = field(default=None, repr=False, compare=False)  # with no time zone
    table_number: int | None = field(default=None, repr=False, compare=False)  # counted from 1

    @property
    def chips(self) -> float:
        return sum(player.stack for player in self.players)

    def index_of(self, name: str | None) -> int | None:
        return next((at for at, player in enumerate(self.players) if player.name == name), None)

    def to_table(self, **changes: Any) -> Table:
        """The same as `Table.from_hand(self, **changes)`."""
        if "stacks" in changes:
            raise InputError("there are both stacks and a hand. Give one of them.", field="stacks")
        if fault := posting_fault(self):
            raise InputError(f"in hand {self.id}, {fault}. Type the table in.", field="from_hand")
        return table_of(self, **changes)


# Tells one tournament from another.
Key: TypeAlias = tuple[str, str | None, str]


def key_of(hand: Hand) -> Key:
    """Anonymised files share one id, so the buy-in is part of what tells tournaments apart."""
    return hand.site, hand.tournament, hand.buy_in if hand.tournament else hand.file


def table_of(hand: Hand, *, notices: Iterable[Notice] = (), **changes: Any) -> Table:
    """Keywords of `Table` win over the hand's. Those who sit out the hand are part of the field."""
    options, notices = _table_options(hand), [*hand.notices, *notices]
    if changes.get("mystery") is not None:
        changes = {"bounties": 0, "progressive": None} | changes
    if "bounties" in options and "bounties" not in changes:
        notices = [*notices, real_bounties_notice(hand.tournament)]
    resting = [one for one in hand.players if one.stack and not one.dealt_in]
    if resting and changes.get("players_left") is None:
        elsewhere = as_field(np.array(options["stacks"]), changes.get("field"), None, None)
        changes["field"] = np.concatenate([[one.stack for one in resting], elsewhere])
        heads = options.get("bounties")
        if heads and changes.get("bounties", heads) == heads and not len(elsewhere):
            options["bounty_pool"] = sum(one.bounty or 0 for one in hand.players if one.stack)
    return Table(**(options | changes), notices=notices)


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


def _table_options(hand: Hand) -> dict[str, Any]:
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
        "online": hand.online,
    }
    if antes:
        options["bb_ante" if is_table_ante(antes) else "ante"] = max(antes)
    if any(player.bounty for player in players):
        options["bounties"] = [player.bounty or 0 for player in players]
        options |= {"progressive": hand.bounty_share or True} if hand.progressive else {}
    return options


def posting_fault(hand: Hand) -> str | None:
    """Why the hand's table would not post what the hand did, if it would not."""
    order = preflop_order(hand)
    if len(order) < 2:
        return "only one player is dealt in"
    paid = chips_paid(hand, [action for action in hand.actions if action.verb in POSTS])
    options = _table_options(hand)
    # A table's antes make side pots, which dead ones do not.
    short_of_dead_ante = hand.dead_antes and min(options["stacks"]) < options.get("ante", 0)
    if all(options["stacks"]) and not short_of_dead_ante:
        posted = post(Table(**options))
        ours = map(sum, zip(posted.live, posted.dead, strict=True))
        dead = hand.players[order[-1]].ante if "bb_ante" in options else 0
        if all(map(math.isclose, [*ours, posted.dead[-1]], [*(paid[at] for at in order), dead])):
            return None
    return "the blinds or antes are posted in an unusual way"


def chips_paid(hand: Hand, actions: list[Action]) -> list[float]:
    paid = [0.0] * len(hand.players)
    for action in actions:
        paid[action.player] += action.chips
    return paid
