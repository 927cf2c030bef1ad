"""Prizes that were pasted together with the chip counts."""

import re

from icmkit.readers.lists import is_list, split_list
from icmkit.readers.notation import is_amount
from icmkit.readers.prize_line import HARMLESS, PrizeLine, is_money
from icmkit.readers.reshape import list_in, with_places_set_off
from icmkit.readers.run_on import entries_in
from icmkit.readers.sheets import Reading, Sheet
from icmkit.readers.tokens import LONGEST, message_in
from icmkit.readers.vocabulary import is_total, kind_of, words_in

_MOST_ROWS = 5000  # nobody pastes both into a longer text
_HEADING = re.compile(
    r"\W*(?:(?:the|remaining) )?(?:prizes?|pay ?outs?|pays|paying|prize money|money|preise|"
    r"preisgeld(?:er)?|premios|prêmios|prix|premi|(?:places?|positions?)\W+(?:prize|payout)s?)"
    r"(?: (?:structure|left|remaining|are|is|tonight))?(?: ?\(.*\))?(?![^\W\d])[^\w$€£]*",
    re.IGNORECASE,
)
_COUNTS = re.compile(r"\W*(?:chip|stack|counts|players?\b|names?\b)\D*$", re.IGNORECASE)
_POOL = re.compile(r"pool|prize|payout", re.IGNORECASE)


def split_prizes(sheet: Sheet, reading: Reading) -> tuple[Sheet, Sheet | None]:
    """The sheet without its block of prizes, and that block as lines of text, if it has one."""
    if (
        sheet.is_list
        or (sheet.word == "item" and len(sheet.rows[0]) > 1)
        or not 1 < len(sheet.rows) <= _MOST_ROWS
    ):
        return sheet, None
    texts = [message_in(sheet.raw(row)[:LONGEST]).text for row in range(len(sheet.rows))]
    if sheet.word == "row":  # cells, of which "1" and "500" must not join into one amount
        texts = [
            ": ".join(str(cell) for cell in cells if cell != "")[:LONGEST] for cells in sheet.rows
        ]
    elif sheet.delimiter in ",;":
        texts = [re.sub(r"(?<=[^\d\s])[,;](?=\S)|;", " ", text) for text in texts]
    found = _under_a_heading(texts, sheet) or _by_their_look(texts, sheet)
    found = [row for row in found if sheet.numbers[row] not in reading.count_lines]
    rest = [row for row in range(len(texts)) if row not in set(found)] if found else []
    if (
        not any(_has_digit(texts[row]) for row in found)
        or sum(_players_on(texts[row], reading) for row in rest) < 2
    ):
        return sheet, None
    pools = [
        row
        for row in rest
        if _POOL.search(texts[row]) and is_total(re.sub(r"[\d$€£].*", "", texts[row]))
    ]
    found = sorted(found + pools)
    lines = with_places_set_off([texts[row] for row in found])
    pieces = [
        (row, piece)
        for row, line in zip(found, lines, strict=True)
        for piece in _pieces(line, reading)
    ]
    block = sheet.part(row for row, _ in pieces)
    block.rows, block.delimiter, block.notices = [[piece] for _, piece in pieces], " ", []
    return sheet.part(row for row in rest if row not in pools), block


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _is_one_amount(text: str) -> bool:
    """500 300 200 and 500,300,200 could each be one amount, but are taken as lists."""
    return is_amount(text) and not re.fullmatch(r"[1-9]\d\d(?:[ ,][1-9]\d\d)+", text)


def _players_on(text: str, reading: Reading) -> int:
    listed = list_in(text, reading)[1] if reading.field != "prizes" else []
    return len(listed) or _is_player(text, reading)


def _is_player(text: str, reading: Reading) -> bool:
    prize = PrizeLine(text, is_named=True)
    if not prize.amount or prize.is_money:
        return False
    if not prize.label:  # a bare amount is whatever was asked for
        return not prize.places and reading.field != "prizes"
    is_numbered = re.match(r"(?i)(?:player|seat) \d+\D+\d", text)
    return bool(is_numbered) or kind_of(prize.label) == "name"


def _under_a_heading(texts: list[str], sheet: Sheet) -> list[int]:
    """The heading, and the lines after it for as long as they could be prizes."""
    for start, text in enumerate(texts):
        heading = _HEADING.match(text)
        rest = text[heading.end() :] if heading else "x"
        if not heading or _POOL.match(rest) or (rest and not _has_digit(rest)):
            continue
        if rest:  # they are on the heading's own line
            several = is_list(rest) and not _is_one_amount(rest)
            if several or PrizeLine(rest).places:
                return [start]
            continue
        rows = [start]
        for row in range(start + 1, len(texts)):
            prize, text = PrizeLine(texts[row]), texts[row]
            has_gap = row > start + 1 and sheet.numbers[row] > sheet.numbers[row - 1] + 1
            is_bare = is_list(text) and not (has_gap and len(rows) > 2)
            is_placed = prize.places and (not prize.label or prize.is_money or not has_gap)
            if _COUNTS.match(text) or not (is_bare or is_placed or is_total(prize.label)):
                break
            rows.append(row)
        if rows[1:]:
            return rows
    return []


def _by_their_look(texts: list[str], sheet: Sheet) -> list[int]:
    """Lines with money, or with a place and no name, where the players' lines have neither."""
    rows = []
    for row, text in enumerate(texts):
        if not re.match(
            r"\W*\d|[$€£🥇🥈🥉]|(?i:first|second|third|fourth|fifth|winner|runner)", text
        ):
            continue
        prize = PrizeLine(text)
        # A plain number before a name, or before more than one cell, is a seat.
        has_name = not HARMLESS.issuperset(words_in(prize.label))
        has_more = has_name or prize.doubt or len(sheet.rows[row]) > 2
        is_placed = prize.places and not (has_more and re.match(r"\d+[\s,;|:]", text))
        is_placed = is_placed and not (
            prize.doubt and re.match(r"\d+[.)]", text) and not prize.is_money
        )
        if (is_placed and (prize.is_money or not has_name or not prize.amount)) or (
            is_list(text) and is_money(re.split(r"[\s/]|, ", text)[0]) and "%" not in text
        ):
            rows.append(row)
    first = PrizeLine(texts[rows[0]]) if rows else None
    # A player without a name in a ranked list is not the start of a ladder.
    starts = first and (first.places is None or first.places[0] == 1 or first.is_money)
    return (
        rows
        if first and starts and (rows[1:] or first.is_money or entries_in(texts[rows[0]])[1:])
        else []
    )


def _pieces(text: str, reading: Reading) -> list[str]:
    heading = _HEADING.match(text)
    rest = text[heading.end() :] if heading else text
    if not _has_digit(rest) or _POOL.match(rest):
        return [text]
    if is_list(rest) and not PrizeLine(rest).places and not _is_one_amount(rest):
        return split_list(rest, reading)
    return [rest]
