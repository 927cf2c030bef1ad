"""`call`, `bubble` and `odds`."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from icmkit.commands.ahead import BLINDS, HORIZON, LOOK_AHEAD, without_counting_blinds
from icmkit.commands.command import Command, missing
from icmkit.commands.field import CHIPS_IN_PLAY, FIELD, PLAYERS_LEFT
from icmkit.commands.option_types import CARDS, COUNT, NUMBER, SEAT, SEAT_CHIPS, SHARE
from icmkit.commands.options import Option, Options, OptionType
from icmkit.commands.seating import BOUNTIES, FROM_HAND, POSTS, read_table
from icmkit.commands.standings import STANDINGS, read_counts
from icmkit.core.errors import InputError, blaming
from icmkit.core.ladder import as_ladder
from icmkit.core.option_names import option
from icmkit.core.result import distinct
from icmkit.holdem.odds import Odds, hand_odds
from icmkit.render.answer import Answer
from icmkit.solvers.bubble import BubbleFactors, bubble_factors
from icmkit.solvers.call.decision import Call, call_or_fold
from icmkit.solvers.horizon import only_ahead

if TYPE_CHECKING:
    from icmkit.player.reviewing.loading import Spot

SEED = Option(
    "seed", COUNT, "Seed", "Where sampling starts, if there is too much to count. Default: 0."
)
_HERO = Option(
    "hero", SEAT, "Who decides", "The player who decides.", required=True, unless="from_hand"
)
_POT = Option(
    "pot", NUMBER, "Pot", "With a board: the pot from earlier streets. Stacks are those behind."
)


def _call(options: Options) -> Answer[Call]:
    seating = read_table(_for_stacks_behind(options))
    parsed, spot = options.with_seats(seating.seats).keywords(), seating.spot
    if spot:
        parsed = _filled_from_hand(parsed, spot)
    result = call_or_fold(
        seating.table, prizes=as_ladder(seating.prizes), progress=options.context.progress, **parsed
    )
    if spot:
        notices = spot.notices_against(parsed["hero"], parsed["against"])
        result = replace(result, notices=distinct([*notices, *result.notices]))
    return Answer(result)


def _for_stacks_behind(options: Options) -> Options:
    """A `Table` checks its stacks as those before a hand. Beside a pot they are what is left, so
    the options that would fail those checks for that reason alone are taken out.
    """
    pot = options.get(_POT)
    if pot is None or not options.has("stacks"):
        return options
    quietly = replace(options, context=replace(options.context, show_input=None))
    stacks, total = read_counts(quietly).stacks, options.get(CHIPS_IN_PLAY) or 0
    if not stacks.all():
        # The library refuses this too, and says how to describe a player who is all in already.
        return options.changed(blinds=None, ante=None, bb_ante=None)
    if options.get(PLAYERS_LEFT) == len(stacks) and math.isclose(total - pot, stacks.sum()):
        return options.changed(players_left=None, chips_in_play=None)
    return options


def _filled_from_hand(typed: dict[str, Any], spot: "Spot") -> dict[str, Any]:
    """The keywords of `call_or_fold`, with the hand's facts for whatever was not typed."""
    hero, against, board = typed.get("hero", spot.hero), typed["against"], typed.get("board")
    if hero is None:
        raise missing(_HERO)
    if "pot" in typed:
        raise InputError(
            f"a hand gives its own pot. Leave out {option('pot')}, or type the table in.",
            field="pot",
        )
    filled = typed | {"hero": hero}
    if "hand" not in typed and typed["range"]:
        filled["hand"] = spot.cards(hero)
    if faced := spot.all_in(hero, against, board):
        return filled | {
            "against": faced.against,
            "invested": {**faced.invested, **typed.get("invested", {})},
            "board": faced.board,
            "earlier": {**(faced.earlier or {}), **typed.get("earlier", {})} or None,
        }
    never = f"in hand {spot.hand.id}, {spot.table.names[hero]} never faces"
    if board:
        raise InputError(
            f"{never} such an all-in on that street. Leave out {option('board')}, or type the "
            "table in.",
            field="board",
        )
    if not against:
        raise InputError(
            f"{never} an all-in. Add {option('against')}.", field="against", code="missing"
        )
    return filled | {"invested": {**spot.invested(hero, against), **typed.get("invested", {})}}


def _opponents(options: Options, name: str) -> list[int]:
    seats = []
    for index, text in enumerate(options.texts(name)):
        with blaming(index):
            parts = [text] if text in options.seats.names else text.split(",")
            seats += [options.seats.find(part, name) for part in parts]
    return seats


def _unused(options: Options) -> Options:
    quietly = replace(options, context=replace(options.context, show_input=None))
    return without_counting_blinds(options, read_counts(quietly))


def _bubble(options: Options) -> Answer[BubbleFactors]:
    if options.get(HORIZON) is None:
        for post in BLINDS:
            if options.has(post.name) and _unused(options).has(post.name):
                raise only_ahead(post.name)
    seating, progress = read_table(options), options.context.progress
    prizes = as_ladder(seating.prizes)
    return Answer(
        bubble_factors(seating.table, prizes=prizes, progress=progress, **options.keywords())
    )


def _odds(options: Options) -> Answer[Odds]:
    return Answer(hand_odds(progress=options.context.progress, **options.keywords()))


CALL = Command(
    "Whether calling an all-in makes money.",
    '--stacks 5000,3000,1500,500 --prizes 45,27,18 --hero 1 --against 4 --hand A5s --range "30%"',
    (
        *STANDINGS,
        *FROM_HAND,
        _HERO,
        Option(
            "against",
            OptionType("SEAT", _opponents, shape="many"),
            "Who is all in",
            "A player who is all in. Repeat it for more.",
            required=True,
            unless="from_hand",
        ),
        Option("win", SHARE, "Win", "The hero's chance of winning outright."),
        Option("tie", SHARE, "Tie", "The chance of a tie, with --win."),
        Option(
            "hand",
            CARDS,
            "Your hand",
            "The hero's hand. Leave it out to see the whole calling range.",
        ),
        Option(
            "range",
            OptionType("RANGE", Options.texts, shape="many"),
            "Their range",
            "An opponent's cards or range, once for each.",
        ),
        Option(
            "invested",
            SEAT_CHIPS,
            "Bets already made",
            "A bet made on this street, a blind included.",
        ),
        Option("board", CARDS, "Board", "For an all-in after the flop: 3 to 5 cards, like Kd7h2h."),
        _POT,
        Option(
            "earlier",
            SEAT_CHIPS,
            "Earlier bets",
            "Or, for side pots: a seat's bets on earlier streets. Stacks are the starting ones.",
        ),
        *POSTS,
        *LOOK_AHEAD,
        *BOUNTIES,
        *FIELD,
        SEED,
    ),
    _call,
)
BUBBLE = Command(
    "Bubble factors and risk premiums, for each player against each.",
    "--stacks 5000,3000,1500,500 --prizes 45,27,18",
    (*STANDINGS, *LOOK_AHEAD, *POSTS, *BOUNTIES, *FIELD),
    _bubble,
)
ODDS = Command(
    "Hold'em odds for hands or ranges.",
    'AhKh QQ "22+ A2s+" --board Ks7h2d',
    (
        Option(
            "ranges",
            OptionType("RANGE...", Options.texts, shape="words"),
            "Hands or ranges",
            "Give 2 to 9 hands or ranges.",
            required=True,
        ),
        Option("board", CARDS, "Board", "Three to five cards, like Ks7h2d."),
        Option("dead", CARDS, "Dead cards", "Cards that are out of the deck."),
        SEED,
    ),
    _odds,
)
