"""Which column of a results sheet is which, by its heading."""

import re
from collections.abc import Sequence

from icmkit.errors import InputError, quoted
from icmkit.inputs.headings import Headings, heading_words
from icmkit.inputs.notation import Cell, is_amount
from icmkit.inputs.signs import signs_in
from icmkit.results.questions import SKIP, Questions
from icmkit.spelling import option
from icmkit.words import listed

# PokerTracker starts a heading with "My C" for an amount in the user's own currency.
_HEADINGS = Headings(
    place="place|position|pos|finish(?:ed|(?:ing)? (?:position|place))?|rank|platz",
    entrants="entrants|(?:num )?entries|(?:# )?players|field(?: size)?|runners|size|teilnehmer",
    buy_in="(?:my c )?(?:total )?buy ins?|cost|stake",
    prize="(?:my c )?(?:total )?(?:prizes?(?: money)?|winnings|won)|payout|cashed|gewinn",
    net="(?:my c )?net(?: won| profit)?|profit(?: loss)?|p l",
    fee="(?:entry )?fees?|rake",
    won="bounties(?: won)?|bounty (?:won|winnings)",
    bounty="bounty",
    entries="(?:num )?bullets",
    reentries="num re (?:buys|entries)|re entries re buys",
    paid="paid|places paid|paid places",
    currency="currency",
    tournament="(?:game|tournament|tourney) (?:id|#|no|number)",
    player="player",
    flags="flags",
)
NEEDED = ("place", "entrants", "buy-in", "prize")
NO_HEADER = (
    f"no row names the columns {listed(NEEDED)}. Add that header, or say what a heading means, as "
    f"in {option('settle', 'Einsatz=buy-in')}."
)
# Any number of columns may hold a fee (paid for each entry), a cost (paid once) or money won.
ADDED = ("fee", "cost", "won")
_ROLES = (*NEEDED, "net", *ADDED, "entries", "reentries", "paid", "currency", SKIP)
_WHEN = {
    "won": "if it is money won on top of the prize",
    "fee": "if it is paid on top of each buy-in",
    "cost": "if it is further money paid",
    "reentries": "if it counts further entries, each at the whole cost",
    "entries": "if it counts all your entries, each at the whole cost",
    SKIP: "if it adds nothing to the other columns",
}
_FURTHER_ENTRIES = re.compile(r"re ?buy|add ?on|re ?entr|bullet")
_MONEY_WORD = re.compile(r"cost|fee|rake|spent|paid|won|bount|buy ?in|expense|tip|tax|charge|price")
_NO_MONEY = re.compile(
    r"\b(?:id|no|number|date|day|week|month|year|time|tournament|event|duration|hours|minutes|hands"
    r"|table|seats|level|stack|chips|roi|itm)\b|[#%]"
)
# These may hold money, but none that the player paid or won there.
_OTHER_MONEY = re.compile(
    r"\b(?:pool|guarantee|gtd|bankroll|balance|cumulative|name|title)\b|^(?:tournament|event|game)$"
)
_MOST_REENTRIES = 10  # more would be the whole field's
_ENTRIES = r"bullet|re-?buy|re-?entr|entries"
_BOUNTIES = r"bount|knockout|\bp?kos?\b"
_PARTS = {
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


def roles_in(heads: Sequence[Cell], questions: Questions) -> list[str]:
    """Each heading's role, or "". The user's word comes first."""
    words = list(map(heading_words, heads))
    is_sharkscope = {"stake", "rake", "result", "position"} <= set(words)
    roles = []
    for head, word in zip(heads, words, strict=True):
        role = _HEADINGS.role_of(head).replace("_", "-")
        if role == "bounty" and re.search(r"\bwon\b|winnings", str(head).casefold()):
            role = "won"
        if is_sharkscope and word == "result":
            role = "net" if holds(str(head), "fee") else "net before fee"
        elif is_sharkscope and re.fullmatch("total re ?entries", word):
            role = SKIP  # those of the whole field
        roles.append(questions.stated(str(head), _ROLES) or role)
    return roles


def names_the_columns(heads: Sequence[Cell], questions: Questions) -> bool:
    roles = set(roles_in(heads, questions))
    return set(NEEDED[:3]) <= roles and bool(roles & {"prize", "net", "net before fee"})


def settled_roles(
    heads: Sequence[Cell], rows: Sequence[Sequence[Cell]], questions: Questions
) -> list[str]:
    """The roles to read the rows by. A column that could be money, and is unclear, is asked about.

    The rows are as wide as the header.
    """
    roles = roles_in(heads, questions)
    for at, role in enumerate(roles):
        if role not in ("", SKIP, "cost", "won") and (first := roles.index(role)) < at:
            if role == "fee" and questions.stated(str(heads[at]), _ROLES):
                continue
            raise InputError(
                f"the {role} could be in {quoted(heads[first])} and {quoted(heads[at])}. Say what "
                f"one of them is, as in {option('settle', f'HEADING={SKIP}')}.",
                field="results",
            )
    settled = list(roles)
    for at, head in enumerate(heads):
        key = str(head) or f"column {at + 1}"
        if stated := questions.stated(key, _ROLES):
            settled[at] = stated
        elif not any(is_filled(row[at]) for row in rows):
            settled[at] = roles[at] if roles[at] not in _PARTS else ""
        elif len(choices := _possible_roles(at, heads, roles, rows)) == 1:
            settled[at] = choices[0]
        else:
            settled[at] = ask_about_column(key, choices, questions, "prize" not in roles)
    return settled


def ask_about_column(
    heading: str, choices: Sequence[str], questions: Questions, prize_is_net: bool
) -> str:
    """The user's role for it, or "". A prize that is worked out from the net is open with it."""
    doubt = f"The column {quoted(heading)} could change the return."
    when = {role: _WHEN[role] for role in choices}
    return questions.choose(heading, "column_unclear", doubt, when, finishes=prize_is_net) or ""


def is_filled(cell: Cell) -> bool:
    """Whether it holds more than a blank, a dash, a zero or a no."""
    return not re.fullmatch(r"[\W0]*|no?|none|n/a|false", str(cell), re.IGNORECASE)


def _possible_roles(
    at: int, heads: Sequence[Cell], roles: list[str], rows: Sequence[Sequence[Cell]]
) -> list[str]:
    role, words = roles[at], heading_words(heads[at])
    if not role and _FURTHER_ENTRIES.search(words):
        if not _counts_reentries(at, heads[at], rows, roles.index("buy-in")):
            return ["reentries", "cost", SKIP]
        role = "reentries"
    if not role:
        cells = [str(row[at]) for row in rows]
        return ["cost", "won", SKIP] if _may_be_money(heads[at], cells) else [""]
    if role == "bounty" and "won" not in roles:
        return ["won", "fee", SKIP]
    whole = "prize" if role == "won" else "buy-in"
    if role not in _PARTS or whole not in roles:
        return [role]
    is_held = holds(str(heads[roles.index(whole)]), role)
    role = "fee" if role == "bounty" else role
    if is_held is None:
        return [role, SKIP]
    return [SKIP if is_held else role]


def _may_be_money(head: Cell, cells: list[str]) -> bool:
    words = heading_words(head)
    row_numbers = ([str(first + step) for step in range(len(cells))] for first in (0, 1))
    if words in ("", "unnamed 0") and cells in row_numbers:  # as pandas writes them
        return False
    amounts = [cell for cell in cells if is_amount(re.sub(r"^\W?[-−(]|\)$|\s*\+.+", "", cell))]
    if not amounts or _MONEY_WORD.search(words):
        return bool(amounts)
    has_signs = any(map(signs_in, [str(head), *amounts]))
    return not _OTHER_MONEY.search(words) and (has_signs or not _NO_MONEY.search(words))


def _counts_reentries(at: int, head: Cell, rows: Sequence[Sequence[Cell]], buy_in: int) -> bool:
    """A re-entry costs a buy-in, so a small whole number that is less than that is a count."""
    if not re.fullmatch(r"re.?entr(?:y|ies)", str(head), re.IGNORECASE):
        return False
    filled = [row for row in rows if is_filled(row[at])]
    counts = [re.fullmatch(r"(\d\d?)(?:\.0)?", str(row[at])) for row in filled]
    prices = [re.search(r"\d{1,9}", str(row[buy_in])) for row in filled]
    return all(count and int(count[1]) <= _MOST_REENTRIES for count in counts) and any(
        count and price and int(count[1]) < int(price[0])
        for count, price in zip(counts, prices, strict=True)
    )


def holds(heading: str, part: str) -> bool | None:
    """Whether the column holds that part. None if the heading leaves that open."""
    text = heading.casefold().replace("_", " ")
    clauses = re.split(r"[,;()]|\bbut\b", text)
    # A bare "incl." or "excl." is about every part.
    bare = [words for words in clauses if re.fullmatch(r"\W*(?:not )?(?:in|ex)[ck]l\w*\W*", words)]
    for clause in [words for words in clauses if re.search(_PARTS[part], words)] or bare:
        rest, is_without = _WITHOUT.subn("", clause)
        is_with = bool(_WITH.search(rest))
        return None if is_with == bool(is_without) else is_with
    # A total buy-in has the fee in it, but may be the price of one entry or of them all.
    return None if "total" in text and _PARTS[part] == _ENTRIES else "total" in text
