"""Winamax. It gives an uncalled bet back as a side pot, and rounds away half chips."""

import re
from collections.abc import Sequence

from icmkit.readers.histories.draft import Draft, cash_game, chips, other_game
from icmkit.readers.histories.grammar import (
    ALL_IN,
    AMOUNT,
    BUTTON,
    CARDS,
    DEALT,
    STARRED_STREET,
    Grammar,
    need,
)
from icmkit.readers.histories.site import Site, SummaryFormat
from icmkit.readers.histories.summary import (
    Summary,
    bought,
    currency_in,
    find,
    of_every_entry,
    total,
    whole,
    winnings,
)


def _heading(draft: Draft, heading: str, file: str) -> None:
    found = need(r"HandId: #([\w-]+) - (.+?) \((.+?)\)", heading, "number, game and blinds")
    if not heading.startswith("Winamax Poker - Tournament"):
        raise cash_game()
    if found[2].lower() != "holdem no limit":
        raise other_game()
    level = need(r"([^/]+)/([^/]+)$", found[3], "blinds")
    draft.id, draft.blinds, draft.rounding = found[1], (chips(level[1]), chips(level[2])), 1
    draft.tournament = need(r"\nTable: '.*\((\d+)\)#", heading, "tournament")[1]
    draft.buy_in = "".join(re.findall(r"buyIn: (.*?) level:", heading)[-1:])
    draft.title = find(r'\AWinamax Poker - Tournament "(.*)" buyIn:', heading) or ""


_HANDS = Grammar(
    r"Winamax Poker - (?!Tournament summary)",
    _heading,
    rf"Seat (?P<seat>\d{{1,2}}): (?P<name>.+) \((?P<stack>{AMOUNT})"
    rf"(?:, (?P<bounty>{AMOUNT})\D? bounty)?\)",
    table=[STARRED_STREET, DEALT, rf"Total pot (?P<pot>{AMOUNT}).*", BUTTON],
    dealing="*** PRE-FLOP ***",
    table_number=re.compile(r"\nTable: '.*\(\d+\)#(\d{1,5})'"),
    first_table=0,
    player=[
        r" (?P<verb>folds|checks)",
        rf" (?:posts )?(?P<verb>ante|small blind|big blind|calls|bets) (?P<added>{AMOUNT}){ALL_IN}",
        rf" (?P<verb>raises) {AMOUNT} to (?P<total>{AMOUNT}){ALL_IN}",
        rf" collected (?P<won>{AMOUNT}) from (?:main |side )?pot(?: \d+)?",
        rf" shows {CARDS}.*",
    ],
)


def _summary(text: str) -> Summary:
    buy_in = find(r"^Buy-In : (.*)", text, "buy-in") or ""
    won, _, bounties = (find(r"^You won (.*)", text) or "").partition("Bounty")
    extra = bought(text, r"^{} cost : (.*)", r"^Your {}s : (\d+)", ("Rebuy", "Addon"))
    entrants = int(find(r"^Registered players : (\d{1,9})", text, "number of players") or 0)
    return Summary(
        site="Winamax",
        tournament=find(r"\A.*\((\d+)\)", text) or "",
        entrants=entrants,
        buy_in=total(buy_in),
        written_buy_in=buy_in,
        currency=currency_in(f"{buy_in} {won}"),
        place=whole(find(r"^You finished in (\d{1,7})", text)),
        prize=winnings(won.strip(" +")),
        bounties=total(bounties),
        extra_cost=extra,
        pool=winnings(find(r"^Prizepool : (.*)", text)) or None,
        title=find(r"\A.*?summary : (.*)\(\d+\)", text) or "",
        paid_by_type=entrants // 2 if find(r"^Type : (doubleornothing)", text) else None,
    )


def _last_entry(summaries: Sequence[Summary]) -> Summary:
    """An earlier entry's place can be the better, as the field was smaller then."""
    return of_every_entry(summaries, summaries[-1])


WINAMAX = Site(
    "Winamax",
    ("Winamax",),
    [_HANDS],
    SummaryFormat(r"Winamax Poker - Tournament summary.{0,200}\(\d+\)", _summary, _last_entry),
)
