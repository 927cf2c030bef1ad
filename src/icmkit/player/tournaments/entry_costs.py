"""What an entry cost, and how that was split between the prizes, the bounties and the site."""

import re
from decimal import Decimal
from typing import NamedTuple

from icmkit.core.money import rounded, split_buy_in
from icmkit.player.tournaments.finishing import amount_of, currency_of_prizes
from icmkit.player.tournaments.observed import ObservedFacts
from icmkit.readers.histories.summary import Summary, currency_in
from icmkit.readers.histories.titles import has_bounties, is_satellite
from icmkit.readers.signs import signs_in

# Where only the whole buy-in is shown, the site's fee is taken as this share of it. In a knockout,
# half of the rest is taken to go on the player's head.
_USUAL_FEE = Decimal("0.08")
# An amount in a title, such as $5.40 or $100K. With the last group, it is a guarantee.
_IN_TITLE = re.compile(
    r"([A-Z]{0,2}[$€£¥₹₮]\d[\d,]*(?:\.\d+)?[KM]?\b)(\s*(?:GTD|guarantee|garanti|freeroll))?",
    re.IGNORECASE,
)
_ONE_AMOUNT = re.compile(r"(?:[A-Z]{0,2}[^\w\s])?\s*\d[\d.,\s]*(?:[^\w\s]|[A-Z]{3})?(?: [A-Z]{3})?")


class EntryCost(NamedTuple):
    """`to_prizes` and `to_bounties` are parts of `total`."""

    total: Decimal
    to_prizes: Decimal
    to_bounties: Decimal
    currency: str | None


def entry_cost(facts: ObservedFacts, summary: Summary | None, title: str) -> EntryCost | None:
    """From the summary or the hands, whichever shows more parts. None if it was free or unknown."""
    if summary and not summary.pays_in_kind:  # The entry was bought with points.
        return None
    texts = [summary.written_buy_in, facts.buy_in] if summary else [facts.buy_in]
    text = max(texts, key=lambda text: len(_parts_of(text)))
    parts = _parts_of(text)
    if not parts and summary and summary.buy_in:
        parts = [summary.buy_in]
    if is_satellite(title):  # The rest of its title is that of the tournament it leads to.
        title = re.split(r"(?i)\b(?:to|for)\b", title)[0]
    if not parts:
        text = next((amount for amount, is_pool in _IN_TITLE.findall(title) if not is_pool), "")
        parts = _parts_of(text)
    if not parts or not parts[0]:
        return None
    currency = summary.currency if summary else None
    currency = currency or currency_in(text) or currency_of_prizes(signs_in(text), "")
    total = sum(parts, Decimal(0))
    if len(parts) >= 3:  # The prizes' part is first. Sites differ on the order of the other two.
        return EntryCost(total, parts[0], max(parts[1:]), currency)
    without_fee = parts[0] if len(parts) == 2 else rounded(total * (1 - _USUAL_FEE), 2)
    bounty = Decimal(0)
    if facts.bounties and facts.least_bounty < without_fee:
        bounty = Decimal(str(facts.least_bounty))
    elif facts.bounties or has_bounties(title):
        bounty = rounded(without_fee / 2, 2)
    return EntryCost(total, without_fee - bounty, bounty, currency)


def guarantee_in(title: str) -> tuple[Decimal, str | None] | None:
    """The pool that a title such as "$5,000 GTD" promises, with its currency."""
    for text, is_pool in _IN_TITLE.findall(title):
        if is_pool and (amount := amount_of(text)):
            return amount, currency_of_prizes(signs_in(text), "")
    return None


def _parts_of(buy_in: str) -> list[Decimal]:
    """The amounts in a buy-in like "$10+$1 USD", or none if it holds anything else."""
    pieces = split_buy_in(re.sub(r"[-/]", "+", buy_in))
    if not all(_ONE_AMOUNT.fullmatch(piece) for piece in pieces):
        return []
    amounts = [amount_of(re.sub(r"^₮", "", piece)) for piece in pieces]
    return [] if None in amounts else [amount or Decimal(0) for amount in amounts]
