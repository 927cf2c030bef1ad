"""Which column of a results sheet is which, by its heading."""

import re
from collections.abc import Sequence

from icmkit.core.errors import InputError, quoted
from icmkit.core.option_names import option
from icmkit.core.words import listed
from icmkit.player.results.cells import is_filled, roles_for_unknown
from icmkit.player.results.questions import SKIP, Questions
from icmkit.player.results.remarks import PARTS, has_unknown_remark, inclusion
from icmkit.readers.headings import Headings, heading_words
from icmkit.readers.notation import Cell, size_of
from icmkit.readers.signs import signs_in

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
    player="player(?: name)?|nick(?: name)?|(?:screen|user) name",
    flags="flags",
)
NEEDED = ("place", "entrants", "buy-in", "prize")
NO_HEADER = (
    f"no row names the columns {listed(NEEDED)}. Add that header, or say what a heading means, as "
    f"in {option('settle', 'Einsatz=buy-in')}."
)
# Any number of columns may hold a fee (paid for each entry), a cost (paid once) or money won.
ADDED = ("fee", "cost", "won")
_ROLES = (*NEEDED, "net", *ADDED, "spent", "entries", "reentries", "paid", "currency", SKIP)
_WHEN = {
    "buy-in": "if it is the price of one entry",
    "prize": "if it is your own prize",
    "net": "if it is all that was won, less all that was paid",
    "paid": "if it is the number of places paid",
    "spent": "if it is all that you paid, with the buy-in",
    "won": "if it is money won on top of the prize",
    "fee": "if it is paid on top of each buy-in",
    "cost": "if it is further money paid",
    "reentries": "if it counts further entries, each at the whole cost",
    "entries": "if it counts all your entries, each at the whole cost",
    SKIP: "if it adds nothing to the other columns",
}
_MOST_REENTRIES = 10  # more would be the whole field's
_Rows = Sequence[Sequence[Cell]]


def roles_in(heads: Sequence[Cell], questions: Questions) -> list[str]:
    """Each heading's role, or "" if it is unknown. A role that the user gave wins."""
    words = list(map(heading_words, heads))
    is_sharkscope = {"stake", "rake", "result", "position"} <= set(words)
    roles = []
    for head, word in zip(heads, words, strict=True):
        role = _HEADINGS.role_of(head).replace("_", "-")
        if role == "bounty" and re.search(r"\bwon\b|winnings", str(head).casefold()):
            role = "won"
        if is_sharkscope and word == "result":
            role = "net" if inclusion(str(head), "fee") == "included" else "net before fee"
        elif is_sharkscope and re.fullmatch("total re ?entries", word):
            role = SKIP  # those of the whole field
        roles.append(questions.stated(str(head), _ROLES) or role)
    return roles


def names_the_columns(heads: Sequence[Cell], questions: Questions) -> bool:
    roles = set(roles_in(heads, questions))
    return set(NEEDED[:3]) <= roles and bool(roles & {"prize", "net", "net before fee"})


def settled_roles(heads: Sequence[Cell], rows: _Rows, questions: Questions) -> list[str]:
    """The roles to read the rows by. A column that could be money, and is unclear, is asked about.

    The rows are as wide as the header.
    """
    roles = roles_in(heads, questions)
    _refuse_repeats(heads, roles, questions)
    settled = list(roles)
    for at, head in enumerate(heads):
        key = str(head) or f"column {at + 1}"
        if stated := questions.stated(key, _ROLES):
            settled[at] = stated
        elif not any(is_filled(row[at]) for row in rows):
            settled[at] = roles[at] if roles[at] not in PARTS else ""
        elif choices := _open_roles(at, heads, roles, rows):
            settled[at] = ask_about_column(key, choices, questions, "prize" not in roles)
            if not settled[at] and roles[at] in (*NEEDED, "net"):
                settled[at] = roles[at]  # the rows cannot be read without it
        else:
            settled[at] = _plain_role(at, heads, roles, rows)
    return settled


