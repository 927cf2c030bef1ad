"""Sites whose histories are known by sight, but not read."""

import re

_SIGNS = {
    "Ignition or Bovada": r"^\W?(?:Ignition|Bovada|Bodog)\S* Hand #\d",
    "iPoker": r"<session sessioncode=|^GAME #\d+.*Texas Hold'em",
    "Poker Now": r"^\W?entry,at,order",
    "CoinPoker": r"^\W?CoinPoker Hand #\d",
    "Full Tilt": r"^\W?Full Tilt Poker Game #\d",
}


def unread_site(head: str) -> str | None:
    """The site that wrote a file with these first lines."""
    return next(
        (site for site, sign in _SIGNS.items() if re.search(sign, head, re.MULTILINE)), None
    )
