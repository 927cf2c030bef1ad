"""`call`, `bubble` and `odds`."""

from dataclasses import asdict
from functools import partial

from icmkit.commands.model import Command, Option, Request
from icmkit.commands.seating import (
    BLINDS,
    BOUNTIES,
    FIELD,
    FROM_HAND,
    fill_from_hand,
    read_seating,
    seat_of,
)
from icmkit.commands.standings import STANDINGS, seat_amounts
from icmkit.holdem.cards import card_names, parse_cards
from icmkit.holdem.odds import hand_odds
from icmkit.holdem.ranges import Range
from icmkit.play.bubble import bubble_factors_at
from icmkit.play.call import call_or_fold
from icmkit.reports.decisions import bubble_report, call_report, odds_report
from icmkit.reports.export import Rows
from icmkit.reports.files import Answer

SEED = Option("seed", "N", "Where sampling starts, if there is too much to count. Default: 0.")


def _call(request: Request) -> Answer:
    seating = read_seating(request)
    names = seating.standings.names
    hero = seat_of(request.text("hero") or "", names, "hero")
    opponents = [
        part.strip()
        for one in request.texts("against")
        for part in ([one] if one in names else one.split(","))
    ]
    against = [seat_of(one, names, "against") for one in opponents]
    result = call_or_fold(
        seating.table,
        prizes=seating.standings.ladder,
        hero=hero,
        against=against,
        win=request.fraction("win"),
        tie=request.fraction("tie"),
        hand=request.text("hand"),
        range=request.texts("range"),
        invested=seat_amounts(request, "invested", names),
        seed=request.count("seed") or 0,
        progress=request.progress,
    )
    request.warnings.extend(result.warnings)
    answer = dict(vars(result))
    answer["outcomes"] = (asdict(outcome) for outcome in result.outcomes)
    if result.calling_range is not None and result.gain is not None:
        answer["calling_range"] = str(result.calling_range)
        answer["gain"] = {
            hand: None if gain != gain else gain for hand, gain in result.gain.items()
        }
    return Answer(
        lambda: {**answer, **seating.summary()}, lambda: call_report(seating, result, hero, against)
    )


def _bubble(request: Request) -> Answer:
    seating = read_seating(request)
    result = bubble_factors_at(seating.table, seating.standings.ladder)
    return Answer(
        lambda: {**asdict(result), **seating.summary()}, lambda: bubble_report(seating, result)
    )


def _odds(request: Request) -> Answer:
    texts, board, dead = (
        request.texts("ranges"),
        request.text("board") or "",
        request.text("dead") or "",
    )
    odds = hand_odds(
        texts, board=board, dead=dead, seed=request.count("seed") or 0, progress=request.progress
    )
    cards = (card_names(parse_cards(text, field="board")) for text in (board, dead))
    report = odds_report([Range(text) for text in texts], odds, *cards)
    players = {column.key: column.values for column in report.data.columns}
    players["standard_error"] = odds.standard_error
    return Answer(
        lambda: {"exact": odds.exact, "samples": odds.samples, "players": Rows(players)},
        lambda: report,
    )


CALL = Command(
    "Whether calling an all-in makes money.",
    '--stacks 5000,3000,1500,500 --prizes 45,27,18 --hero 1 --against 4 --hand A5s --range "30%"',
    (
        *STANDINGS,
        *FROM_HAND,
        Option("hero", "SEAT", "The player who decides.", required=True),
        Option("against", "SEAT", "The player who is all in. Twice for two.", "many", True),
        Option("win", "N%", "The hero's chance of winning outright."),
        Option("tie", "N%", "The chance of a tie, with --win."),
        Option("hand", "CARDS", "The hero's hand. Leave it out to see the whole calling range."),
        Option("range", "RANGE", "The opponent's cards or range. Twice for two.", "many"),
        Option("invested", "SEAT=CHIPS", "A bet already made, the blind included.", "many"),
        *BLINDS,
        *BOUNTIES,
        *FIELD,
        SEED,
    ),
    _call,
    fill=partial(fill_from_hand, "call"),
)
BUBBLE = Command(
    "Bubble factors and risk premiums, for each player against each.",
    "--stacks 5000,3000,1500,500 --prizes 45,27,18",
    (*STANDINGS, *BOUNTIES, *FIELD),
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
    _odds,
)
