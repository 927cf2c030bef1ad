"""`call`, `bubble` and `odds`."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TYPE_CHECKING

from icmkit.commands.ahead import (
    BLINDS,
    LOOK_AHEAD,
    read_look_ahead,
)
from icmkit.commands.command import Command, missing
from icmkit.commands.field import FIELD
from icmkit.commands.options import Context, Option, Options
from icmkit.commands.seating import BOUNTIES, FROM_HAND, TableInputs, read_table
from icmkit.commands.standings import STANDINGS, read_counts, seat_amounts, seat_named
from icmkit.core.errors import InputError, blaming
from icmkit.core.ladder import as_ladder
from icmkit.core.option_names import option
from icmkit.core.result import completed
from icmkit.core.seats import Seat
from icmkit.holdem.odds import Odds, hand_odds
from icmkit.render.answer import Answer
from icmkit.solvers.bubble import BubbleFactors, bubble_factors
from icmkit.solvers.call.decision import Call, call_or_fold
from icmkit.solvers.horizon import LookAhead, only_ahead

if TYPE_CHECKING:
    from icmkit.player.reviewing.loading import Spot

SEED = Option("seed", "N", "Where sampling starts, if there is too much to count. Default: 0.")
_HERO = Option("hero", "SEAT", "The player who decides.", required=True, unless="from_hand")


@dataclass(frozen=True)
class _Call:
    table: TableInputs
    hero: int
    against: Sequence[int]
    win: Decimal | None
    tie: Decimal | None
    hand: str | None
    ranges: Sequence[str]
    invested: Mapping[Seat, Decimal | float]
    board: str | None
    pot: Decimal | None
    earlier: Mapping[Seat, Decimal | float] | None
    seed: int
    look_ahead: LookAhead | None


def _parse_call(options: Options) -> _Call:
    table = read_table(_for_stacks_behind(options))
    spot, hero = table.spot, seat_named(options, "hero", table.seats)
    if hero is None and (spot is None or (hero := spot.hero) is None):
        raise missing(_HERO)
    typed = _Call(
        table,
        hero,
        _against(options, table),
        win=options.fraction("win"),
        tie=options.fraction("tie"),
        hand=options.text("hand"),
        ranges=options.texts("range"),
        invested=seat_amounts(options, "invested", table.seats),
        board=options.text("board"),
        pot=options.amount("pot"),
        earlier=seat_amounts(options, "earlier", table.seats) or None,
        seed=options.count("seed") or 0,
        look_ahead=read_look_ahead(options),
    )
    return _with_hand(typed, spot) if spot else typed


def _for_stacks_behind(options: Options) -> Options:
    """A `Table` checks its stacks as those before a hand. Beside a pot they are what is left, so
    the options that would fail those checks for that reason alone are taken out.
    """
    pot = options.amount("pot")
    if pot is None or not options.has("stacks"):
        return options
    quietly = replace(options, context=replace(options.context, show_input=None))
    stacks, total = read_counts(quietly).stacks, options.amount("chips_in_play") or 0
    if not stacks.all():
        # The library refuses this too, and says how to describe a player who is all in already.
        return options.changed(blinds=None, ante=None, bb_ante=None)
    if options.count("players_left") == len(stacks) and math.isclose(total - pot, stacks.sum()):
        return options.changed(players_left=None, chips_in_play=None)
    return options


def _with_hand(typed: _Call, spot: "Spot") -> _Call:
    """What was typed wins over the hand."""
    if typed.pot is not None:
        raise InputError(
            f"a hand gives its own pot. Leave out {option('pot')}, or type the table in.",
            field="pot",
        )
    if typed.hand is None and typed.ranges:
        typed = replace(typed, hand=spot.cards(typed.hero))
    if faced := spot.all_in(typed.hero, typed.against, typed.board):
        earlier = dict([*(faced.earlier or {}).items(), *(typed.earlier or {}).items()])
        return replace(
            typed,
            against=faced.against,
            invested=dict([*faced.invested.items(), *typed.invested.items()]),
            board=faced.board,
            earlier=earlier or None,
        )
    never = f"in hand {spot.hand.id}, {spot.table.names[typed.hero]} never faces"
    if typed.board:
        raise InputError(
            f"{never} such an all-in on that street. Leave out {option('board')}, or type the "
            "table in.",
            field="board",
        )
    if not typed.against:
        raise InputError(f"{never} an all-in. Add {option('against')}.", field="against")
    bets = spot.invested(typed.hero, typed.against)
    return replace(typed, invested=dict([*bets.items(), *typed.invested.items()]))


def _against(options: Options, table: TableInputs) -> Sequence[int]:
    seats = []
    for at, text in enumerate(options.texts("against")):
        with blaming(at):
            parts = [text] if text in table.seats.names else text.split(",")
            seats += [table.seats.find(part, "against") for part in parts]
    return seats


def _call(given: _Call, context: Context) -> Answer[Call]:
    result = call_or_fold(
        given.table.table,
        prizes=as_ladder(given.table.prizes),
        hero=given.hero,
        against=given.against,
        win=given.win,
        tie=given.tie,
        hand=given.hand,
        range=given.ranges,
        invested=given.invested,
        board=given.board,
        pot=given.pot,
        earlier=given.earlier,
        look_ahead=given.look_ahead,
        seed=given.seed,
        progress=context.progress,
    )
    if spot := given.table.spot:
        notices = [*spot.notices_against(given.hero, given.against), *result.notices]
        result = completed(result, result.inputs, notices)
    return Answer(result)


@dataclass(frozen=True)
class _Bubble:
    table: TableInputs
    look_ahead: LookAhead | None


def _parse_bubble(options: Options) -> _Bubble:
    look_ahead = read_look_ahead(options)
    if look_ahead is None and (
        unused := next((one.name for one in BLINDS if options.has(one.name)), None)
    ):
        raise only_ahead(unused)
    return _Bubble(read_table(options), look_ahead)


def _bubble(given: _Bubble, context: Context) -> Answer[BubbleFactors]:
    table, prizes = given.table.table, as_ladder(given.table.prizes)
    return Answer(
        bubble_factors(table, prizes=prizes, look_ahead=given.look_ahead, progress=context.progress)
    )


@dataclass(frozen=True)
class _Odds:
    ranges: Sequence[str]
    board: str
    dead: str
    seed: int


def _parse_odds(options: Options) -> _Odds:
    board, dead = (options.text(name) or "" for name in ("board", "dead"))
    return _Odds(options.texts("ranges"), board, dead, options.count("seed") or 0)


def _odds(given: _Odds, context: Context) -> Answer[Odds]:
    return Answer(
        hand_odds(
            given.ranges,
            board=given.board,
            dead=given.dead,
            seed=given.seed,
            progress=context.progress,
        )
    )


CALL = Command(
    "Whether calling an all-in makes money.",
    '--stacks 5000,3000,1500,500 --prizes 45,27,18 --hero 1 --against 4 --hand A5s --range "30%"',
    (
        *STANDINGS,
        *FROM_HAND,
        _HERO,
        Option(
            "against",
            "SEAT",
            "A player who is all in. Repeat it for more.",
            "many",
            True,
            unless="from_hand",
        ),
        Option("win", "N%", "The hero's chance of winning outright."),
        Option("tie", "N%", "The chance of a tie, with --win."),
        Option("hand", "CARDS", "The hero's hand. Leave it out to see the whole calling range."),
        Option("range", "RANGE", "An opponent's cards or range, once for each.", "many"),
        Option("invested", "SEAT=CHIPS", "A bet made on this street, a blind included.", "many"),
        Option("board", "CARDS", "For an all-in after the flop: 3 to 5 cards, like Kd7h2h."),
        Option("pot", "N", "With a board: the pot from earlier streets. Stacks are those behind."),
        Option(
            "earlier",
            "SEAT=CHIPS",
            "Or, for side pots: a seat's bets on earlier streets. Stacks are the starting ones.",
            "many",
        ),
        *BLINDS,
        *LOOK_AHEAD,
        *BOUNTIES,
        *FIELD,
        SEED,
    ),
    _parse_call,
    _call,
)
BUBBLE = Command(
    "Bubble factors and risk premiums, for each player against each.",
    "--stacks 5000,3000,1500,500 --prizes 45,27,18",
    (*STANDINGS, *LOOK_AHEAD, *BLINDS, *BOUNTIES, *FIELD),
    _parse_bubble,
    _bubble,
)
ODDS = Command(
    "Hold'em odds for hands or ranges.",
    'AhKh QQ "22+ A2s+" --board Ks7h2d',
    (
        Option("ranges", "RANGE...", "Give 2 to 9 hands or ranges.", "words", True),
        Option("board", "CARDS", "Three to five cards, like Ks7h2d."),
        Option("dead", "CARDS", "Cards that are out of the deck."),
        SEED,
    ),
    _parse_odds,
    _odds,
)
