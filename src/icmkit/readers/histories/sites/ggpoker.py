"""GGPoker. Its hands follow PokerStars' format, and its summaries have only the owner's row."""

import re
from dataclasses import replace
from decimal import Decimal

from icmkit.core.errors import InputError
from icmkit.readers.histories.draft import Draft
from icmkit.readers.histories.site import Site, SummaryFormat
from icmkit.readers.histories.sites import pokerstars
from icmkit.readers.histories.summary import (
    Summary,
    currency_in,
    find,
    latest,
    total,
    whole,
    winnings,
)
from icmkit.readers.histories.titles import has_bounties

_CHIPS = re.compile(r"\d[\d,]* chips", re.IGNORECASE)


def _heading(draft: Draft, heading: str, file: str) -> None:
    pokerstars.read_heading(draft, heading, file)
    draft.title = draft.buy_in  # the name stands where PokerStars has the buy-in


_HANDS = replace(
    pokerstars.HANDS,
    start=r"Poker Hand #[A-Z]*\d+: .*\(",
    heading=_heading,
    # Only a hand marked TM counts its tables. An 18-player Battle Royale can be at table 31.
    table_number=re.compile(r"\APoker Hand #TM.*\nTable '(\d{1,4})'"),
)


def _summary(text: str) -> Summary:
    text = re.sub(r"\bT\$", "$", text)  # tournament dollars buy entries at their face value
    buy_in = find(r"^Buy-[Ii]n: (.*)", text, "buy-in") or ""
    pool = find(r"^Total Prize Pool: (.*)", text) or ""
    title = find(r"\ATournament #\d+, (.*),", text) or ""
    entrants = find(r"^(\d[\d,]{0,9}) Players", text, "number of players") or ""
    place = find(r"^(\d{1,7})\w\w : |^You finished (?:the tournament )?in (\d{1,7})", text, "place")
    row = _in_money(find(r"^\d{1,7}\w\w : .*?, (.*)", text) or "")
    advanced = bool(_CHIPS.search(row) or find(r"^You .*(advanced) to", text))
    # A file that is cut short would otherwise lose its re-entries unseen.
    received = find(r"^You .*received a total of (.*?)\.?$", text, "" if advanced else "winnings")
    won, in_all = winnings(row or _in_money(received)), winnings(_in_money(received))
    bounties = max(in_all - won, Decimal(0)) if won is not None and in_all else Decimal(0)
    if advanced:  # no place has been paid yet, so any money is from bounties
        won, bounties = (
            Decimal(0),
            max(total(_CHIPS.sub("", part or "")) for part in (row, received)),
        )
    reentries = find(r"^You .*?(?:(\d{1,4}) re-?entr|re-?entered (\d{1,4}))", text)
    if reentries is None and re.search(r"(?mi)^You .*re-?ent", text):
        raise InputError("the summary does not say how many re-entries were made")
    bought_in, paid_in = _currency(buy_in), _currency(f"{row} {pool}")
    return Summary(
        site="GGPoker",
        tournament=find(r"#(\d+)", text) or "",
        entrants=int(entrants.replace(",", "")),
        buy_in=total(buy_in),
        written_buy_in=buy_in,
        currency=paid_in or bought_in,
        pays_in_kind=not (paid_in and bought_in) or paid_in == bought_in,
        place=None if advanced else whole(place),
        prize=won,
        bounties=bounties,
        extra_cost=total(buy_in) * int(reentries or 0),
        pool=winnings(pool) or None,
        title=title,
        is_provisional=advanced,
        advanced=advanced,
        prize_has_bounties=not bounties and (buy_in.count("+") > 1 or has_bounties(title)),
    )


def _in_money(prize: str | None) -> str:
    """A ticket is written "$25 Entry", with any cash after it. A bust on Day 1 gets "0 chips"."""
    prize = re.sub(r"(?i)(?<![\d,.])0 chips", " + 0 + ", prize or "")
    parts = re.split(r"\+|(?<=\d) Entry(?![a-z])", prize)
    return " + ".join(filter(None, map(str.strip, parts)))


def _currency(text: str) -> str | None:
    return "CNY" if "¥" in text else currency_in(text)


GGPOKER = Site(
    "GGPoker",
    ("Poker Hand", "Tournament #"),
    [_HANDS],
    SummaryFormat(r"(?m:^)Tournament #\d+, ", _summary, latest),
    shows_bounties=False,
)
