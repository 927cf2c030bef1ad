"""A list of amounts typed on one line."""

import re

from icmkit.core import limits
from icmkit.core.errors import InputError, quoted
from icmkit.readers.amounts import decimal_mark, in_locale
from icmkit.readers.notation import BIG_BLINDS, CHIPS_SIGN, SCALE, written
from icmkit.readers.sheets import Reading
from icmkit.readers.signs import SIGN

_SEPARATOR = re.compile(r",?[ \t;/|][ \t;/|,]*")
_EMPTY_ITEM = re.compile(r"[,;/|][ \t]*[,;/|]")
_LONE_SIGN = re.compile(rf"{SIGN}|%", re.IGNORECASE)
_SIGN_FIRST = re.compile(rf"(?:{SIGN})", re.IGNORECASE)
_TIMES = re.compile(r"(?<=\d) ?[x×*] ?(?=\S)", re.IGNORECASE)
_UNIT = re.compile(rf"(?<=\d) ({SCALE}|{BIG_BLINDS}|chips)(?!\w)", re.IGNORECASE)
_OF_AN_AMOUNT = re.compile(
    rf"(?<![^\W\d])(?:{SIGN}|{CHIPS_SIGN})(?![^\W\d])"
    rf"|(?<=\d) ?(?:{SCALE}|{BIG_BLINDS}|chips|x)(?![^\W\d])(?!:)",
    re.IGNORECASE,
)
# A word of its own, or a place.
_NOT_IN_A_LIST = re.compile(
    r"(?<![\w,])[^\W\d]|,[^\W\d]+\s?[:=]|\d(?:st|nd|rd|th)\b|^\d\d?(?:[):=]|\. | - )|[🥇🥈🥉]"
)
_PLAIN = re.compile(r"\d\d?(?:\.\d+)?")
_DIGITS = re.compile(r"(?:\d+x)?\D{0,4}(\d+)(\.\d+)?\D{0,4}(?:x\d+)?")
_HOW = "Write amounts with spaces between them, like 45,000 32,000, or with k, like 45k,32k."


def is_list(line: str) -> bool:
    """Whether the line has only amounts: no names, and no places."""
    rest = _OF_AN_AMOUNT.sub("0", line[:2000].rpartition(" ")[0] if line[2000:] else line)
    return not (_NOT_IN_A_LIST.search(rest) and any(map(str.isdigit, line[:2000])))


def split_list(line: str, reading: Reading) -> list[str]:
    """The amounts on a line, still as text."""
    items = _split(line, reading.field, reading.locale)
    # In 50/30/20%, the sign is for all of them.
    if items[1:] and items[-1].endswith("%") and all(_PLAIN.fullmatch(item) for item in items[:-1]):
        return [f"{item}%" for item in items[:-1]] + items[-1:]
    return items


def _split(line: str, field: str, locale: str | None) -> list[str]:
    line = _UNIT.sub(r"\1", _TIMES.sub("x", line.strip())).replace("/-", "")
    if line[:1] + line[-1:] in ("[]", "()"):
        line = line[1:-1].strip()
    line = line.rstrip(",;/| ")
    if empty := _EMPTY_ITEM.search(line):
        near = line[max(empty.start() - 12, 0) : empty.end() + 12]
        raise InputError(
            f"{field} has an empty item in {quoted(near)}. Give a number there, or 0.", field=field
        )
    if grouped := _grouped_by_spaces(line, field):
        return grouped
    items = _join_signs(_SEPARATOR.split(line, maxsplit=2 * limits.PLAYERS))
    if len(items) == 1:
        return _split_commas(items[0], field, locale)
    if locale is None:
        _check_inner_commas(items, ", " in line, field)
    return items


