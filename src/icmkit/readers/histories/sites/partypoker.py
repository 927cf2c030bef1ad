"""partypoker, in today's format and in the older one that can leave the blinds unsaid."""

import re
from decimal import Decimal

from icmkit.readers.histories.draft import Draft, Move, cash_game, chips, damaged, other_game
from icmkit.readers.histories.grammar import BUTTON, CARDS, DEALING_STREET, DEALT, Grammar, need
from icmkit.readers.histories.site import Site

_AMOUNT = r"\d+(?:[,. ]\d+)*"


def _heading(draft: Draft, heading: str, file: str) -> None:
    draft.id = need(r"Game (\w+)", heading, "number")[1]
    line = need(r"\n(.+)", heading, "game")[1]
    tournament = re.search(r"(?:Tournament #|Trny: ?)(\d+)", line)
    if not tournament and "Buy-in" in line:
        tournament = re.search(r"\nTable .*\((\d+)\)", heading)
    if not tournament:
        need(r"\nTable ", heading, "table")
        raise cash_game()
    if not re.search(r"^NL Texas Hold'em|Tourney Texas Holdem Game Table \(NL\)", line):
        raise other_game()
    draft.tournament = tournament[1]
    draft.buy_in = "".join(
        "".join(groups) for groups in re.findall(r"Buyin (.*?)\)|em (.*) Buy-in", line)
    )
    if named := re.search(r"\nTable (.+?) +(?:\(\d+\)|#\d+)", heading):
        draft.title = "" if named[1].startswith("(") else named[1]
    if level := re.search(rf"(?:^|Blinds(?:-Antes)?\()({_AMOUNT})/({_AMOUNT})", line):
        draft.blinds = chips(level[1]), chips(level[2])


def _post_the_blinds(draft: Draft) -> None:
    if any(move.verb.endswith("blind") for move in draft.moves):
        return
    button, blinds = draft.button, draft.blinds
    if button is None or blinds is None:
        raise damaged("it shows neither who posts the blinds nor the button and the level")
    seats = [(seat.number, name) for name, seat in draft.seats.items() if seat.stack]
    names = [name for _, name in sorted(seats, key=lambda seat: (seat[0] <= button, seat[0]))]
    if len(names) == 2:
        names.reverse()  # the button posts the small blind
    owed = [*zip(("small blind", "big blind"), blinds, strict=True)][draft.no_small_blind :]
    antes = [move for move in draft.moves if move.verb == "ante"]
    posts = []
    for name, (verb, blind) in zip(names, owed, strict=False):
        left = draft.seats[name].stack - sum(
            posted.added or 0 for posted in antes if posted.name == name
        )
        posts.append(Move(0, name, verb, min(blind, left)))
    draft.moves[len(antes) : len(antes)] = posts


_HANDS = Grammar(
    r"\*{5} Hand History [Ff]or Game \w+",
    _heading,
    rf"Seat (?P<seat>\d{{1,2}}): (?P<name>.+) \( ?(?P<stack>{_AMOUNT}) ?\)",
    table=[
        DEALING_STREET,
        DEALT,
        BUTTON,
        r"(?P<pots>Main Pot: .*)",
        # After a change of level this line is right, and the heading is not.
        rf"Blinds(?:-Antes)?\((?P<level>{_AMOUNT}/{_AMOUNT})(?: -{_AMOUNT})?\)",
        r"(?P<no_small_blind>There is no Small Blind).*",
    ],
    dealing="** Dealing down cards **",
    table_number=re.compile(r"\nTable .*\(\d+\) +Table +#(\d{1,5})\b"),
    before_name="Player ",
    player=[
        r" (?P<verb>folds|checks)",
        r" (?:posts )?(?P<verb>ante|small blind|big blind|calls|bets|raises|(?P<all_in>is all-In))"
        rf" +[\[(](?P<added>{_AMOUNT})[\])]\.?",
        rf" (?P<verb>raises) (?P<added>{_AMOUNT}) to {_AMOUNT}",
        r" (?P<now_all_in>is all-In)\.?",
        rf" wins (?P<won>{_AMOUNT}) chips.*",
        r" finished in (?P<place>\d{1,7})(?: place)?(?: and (?:received )?(?P<prize>.+?))?\.?",
        rf" (?:shows|doesn't show) {CARDS}.*",
        rf" balance {_AMOUNT},(?: bet {_AMOUNT}, collected (?P<won>{_AMOUNT}),)?"
        rf"[^\[]*(?:{CARDS}.*)?",
    ],
    finish=_post_the_blinds,
    noise=Decimal("3e-7"),  # its totals look to pass through single precision
)


PARTYPOKER = Site("partypoker", ("*****",), [_HANDS])
