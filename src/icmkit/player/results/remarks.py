"""What a heading says about its amounts, as in "Buy-in (incl. fee)" or "Prize ($000)"."""

import re
from typing import Literal

from icmkit.readers.headings import heading_words
from icmkit.readers.roles import scale_in

_BOUNTIES = r"bount|knockout|\bp?kos?\b"
_ENTRIES = r"bullet|re-?buy|re-?entr|entries"
# The roles whose money another column may include, and the words for each.
PARTS = {
    "fee": r"\bfee|\brake",
    "bounty": _BOUNTIES,
    "won": _BOUNTIES,
    "entries": _ENTRIES,
    "reentries": _ENTRIES,
}
_WITHOUT = re.compile(
    r"(?:\bno[nt]?|n['’]t)[ -]+(?:in[ck]l\w*|inc\b)|\bex[ck]l"
    r"|\b(?:exc?|no|not|without|w/o|before|less|minus|net of|ohne)\b"
)
_WITH = re.compile(r"\bin[ck]l|\b(?:inc|with)\b")
_ABOUT_EVERY_PART = re.compile(r"\W*(?:not )?(?:in|ex)[ck]l\w*\W*")
_CENTS = re.compile(r"\b(?:cents|pence)\b", re.IGNORECASE)


def power_of_ten(heading: str) -> int:
    return -2 if _CENTS.search(heading) else scale_in(heading)


def inclusion(heading: str, part: str) -> Literal["included", "apart", "unclear"]:
    """Whether the amounts under the heading have that part in them."""
    text = heading.casefold().replace("_", " ")
    clauses = re.split(r"[,;()]|\bbut\b", text)
    about_it = [clause for clause in clauses if re.search(PARTS[part], clause)]
    about_it += filter(_ABOUT_EVERY_PART.fullmatch, clauses)
    if about_it:
        says_without = bool(_WITHOUT.search(about_it[0]))
        says_with = bool(_WITH.search(_WITHOUT.sub("", about_it[0])))
        if says_with == says_without:
            return "unclear"
        return "included" if says_with else "apart"
    if "total" not in text:
        return "apart"
    # A total buy-in has the fee in it, but may be the price of one entry or of them all.
    return "unclear" if part in ("entries", "reentries") else "included"


def has_unknown_remark(heading: str, role: str) -> bool:
    """Whether its brackets hold more than a currency, a scale, or what the amounts include."""
    for remark in re.findall(r"\((.*?)\)", heading):
        text = remark.casefold()
        is_about_parts = _ABOUT_EVERY_PART.fullmatch(text) or re.search(
            "|".join(PARTS.values()), text
        )
        is_known = (
            heading_words(remark) in ("", "in", "total") and not re.search(r"\d", remark),
            power_of_ten(f"({remark})"),
            is_about_parts and role not in PARTS,
            role in ("prize", "won") and text in ("won", "winnings"),
            role == "entries" and text == "#",
        )
        if not any(is_known):
            return True
    return False
