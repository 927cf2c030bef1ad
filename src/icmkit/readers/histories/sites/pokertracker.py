"""The summaries that PokerTracker 4 exports, for any site. They do not say whose they are."""

import re

from icmkit.core.errors import InputError, quoted
from icmkit.readers.histories.site import Site, SummaryFormat
from icmkit.readers.histories.summary import (
    Finisher,
    Summary,
    currency_in,
    find,
    latest,
    total,
    winnings,
)

_ROW = re.compile(
    r"Place: (\d{1,7}), Player: (.+), Won: (.+?)((?:, (?:Rebuys|Addons|KOs): \d{1,4})*),?"
)


def _summary(text: str) -> Summary:
    buy_in = find(r"^Buy-?[Ii]n: (.*)", text, "buy-in") or ""
    on_top = " + ".join(re.findall(r"(?m)^(?:Fee|Bounty): (.*)", text))
    pool = find(r"^Prize Pool: (.*)", text) or ""
    rows = [_finisher(line, text) for line in text.split("\n") if line.startswith("Place:")]
    bought_in, paid_in = currency_in(buy_in), currency_in(pool)
    return Summary(
        site="PokerTracker 4",
        tournament=find(r"^Tournament #: (\S+)", text, "tournament") or "",
        entrants=max(int(find(r"^Players: (\d{1,9})", text, "number of players") or 0), len(rows)),
        buy_in=total(buy_in) + total(on_top),
        currency=find(r"^Currency: ([A-Z]{3})$", text) or paid_in or bought_in,
        pays_in_kind=not (paid_in and bought_in) or paid_in == bought_in,
        place=None,
        prize=None,
        pool=winnings(pool) or None,
        finishers=tuple(sorted(filter(lambda row: row.place, rows), key=lambda row: row.place)),
    )


def _finisher(line: str, text: str) -> Finisher:
    row = _ROW.fullmatch(line)
    if not row:
        raise InputError(f"the summary has {quoted(line)} for a place")
    counts = {kind: int(count) for kind, count in re.findall(r"(\w+): (\d+)", row[4])}
    extra_cost = total(None)
    for kind in ("Rebuy", "Addon"):
        if count := counts.get(f"{kind}s"):
            extra_cost += count * total(find(rf"^{kind}: (.*)", text, f"price for {kind}s"))
    return Finisher(row[2], int(row[1]), winnings(row[3]), extra_cost, counts.get("KOs", 0))


POKERTRACKER = Site(
    "PokerTracker 4",
    ("PokerTracker",),
    summaries=SummaryFormat(r"PokerTracker \d Tournament Summary", _summary, latest),
)
