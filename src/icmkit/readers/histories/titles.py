"""What a tournament's title says of its kind, on any site."""

import re

_SPIN = re.compile(
    r"\b(?:spin ?(?:&|and|'?n'?) ?go(?P<gold>ld)?|spins|expresso|twister|jackpot (?:sit|sng|poker)"
    r"|sit & go (?:hero|jackpot)|(?-i:BLAST))\b",
    re.IGNORECASE,
)
_DOUBLE = re.compile(
    r"\b(?:double[ -]or[ -]nothing|double[ -]up|quitte ou double)\b", re.IGNORECASE
)
# A title alone can mislead, since sites name scheduled tournaments after their other games.
_SCHEDULED = re.compile(r"freeroll|gtd|guarantee|garanti|\bmtt\b|series", re.IGNORECASE)
_SATELLITE = re.compile(r"satell?it|qualif|feeder|ticket|\b(?:sat|seats?|steps?)\b", re.IGNORECASE)
_BOUNTY = re.compile(r"bount|knockout|mystery|\bP?KO\b", re.IGNORECASE)


def is_spin(title: str, seats: int) -> bool:
    """Whether it is a Spin: one small table, whose prize pool is drawn by lot."""
    found = _SPIN.search(title)
    if not found or _SCHEDULED.search(title):
        return False
    return seats <= (6 if found["gold"] else 4)


def is_double_or_nothing(title: str) -> bool:
    return bool(_DOUBLE.search(title)) and not _SCHEDULED.search(title)


def is_satellite(title: str) -> bool:
    return bool(_SATELLITE.search(title))


def is_mystery(title: str) -> bool:
    return "mystery" in title.casefold()


def has_bounties(title: str) -> bool:
    return bool(_BOUNTY.search(title))
