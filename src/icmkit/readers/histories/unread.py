"""Sites and languages whose histories are known by sight, but not read."""

import re
from collections.abc import Sequence
from typing import NoReturn

from icmkit.readers.histories.draft import UnreadError

# How a line of each site's starts.
_SITES = {
    "Full Tilt": r"Full ?Tilt ?Poker Game #\d",
    "BetOnline or its network": r"(?:BetOnline|Tiger ?Gaming|Sportsbetting)\S* Poker Game #\d",
    "Unibet": r"Unibet Hand #\d|\*\*\* Seated players \*\*\*",
    "SwC Poker": r"SwCPoker Hand #\d",
    "Run It Once": r"Run It Once Poker (?:Hand|Tournament) #\d",
    "Poker Mavens": r"Hand #\d+-\d+ - \d{4}-",
    "Betfair": r"\*{4} Betfair Poker Hand History",
    "Ongame": r"\*{4} History for hand [A-Z]\d",
    "Everleaf": r"Everleaf Gaming Game #\d",
    "Absolute Poker or UltimateBet": r"Stage #\w+: .*(?:Holdem|Omaha)",
    "Cake": r"Hand#\w+ - ",
    "Merge": r'<description type="[^"]*" stakes=',
    "Microgaming": r'<Game hhversion="',
    "Boss Media": r'<HISTORY ID="\d',
    "an Open Hand History file": r'\s*"ohh"\s*:',
}
# A hand's first line with none of these is noticed only near the start of a file.
UNREAD_HINTS = ("Game #",)
_SITE = re.compile(rf"^\W?(?:{'|'.join(f'({sign})' for sign in _SITES.values())})", re.MULTILINE)
# Any other "<Site> Hand #". A long number or a game tells it from a note about a hand.
_HEADER = re.compile(
    r"\W?(\w[\w.&'+-]{0,30}(?: [A-Z\d(][\w.&'()+-]{0,30}| poker){0,3}) (?:Hand|Game) #"
    r"(?:[A-Za-z-]{0,8}\d{5}|[\w-]+\W.*(?:Tournament|Hold.?em|Omaha|Limit))"
)
_READ = re.compile(
    r"PokerStars|^\w{0,4}Stars$|CoinPoker|Ignition|Bovada|Bodog|Winamax|^(?:GG ?)?Poker$|^Game$",
    re.IGNORECASE,
)
_POKER_NOW_JSON = re.compile(r'\W*"generatedAt":.{0,200}"gameId":', re.DOTALL)

# The words for a seat, for folding and for a tournament.
_LANGUAGES = {
    "Portuguese": ("Lugar|Assento", "desiste|desistiu", "Torneio"),
    "Spanish": ("Asiento", "se retira|no va", "Torneo"),
    "Italian": ("Posto", "passa|lascia", "Torneo"),
    "French": ("Siège|Place", "se couche|passe", "Tournoi"),
    "German": ("Platz|Sitz", "passt|steigt aus", "Turnier"),
    "Dutch": ("Plaats|Stoel", "past|foldt", "Toernooi"),
    "Polish": ("Miejsce", "pasuje", "Turniej"),
    "Russian": ("Место", "фолд|сбрасывает|пас", "Турнир"),
}
_SEATS, _FOLDS, _TOURNAMENTS = (
    {name: words[kind].split("|") for name, words in _LANGUAGES.items()} for kind in range(3)
)
_FOLD = re.compile(rf" ({'|'.join(words[1] for words in _LANGUAGES.values())})[ .]*$", re.MULTILINE)
_HISTORY = re.compile(r"PokerStars|Winamax|888poker|(?i:partypoker)|\*\*\*")
_SEAT = re.compile(r"^([^\W\d]+) ?#?\d\d? ?: .+ \(\D{0,4}\d[^()\n]*\)", re.MULTILINE)
_TOURNAMENT = re.compile(
    rf"\b({'|'.join(words[0] for words in _TOURNAMENTS.values())})"
    r"(?: de)?(?: PokerStars)? ?(?:#|№|[nN]\.? ?[°º]|Nr\.?) ?\d{4,20} ?,"
)


class ForeignError(UnreadError):
    """A site or a language that is not read. It is said once for a file."""


def unread_in(text: str) -> ForeignError | None:
    """What these lines are, if they are known to be something that is not read."""
    if found := _SITE.search(text):
        return _other_site(list(_SITES)[(found.lastindex or 0) - 1])
    if _POKER_NOW_JSON.match(text):
        reason = "Poker Now's JSON, which is not read. Download the full log, which is CSV"
        return ForeignError("other_site", reason)
    if language := _language(text):
        reason = (
            f"a history in {language}, which is not read. Set the site's hand histories to "
            "English, then save or request them again"
        )
        return ForeignError("other_language", reason)
    return None


def site_heading(line: str) -> str | None:
    """The site that a hand's first line names, unless it is one that is read."""
    found = _HEADER.match(line)
    return found[1] if found and not _READ.search(found[1]) else None


def refuse(lines: Sequence[str], file: str) -> NoReturn:
    """It stands in for the reader of a hand from a site or a language that is not read."""
    error = unread_in("\n".join(lines))
    if not error and (site := site_heading(lines[0])):
        error = _other_site(site)
    raise error or UnreadError("other_site", "a hand in a format that is not read")


def _other_site(site: str) -> ForeignError:
    reason = f"hands from {site}, which are not read. Convert them to PokerStars text"
    return ForeignError("other_site", reason)


def _language(text: str) -> str | None:
    if not _HISTORY.search(text):
        return None
    if "Seat " not in text and len(seats := _SEAT.findall(text)) > 1:
        return _speaking(_SEATS, seats[0]) or "another language than English"
    if " folds" in text or " said, " in text:  # English chat can have the words below
        return None
    if found := _FOLD.search(text):
        return _speaking(_FOLDS, found[1])
    if "Tournament #" not in text and (found := _TOURNAMENT.search(text)):
        return _speaking(_TOURNAMENTS, found[1])
    return None


def _speaking(words: dict[str, list[str]], word: str) -> str:
    return " or ".join(language for language, own in words.items() if word in own)
