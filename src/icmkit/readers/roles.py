"""What the headings of a table of chip counts or prizes say that its columns hold."""

import re
from collections.abc import Sequence

from icmkit.readers.headings import Headings, heading_words
from icmkit.readers.notation import SCALE, SCALES, Cell, is_amount

SURE, LIKELY, WEAK = 3, 2, 1

_HEADINGS = Headings(
    stacks="stacks?|chips|chip (?:counts?|stack|total)|stack size|total chips|fichas|jetons|fiches"
    "|tapis|фишки|стек",
    prizes="prizes?|pay outs?|prize money|winnings|award|preis(?:geld)?|gewinn|prix|pr[eê]mios?"
    "|приз",
    name="names?|players?|(?:player|full|screen|user|nick) name|nick|spieler|joueur|nom|jugador"
    "|nombre|jogador|nome|speler|naam|имя|игрок",
    first="first(?: name)?|given name|vorname",
    last="last(?: name)?|surname|family name|nachname",
    place="places?|positions?|pos|rank|finish|placing|platz|puesto|from|место",
    to="to",
    times="qty|quantity|(?:(?:no|number) of )?winners|places paid|number of places|number paid",
    other="seats?|seat no|table|country|city|bbs?|(?:big )?blinds|no|nr|id|notes?|comments?|#",
    total="total",
    # These could head either the stacks or the prizes.
    amount="amount",
    count="counts?",
    money="money|pays|percent(?:age)?|%",
)
_WEAK_ROLES = {"amount": ("stacks", "prizes"), "count": ("stacks",), "money": ("prizes",)}
_STEMS = {"stacks": re.compile(r"chip|stack"), "prizes": re.compile(r"prize|pay ?out")}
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


def role_of(heading: Cell) -> tuple[str, int]:
    """What a column with this heading holds, and how surely; ("", 0) if it is not a heading."""
    if not (words := heading_words(heading)):
        return "", 0
    derived = _DERIVED.search(f"{words} {str(heading).casefold()}")
    if role := _HEADINGS.role_of(heading):
        # In "Chips (bb)", the brackets say that it is not the thing itself.
        is_qualified = derived and derived[0] not in words
        return role, WEAK if is_qualified or role in _WEAK_ROLES or words == "#" else SURE
    for role, stem in _STEMS.items():
        if stem.search(words):
            return role, WEAK if derived else LIKELY
    return "", 0


def fit(heading: Cell, role: str) -> int:
    """How well a heading fits a role, from 0 to SURE."""
    found, strength = role_of(heading)
    return strength if role in _WEAK_ROLES.get(found, (found,)) else 0


def header_score(row: Sequence[Cell]) -> int:
    """Above 0 for a row that reads as a header."""
    filled = [cell for cell in row if cell != ""]
    if any(map(is_amount, filled)):
        return 0
    strengths = [role_of(cell)[1] for cell in filled]
    # "Chip counts, day 2" is a title: a lone cell must be a heading and nothing more.
    if len(filled) == 1 and (LIKELY in strengths or re.search(r"\d[^)]*$", str(filled[0]))):
        return 0
    return sum(strengths)


def is_header(row: Sequence[Cell]) -> bool:
    return header_score(row) >= SURE


def is_heading(text: str) -> bool:
    """Whether a line of free text is only a heading, or several with spaces between them."""
    if re.search(r"\d", re.sub(r"\(.*\)", "", text)):
        return False
    words = text.rstrip(":").split()
    return bool(header_score([text]) or (words and all(header_score([word]) for word in words)))


def scale_in(heading: str) -> int:
    """The power of ten in a heading like "Prize ($000)" or "Chips in thousands"."""
    found = _SCALE_IN_HEADING.search(heading[:80])
    if not found or (found["word"] or "").casefold() in ("mil", "b"):
        return 0
    return SCALES.get((found["word"] or "").casefold()) or found[0].count("0")
