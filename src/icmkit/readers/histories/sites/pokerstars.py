"""PokerStars. Other sites follow the format of its hands."""

import re
from decimal import Decimal

from icmkit.readers.histories.draft import Draft, cash_game, chips, other_game
from icmkit.readers.histories.grammar import (
    ALL_IN,
    AMOUNT,
    BUTTON,
    CARDS,
    DEALT,
    POSITIONS,
    STARRED_STREET,
    SUMMARY_SEAT,
    Grammar,
    need,
)
from icmkit.readers.histories.site import Site, SummaryFormat
from icmkit.readers.histories.summary import (
    MONEY,
    Finisher,
    Summary,
    currency_in,
    find,
    latest,
    total,
    whole,
)

_GAME = re.compile(r"(.*)Hold'em No Limit(?=\)?\s*(?:- (?:Match|Level)|\(|$))")
_ROW = re.compile(r"\s*(\d{1,7}): (.+?)(?: \[(\d+)\])? \((?:[^()]|\([^()]*\))*\),\s*(.*)")
_PRIZE = re.compile(rf"{MONEY}(?: [A-Za-z]{{2,9}})?(?: \([\d.,]+%\))?")
_OTHER_RULES = ("6+ ", "Showtime ", "Swap ", "Split ", "Tempest ", "Deep Water ")


def read_heading(draft: Draft, heading: str, file: str) -> None:
    line = heading.partition("\n")[0]
    draft.id = need(r"#(\w+)", line, "number")[1]
    tournament = re.search(r"Tournament #(\w+),\s*", line)
    if not tournament:
        need(r"\(.+\)", line, "stakes")
        raise cash_game()
    game = _GAME.match(line, tournament.end())
    if not game or game[1].endswith(_OTHER_RULES):
        need(r"\(.+\)", line, "blinds")
        raise other_game()
    level = need(rf"\(({AMOUNT})/({AMOUNT})[()]", line[game.end() :], "blinds")
    draft.tournament, draft.buy_in = tournament[1], game[1].strip(" -(")
    draft.blinds = chips(level[1]), chips(level[2])


def _heading_with_bounty(draft: Draft, heading: str, file: str) -> None:
    read_heading(draft, heading, file)
    three_parts = re.match(rf"\D*{AMOUNT}\+\D*({AMOUNT})\+\D*\d", draft.buy_in)
    draft.fixed_bounty = chips(three_parts[1]) if three_parts else 0


HANDS = Grammar(
    r"PokerStars (?:Zoom |Home Game )?(?:Hand|Game) #\d+:(?! [a-z])",
    _heading_with_bounty,
    rf"Seat (?P<seat>\d{{1,2}}): (?P<name>.+) \(\D?(?P<stack>{AMOUNT}) in chips"
    rf"(?:, \D*(?P<bounty>{AMOUNT}) bounty)?\)(?: is sitting out| out of hand.*)?",
    table=[
        STARRED_STREET,
        DEALT,
        rf"Total pot (?P<pot>{AMOUNT}).*",
        BUTTON,
        r"(?P<returned>Uncalled bet) .*",
    ],
    dealing="*** HOLE CARDS ***",
    table_number=re.compile(r"\nTable '\d+ (\d{1,5})'"),
    before_name=SUMMARY_SEAT,
    player=[
        r": (?P<verb>folds|checks)(?: \[[^\]]*\])?",
        rf": (?:posts (?:the |an )?)?(?P<verb>ante|small blind|big blind|calls|bets) "
        rf"(?:of )?(?P<added>{AMOUNT}){ALL_IN}",
        rf": (?P<verb>raises) (?:{AMOUNT} )?to (?P<total>{AMOUNT}){ALL_IN}",
        rf" collected (?P<won>{AMOUNT}) from (?:main |side )?pot(?:-\d+)?",
        rf": shows {CARDS}.*",
        r" finished the tournament in (?P<place>\d{1,7})\w\w place"
        r"(?: and (?:received )?(?P<prize>.+?)\.?|.*)",
        r" (?P<first>wins the tournament)"
        r"(?: and (?:receives )?(?P<prize>.+?)(?: - congratulations!|\.)?|.*)",
        r" wins (?P<prize>an? (?:.* )?(?:ticket|entry)\b.*)",
        r" wins (?P<knockout>\S+ for (?:eliminating|splitting) .* bounty increases by \S+) to .*",
        rf"{POSITIONS} (?:mucked|showed) {CARDS}.*",
    ],
)


def _summary(text: str) -> Summary:
    buy_in = find(r"^(?:Buy-In: (.*)|(Freeroll).*)", text, "buy-in")
    pool = find(r"^Total Prize Pool: (.*)", text) or ""
    ticket = find(r"^Target Tournament #\d+ Buy-In: (.*)", text)
    rows = [found for line in text.split("\n") if (found := _ROW.fullmatch(line))]
    finishers = tuple(
        Finisher(row[2], int(row[1]), _prize(row[4].strip(), ticket))
        for row in rows
        if row[4].strip() != "still playing"
    )
    place = whole(find(r"You finished (?:the tournament )?in (\d{1,7})", text))
    award = find(rf"\bAn? {MONEY}(?: \w+)? award", text)
    # With re-entries the list of places is longer than the number of players.
    entrants = max(int(find(r"^(\d{1,9}) players", text, "number of players") or 0), len(rows))
    paid_in, bought_in = currency_in(pool), currency_in(buy_in or "")
    own_row = next((finisher for finisher in finishers if finisher.place == place), None)
    return Summary(
        site="PokerStars",
        tournament=find(r"#(\d+)", text) or "",
        entrants=entrants,
        buy_in=total(buy_in),
        written_buy_in=buy_in or "",
        currency=paid_in or bought_in or "play money",
        pays_in_kind=not (paid_in and bought_in) or paid_in == bought_in,
        place=place,
        prize=own_row.prize if own_row else total(award),
        bounties=total(find(r"^You collected \d+ bount.* for a total of (.*)", text)),
        extra_cost=total(" + ".join(re.findall(r"(?m)^You made .* for a total of (.*)", text))),
        pool=_prize(pool.strip(), None) if pool else None,
        finishers=finishers,
        pays_tickets=bool(find(r"^(Target Tournament|(?:\w+ )?Satellite$)", text)),
    )


def _prize(text: str, ticket: str | None) -> Decimal | None:
    seat = "(qualified for the target tournament)"
    cash = text.replace(seat, "").strip()
    found = _PRIZE.fullmatch(cash)
    if (cash and not found) or (seat in text and not ticket):
        return None
    return total(found and found[1]) + total(ticket if seat in text else None)


POKERSTARS = Site(
    "PokerStars",
    ("PokerStars",),
    [HANDS],
    SummaryFormat(r"PokerStars Tournament #\d+", _summary, latest),
)
