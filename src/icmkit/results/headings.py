"""What the heading of a buy-in or a prize says that it already holds."""

import re

_ENTRIES = r"bullet|re-?buy|re-?entr|entries"
_PARTS = {
    "fee": r"\bfee|\brake",
    "bounty": r"bount|knockout|\bp?kos?\b",
    "bounties": r"bount|knockout|\bp?kos?\b",
    "bullets": _ENTRIES,
    "rebuys": _ENTRIES,
}
_WITHOUT = re.compile(
    r"(?:\bno[nt]?|n['’]t)[ -]+(?:in[ck]l\w*|inc\b)|\bex[ck]l"
    r"|\b(?:exc?|no|not|without|w/o|before|less|minus|net of|ohne)\b"
)
_WITH = re.compile(r"\bin[ck]l|\b(?:inc|with)\b")


def holds(heading: str, part: str) -> bool | None:
    """Whether the column holds that part. None if the heading names it, and leaves that open."""
    text = heading.casefold().replace("_", " ")
    clauses = re.split(r"[,;()]|\bbut\b", text)
    # A bare "incl." or "excl." is about every part.
    bare = [one for one in clauses if re.fullmatch(r"\W*(?:not )?(?:in|ex)[ck]l\w*\W*", one)]
    for clause in [one for one in clauses if re.search(_PARTS[part], one)] or bare:
        rest, is_without = _WITHOUT.subn("", clause)
        is_with = bool(_WITH.search(rest))
        return None if is_with == bool(is_without) else is_with
    return "total" in text
