"""GGPoker. Its hands follow PokerStars' format, and its summaries have only the owner's row."""

import re
from dataclasses import replace
from decimal import Decimal

from icmkit.history.draft import Draft
from icmkit.history.site import Site, SummaryFormat
from icmkit.history.sites import pokerstars
from icmkit.history.summary import Summary, currency_in, find, latest, total, whole, winnings
from icmkit.history.titles import has_bounties


def _heading(draft: Draft, heading: str, file: str) -> None:
    pokerstars.read_heading(draft, heading, file)
    draft.title = draft.buy_in  # the name stands where PokerStars has the buy-in


def _summary(text: str) -> Summary:
    text = re.sub(r"\bT\$", "$", text)  # tournament dollars buy entries at their face value
    buy_in = find(r"^Buy-[Ii]n: (.*)", text, "buy-in") or ""
    pool = find(r"^Total Prize Pool: (.*)", text) or ""
    title = find(r"\ATournament #\d+, (.*),", text) or ""
    entrants = find(r"^(\d[\d,]{0,9}) Players", text, "number of players") or ""
    place = find(r"^(\d{1,7})\w\w : |^You finished (?:the tournament )?in (\d{1,7})", text, "place")
    row = find(r"^\d{1,7}\w\w : .*?, (.*)", text) or ""
    goes_on = "chips" in row.casefold() or find(r"^You .*(advanced) to", text)
    # A file that is cut short would otherwise lose its re-entries unseen.
    received = find(r"^You .*received a total of (.*?)\.?$", text, "" if goes_on else "winnings")
    won, in_all = winnings(row or received), winnings(received)
    bounties = max(in_all - won, Decimal(0)) if won is not None and in_all else Decimal(0)
    bought_in, paid_in = _currency(buy_in), _currency(f"{row} {pool}")
    return Summary(
        site="GGPoker",
        tournament=find(r"#(\d+)", text) or "",
        entrants=int(entrants.replace(",", "")),
        buy_in=total(buy_in),
        currency=paid_in or bought_in,
        pays_in_kind=not (paid_in and bought_in) or paid_in == bought_in,
        place=None if goes_on else whole(place),
        prize=None if goes_on else won,
        bounties=bounties,
        extra_cost=total(buy_in) * int(find(r"^You made (\d{1,4}) re-?entr", text) or 0),
        pool=winnings(pool) or None,
        title=title,
        is_provisional=bool(goes_on),
        prize_has_bounties=not bounties and (buy_in.count("+") > 1 or has_bounties(title)),
    )


def _currency(text: str) -> str | None:
    return "CNY" if "¥" in text else currency_in(text)


GGPOKER = Site(
    "GGPoker",
    ("Poker Hand", "Tournament #"),
    [replace(pokerstars.HANDS, start=r"Poker Hand #[A-Z]*\d+: .*\(", heading=_heading)],
    SummaryFormat(r"(?m:^)Tournament #\d+, ", _summary, latest),
    shows_bounties=False,
)