def ask_about_column(
    heading: str, choices: Sequence[str], questions: Questions, prize_is_net: bool
) -> str:
    """The role that the user gave this column, or "" while the question is unanswered.

    If prizes are worked out from the net result, the answer could change who cashed too.
    """
    doubt = f"The column {quoted(heading)} could change the return."
    if list(choices) == [SKIP]:
        doubt += " Write any money that it stands for as plain amounts, in a column of their own."
    when = {role: _WHEN[role] for role in choices}
    return questions.choose(heading, "column_unclear", doubt, when, finishes=prize_is_net) or ""


def _refuse_repeats(heads: Sequence[Cell], roles: list[str], questions: Questions) -> None:
    for at, role in enumerate(roles):
        first = roles.index(role)
        if first == at or role in ("", SKIP, "cost", "won", "reentries"):
            continue
        if role == "fee" and any(questions.stated(str(heads[i]), _ROLES) for i in (first, at)):
            continue
        if str(heads[first]).casefold() == str(heads[at]).casefold():
            raise InputError(
                f"two columns are called {quoted(heads[at])}. Rename one, or if two tables stand "
                "side by side, put one below the other.",
                field="results",
                code="ambiguous",
            )
        raise InputError(
            f"the {role} could be in {quoted(heads[first])} and {quoted(heads[at])}. Say what "
            f"one of them is, as in {option('settle', f'HEADING={SKIP}')}.",
            field="results",
            code="ambiguous",
        )


def _open_roles(at: int, heads: Sequence[Cell], roles: list[str], rows: _Rows) -> list[str]:
    """The roles to ask about, or none if the column is clear."""
    head, role = str(heads[at]), _named_role(at, heads, roles, rows)
    if not role:
        return roles_for_unknown(head, [str(row[at]) for row in rows])
    if role == "paid" and _paid_may_be_money(at, head, roles, rows):
        return ["spent", "cost", "paid", SKIP]
    if role in ("buy-in", "prize", "net", *PARTS) and has_unknown_remark(head, role):
        if role in ("won", "bounty"):
            return ["won", "fee", SKIP]
        if role in PARTS:
            return [role, "cost", SKIP]
        return ["prize", "net"] if role == "prize" and "net" not in roles else [role]
    if role == "bounty" and "won" not in roles:
        return ["won", "fee", SKIP]
    # The count of all entries may have the further ones in it.
    if _inclusion(role, heads, roles) == "unclear" or (role == "reentries" and "entries" in roles):
        return ["fee" if role == "bounty" else role, SKIP]
    return []


def _plain_role(at: int, heads: Sequence[Cell], roles: list[str], rows: _Rows) -> str:
    role = _named_role(at, heads, roles, rows)
    if _inclusion(role, heads, roles) == "included":
        return SKIP
    return "fee" if role == "bounty" else role


def _named_role(at: int, heads: Sequence[Cell], roles: list[str], rows: _Rows) -> str:
    if not roles[at] and _counts_reentries(at, heads[at], rows, roles.index("buy-in")):
        return "reentries"
    return roles[at]


def _inclusion(role: str, heads: Sequence[Cell], roles: list[str]) -> str:
    """Whether the buy-in or the prize already includes the money in a column of this role."""
    whole = "prize" if role == "won" else "buy-in"
    if role not in PARTS or whole not in roles:
        return "apart"
    return inclusion(str(heads[roles.index(whole)]), role)


def _paid_may_be_money(at: int, head: str, roles: list[str], rows: _Rows) -> bool:
    """Whether a column headed "Paid" could hold money and not the number of places paid.

    It could if it has a currency sign, exceeds the entrants, or is at its lowest the buy-in.
    """
    if heading_words(head) != "paid":
        return False
    entrants, buy_in = roles.index("entrants"), roles.index("buy-in")
    filled = [row for row in rows if is_filled(row[at])]
    return (
        any(signs_in(str(cell)) for cell in (head, *(row[at] for row in filled)))
        or any(size_of(row[at]) > size_of(row[entrants]) > 0 for row in filled)
        or min(size_of(row[at]) - size_of(row[buy_in]) for row in filled) == 0
    )


def _counts_reentries(at: int, head: Cell, rows: _Rows, buy_in: int) -> bool:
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
