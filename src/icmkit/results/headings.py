"""Which column of a results sheet is which, by its heading."""

import re

from icmkit.errors import quoted
from icmkit.inputs.notation import Cell, is_amount
from icmkit.inputs.sheets import Reading, Sheet
from icmkit.inputs.signs import signs_in

_HEADINGS = {
    "place": "place,position,pos,finish,finished,finishposition,finishingplace,rank,platz",
    "entrants": "entrants,entries,players,field,fieldsize,runners,size,teilnehmer,numentries",
    "buy-in": "buyin,buyins,totalbuyin,cost,stake",
    "prize": "prize,prizes,prizemoney,totalprize,winnings,totalwinnings,won,payout,cashed,gewinn",
    "fee": "fee,fees,rake,entryfee,entryfees",
    "bounties": "bounties,bountieswon,bountywon,bountywinnings",
    "bounty": "bounty",  # what was won; or, beside a column of that, a part of the buy-in
    "bullets": "bullets,numbullets",
    "rebuys": "numrebuys,numreentries",
    "paid": "paid,placespaid,paidplaces",
    "currency": "currency",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split(",")}
NEEDED = ("place", "entrants", "buy-in", "prize")
_NO_MONEY = re.compile(r"(\b|_)(id|no|number|date|day|year|time|tournament)(\b|_)|#", re.IGNORECASE)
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


def role_of(heading: Cell) -> str | None:
    text = re.sub(r"\(.*\)", "", str(heading))
    for sign in signs_in(text):
        text = text.replace(sign, "")
    return _ROLES.get(re.sub(r"[\W_]", "", text.casefold()))


def names_the_columns(row: list[Cell] | list[str]) -> bool:
    return set(NEEDED) <= set(map(role_of, row))


def columns_of(sheet: Sheet, header: int, reading: Reading) -> dict[str, int]:
    """By role. Every other column that could be money is named in a notice."""
    heads, columns = sheet.rows[header], dict[str, int]()
    for at, role in enumerate(map(role_of, heads)):
        if role in columns:
            both = f"{quoted(heads[columns[role]])} and {quoted(heads[at])}"
            reading.refuse(f"the {role} could be in {both}. Rename one of those columns.")
        if role:
            columns[role] = at
    if "bounty" in columns and "bounties" not in columns:
        columns["bounties"] = columns.pop("bounty")
        if not re.search(r"\bwon\b|winnings", str(head := heads[columns["bounties"]]).casefold()):
            said = (
                f"The column {quoted(head)} is taken as bounties won. If it is the price on each "
                "head, take it out, and see that the buy-in holds it. If it was won, name it "
                '"Bounties won".'
            )
            reading.note("column_assumed", said)
    for whole, *parts in (("buy-in", "fee", "bounty", "bullets", "rebuys"), ("prize", "bounties")):
        head = heads[columns[whole]]
        for part in filter(columns.__contains__, parts):
            if is_held := _holds(str(head), part):
                del columns[part]
            elif is_held is None:
                said = (
                    f"The column {quoted(head)} is taken not to hold {quoted(heads[columns[part]])}"
                    ", so both count. If it does, take the second out."
                )
                reading.note("column_assumed", said)
    if "bounty" in columns:
        said = f"The column {quoted(heads[columns['bounty']])} is taken as a part of the cost."
        reading.note("column_assumed", said)
    if counts := [heads[columns[role]] for role in ("bullets", "rebuys") if role in columns]:
        said = f"Each entry in {quoted(counts[0])} is taken to cost the whole buy-in, with its fee."
        reading.note("column_assumed", said)
    for at, head in enumerate(heads):
        cells = (row[at] for row in sheet.rows[header + 1 : header + 200] if at < len(row))
        if role_of(head):
            continue
        if re.search(r"re-?buy|add-?on|re-?entr", str(head), re.IGNORECASE):
            why = "could be a count or money, and is left out. Put what those cost into the buy-in"
        elif not _NO_MONEY.search(str(head)) and any(map(is_amount, cells)):
            why = "is left out. If it is money paid or won, put it into the buy-in or the prize"
        else:
            continue
        reading.note("column_left_out", f"The column {quoted(head)} {why}.")
    return columns


def _holds(heading: str, part: str) -> bool | None:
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