def _grouped_by_spaces(line: str, field: str) -> list[str]:
    """A space groups thousands between other separators, or where it leaves a piece like 000."""
    if not re.search(r"(?<![\d.,])\d{1,3} \d{3}(?!\d)", line):
        return []
    for separator in (r"\s*(?:, |[\t;/|])\s*| {2,}", r"(?<= \d{3}),(?=\d{1,3} \d{3})"):
        parts = re.split(separator, line)
        if parts[1:] and all(map(written, parts)):
            return parts
    if not re.search(r" 0\d\d", line):
        return []
    if written(line) and not re.search(r" 000 [1-9]", line):
        return [line]
    # Each amount now has to start with a piece too short to be a group.
    parts = re.split(r" (?!\d{3}(?!\d))(?=\W?\d)", line)
    if all(map(written, parts)) and not any(
        re.search(r" 000 [1-9]| \d{3} [1-9]\d\d 0", part) for part in parts
    ):
        return parts
    raise InputError(
        f"the spaces in {quoted(line)} could group thousands, or separate amounts. "
        "Put a comma and a space between the amounts.",
        field=field,
        code="ambiguous",
    )


def _join_signs(items: list[str]) -> list[str]:
    """Put a sign that stands alone back on its amount, as in CHF 2.860 and 298.064 $."""
    joined: list[str] = []
    signs_lead = bool(_LONE_SIGN.fullmatch(items[0]))
    waiting = ""
    for item in items:
        if item[:1].isdigit() or not _LONE_SIGN.fullmatch(item):
            joined.append(waiting + item)
            waiting = ""
        elif signs_lead:
            waiting += item + " "
        else:
            joined[-1] += " " + item
    return [*joined, waiting.strip()] if waiting else joined


def _check_inner_commas(items: list[str], commas_separate: bool, field: str) -> None:
    """In 5000,3000 2000 the comma may be a slip for a space, not a decimal mark."""
    for item in items:
        amount = written(item) if "," in item and "." not in item else None
        if amount and amount.dot is None and (commas_separate or re.search(r",\d{3}", item)):
            raise InputError(
                f"{quoted(item)} could be two amounts, or one with a decimal comma"
                f"{in_locale('de')}. Put the same separator between all the amounts.",
                field=field,
                code="ambiguous",
            )


def _split_commas(text: str, field: str, locale: str | None) -> list[str]:
    limits.check_count(text.count(",") + 1 if len(text) > limits.PLAYERS else 0, field=field)
    pieces, whole = text.split(","), written(text)
    if whole and whole.comma is not None and decimal_mark(locale) == ",":
        return [text]
    has_zeros = any(piece[:1] == "0" and piece[1:2].isdigit() for piece in pieces[1:])
    if _SIGN_FIRST.match(text) and any(_SIGN_FIRST.match(piece) for piece in pieces[1:]):
        if not (has_zeros or _regroups(pieces)):
            return pieces
        return re.split(rf",(?={SIGN})", text, flags=re.IGNORECASE)
    if has_zeros:
        # Nobody has 1,000,500,250 chips, and 1,000 then 500 then 250 is a ladder.
        is_round = len(pieces) < 4 or text.endswith("000")
        if whole and is_round and not re.search(r",000,[1-9]", text):
            return [text]
        raise InputError(
            f"{quoted(text)} is neither one amount nor a list. {_HOW}",
            field=field,
            code="ambiguous",
        )
    if not _regroups(pieces):
        return pieces
    if whole and len(pieces) == 2:
        # There are always two stacks or more, and a second prize is never larger than the first.
        if field == "prizes" or whole.signs or whole.times:
            return [text]
        if field == "stacks":
            return pieces
    grouped = re.sub(r"(?<![^,])(\D{0,4}\d\d?,\d{3})|,", lambda found: found[1] or " ", text)
    raise InputError(
        f"{quoted(text)} could be {len(pieces):,} amounts, or its commas could mark thousands. "
        f"Put a space between the amounts: {quoted(' '.join(pieces))} or {quoted(grouped)}.",
        field=field,
        code="ambiguous",
    )


def _regroups(pieces: list[str]) -> bool:
    """Whether the commas could mark thousands, after a piece too short to be a group itself."""
    found = is_after_short = False
    for piece in pieces:
        match = _DIGITS.fullmatch(piece)
        if not match or len(match[1]) > 3:
            return False
        found |= is_after_short and bool(re.match(r"\d{3}(?!\d)", piece))
        is_after_short = len(match[1]) < 3 and match[1] != "0" and piece.endswith(match[1])
        is_after_short &= not match[2]
    return found
