"""The words that head a column, and the words that mark a total."""

import re
from functools import lru_cache

from icmkit.inputs.notation import SCALE, SCALES, Cell, is_amount
from icmkit.inputs.signs import SIGN_IN_TEXT

SURE, LIKELY, WEAK = 3, 2, 1

_EXACT = {
    "stacks": "stack,stacks,chips,chip count,chip counts,chipcount,chipcounts,chip stack,"
    "stack size,stacksize,chip total,total chips,fichas,jetons,fiches,tapis",
    "prizes": "prize,prizes,payout,payouts,pay out,prize money,prizemoney,winnings,award,preis,"
    "preisgeld,gewinn,prix,premio,premios,prêmio",
    "name": "name,names,player,players,player name,playername,full name,nick,nickname,screen name,"
    "username,spieler,joueur,nom,jugador,nombre,jogador,nome,speler,naam",
    "first": "first name,firstname,first,given name,vorname",
    "last": "last name,lastname,last,surname,family name,nachname",
    "place": "place,places,position,positions,pos,rank,finish,placing,platz,puesto,from",
    "to": "to",
    "times": "qty,quantity,winners,no of winners,number of winners,places paid,"
    "number of places,number paid",
    "other": "seat,seats,seat no,table,country,city,bb,bbs,big blinds,blinds,no,nr,id,notes,note,"
    "comment,comments",
    "total": "total",
}
_ROLES = {word: role for role, words in _EXACT.items() for word in words.split(",")}
_STEMS = {"stacks": re.compile(r"chip|stack"), "prizes": re.compile(r"prize|pay ?out")}
_WEAK = {
    "stacks": ("count", "counts", "amount"),
    "prizes": ("amount", "money", "pays", "percent", "percentage", ""),
}
# A column about stacks or prizes that is not the thing itself.
_DERIVED = re.compile(
    r"%|\b(bbs?|blinds?|share|value|chop|change|diff|avg|average|start\w*|prev\w*|rank|pool|"
    r"percent\w*|total|bounty|leader|bought|won|lost|added|re-?buys?|add-?ons?|"
    r"white|red|green|blue|black|purple|yellow|orange)\b"
)
_SCALE_IN_HEADING = re.compile(
    rf"(?:[(\[]|\bin |\b[x×] ?|[$€£]|, )\W{{0,2}}(?:in |[A-Z]{{3}} |[x×] ?)?"
    rf"(?:(?P<zeros>(?:(?<![$€£])1[,.]?)?000(?:[,.]?000)?)'?s?"
    rf"|(?P<word>{SCALE})s?)\W*$|\s'(?P<short>000)s?$",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def role_of(heading: Cell) -> tuple[str, int]:
    """What a column with this heading holds, and how surely; ("", 0) if it is not a heading."""
    if not isinstance(heading, str) or not 0 < len(heading) < 50 or is_amount(heading):
        return "", 0
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", heading).casefold()
    words = " ".join(re.findall(r"[^\W\d]+", SIGN_IN_TEXT.sub("", re.sub(r"\(.*\)", "", text))))
    derived, numbered = _DERIVED.search(text), re.search(r"\d", re.sub(r"\(.*\)", "", text))
    if words in _ROLES and not numbered:
        qualified = derived and derived[0] not in words
        return _ROLES[words], WEAK if qualified else SURE
    for role, stem in _STEMS.items():
        if stem.search(words):
            return role, WEAK if derived else LIKELY
    if heading in ("#", "%") or words in ("count", "counts", *_WEAK["prizes"][:-1]):
        return ("other" if heading == "#" else "amount"), WEAK
    return "", 0


def fit(heading: Cell, role: str) -> int:
    """How well a heading fits a role, from 0 to SURE."""
    found, strength = role_of(heading)
    if found == "amount" and role in _WEAK:
        return WEAK * (
            "".join(re.findall("[a-z]", str(heading).casefold().split("(")[0])) in _WEAK[role]
        )
    return strength if found == role else 0


def header_score(row: list[Cell]) -> int:
    """Above 0 for a row that reads as a header."""
    if any(cell != "" and is_amount(cell) for cell in row):
        return 0
    strengths = [role_of(cell)[1] for cell in row]
    # "Chip counts, day 2" is a title: a lone cell must be a heading and nothing more.
    lone = sum(cell != "" for cell in row) == 1
    if lone and (LIKELY in strengths or re.search(r"\d[^)]*$", str(row[-1]))):
        return 0
    return sum(strengths)


def scale_in(heading: str) -> int:
    """The power of ten in a heading like "Prize ($000)" or "Chips in thousands"."""
    found = _SCALE_IN_HEADING.search(heading[:80])
    if not found or (found["word"] or "").casefold() in ("mil", "b"):
        return 0
    return SCALES.get((found["word"] or "").casefold()) or found[0].count("0")
