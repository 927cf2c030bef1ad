"""Chip counts in free text, read as a whole: the shape that most lines share says how."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from icmkit.errors import quoted
from icmkit.inputs.frames import frame_of
from icmkit.inputs.headers import header_score, scale_in
from icmkit.inputs.line import RANK, Parsed, Shape, Style, parse_line
from icmkit.inputs.notation import ERROR_CELL, Cell, is_amount, size_of
from icmkit.inputs.run_on import entries_in
from icmkit.inputs.sheets import Entries, Reading, Remark, Sheet
from icmkit.inputs.suspects import SAMPLE
from icmkit.inputs.tokens import LONGEST, message_in, tokens_in
from icmkit.inputs.vocabulary import (
    NUMBER_WORDS,
    OUT,
    are_known,
    is_chip_total,
    is_total,
    kind_of,
    words_in,
)
from icmkit.lines import Word

_BARE = Shape("", "no name", "", False)
_HOW = 'Write it like "Ann Lee: 44,500".'


def line_entries(sheet: Sheet, reading: Reading) -> Entries:
    sheet = _one_entry_a_row(paired(sheet, _is_name), reading)
    cells = [row[-1] for row in sheet.rows]
    style = _style_of([str(cell) for cell in cells[:SAMPLE] + cells[SAMPLE:][-SAMPLE:]], reading)
    entries = Entries(sheet, reading, words=partial(_words, sheet, style))
    unread: dict[int, Parsed] = {}
    is_long = len(cells) > 2 * SAMPLE and not reading.skip_lines
    frame = frame_of(list(map(str, cells[:SAMPLE])), style) if is_long else None
    for row, cell in enumerate(cells):
        is_inside = frame and SAMPLE <= row < len(cells) - SAMPLE
        if (
            is_inside
            and frame
            and (found := frame.fullmatch(str(cell)))
            and not is_total(found["name"])
        ):
            entries.add(found["name"], found["amount"], row)
            continue
        if not isinstance(cell, str) or cell.isdecimal():
            parsed = Parsed("", None, _BARE)
        elif "://" in cell:
            parsed = Parsed()
        elif len(cell) > LONGEST:
            parsed = Parsed(fault="is too long to be a player's line")
        elif is_amount(cell) and not (style.named and _has_name(cell, style)):
            parsed = Parsed("", None, _BARE._replace(has_sign=cell[0] in "$€£"))
        else:
            parsed = parse_line(cell, style)
        amount = parsed.amount or cell if parsed.shape and not parsed.fault else None
        if reading.skip_lines and entries.is_skipped(row, parsed.label, amount):
            continue
        if amount is None:
            unread[row] = parsed
            continue
        is_seated = parsed.shape and parsed.shape.prefix == "rank"
        entries.add(parsed.label, amount, row, total=is_chip_total(parsed.label) and not is_seated)
        if row < SAMPLE or row >= len(cells) - SAMPLE:
            entries.shapes[row] = parsed.shape or ()
        if parsed.label and (more := parsed.unknown or _last_words(str(cell), parsed)):
            entries.more_words[row] = more
        if why := _changed_by_words(str(cell), parsed) * (not entries.is_counted(row)):
            entries.fault(row, why, "Write each player in, or remove it.", parsed.label, amount)
        elif parsed.unknown:
            entries.doubt(row, f"has {quoted(parsed.unknown)}, which is not understood")
    for row, parsed in unread.items():
        _explain(entries, row, parsed)
    _check_updates(entries)
    return entries


def _changed_by_words(line: str, parsed: Parsed) -> str:
    """What the rest of a line says that would make its plain reading wrong."""
    if not parsed.label or kind_of(parsed.label) in ("amount", "count", "talk", "title"):
        return ""
    rest = re.sub(r"sitting out|out of hand", "", line.replace(parsed.label, "", 1))
    if (OUT.intersection(words_in(rest)) or re.match(r"~.*[\dk]~$", line)) and size_of(
        parsed.amount or 0
    ):
        return "could be a player with chips, or one who is out"
    if re.search(r"\b(?:both|each)\b", line) and re.search(r"[&,]| and ", parsed.label):
        return "could be one player, or several"
    return ""


def _has_name(amount: str, style: Style) -> bool:
    """Whether what could be an amount, like "3000 B", is a stack with a name."""
    return any(map(str.isalpha, amount)) and bool(parse_line(amount, style).label)


def _last_words(line: str, parsed: Parsed) -> str:
    """In "Only 3 left", the word after the number shows what the line is about."""
    if not (line[-1].isalpha() and parsed.shape and parsed.shape.order == "name first"):
        return ""
    is_plain = kind_of(parsed.label) != "name" and are_known(parsed.label)
    return line.rpartition(parsed.amount or "")[2] if is_plain else ""


def _words(sheet: Sheet, style: Style, row: int) -> list[Word]:
    words: list[Word] = []
    parse_line(sheet.raw(row)[:LONGEST], style, words)
    return words


def _style_of(lines: list[str], reading: Reading) -> Style:
    lines = [line for line in lines if len(line) <= LONGEST and any(map(str.isdigit, line))]
    texts = [message_in(line).text for line in lines]
    ranks = [
        int(rank[1])
        for text in texts
        if (rank := RANK.match(text))
        and not is_amount(text)
        and re.search(r"\d", text[rank.end() :])
    ]
    ranked = 2 * len(ranks) > len(texts) and ranks == sorted(ranks) and len(set(ranks)) > 1
    ranked = ranked and (ranks[0] <= 10 or ranks[1] - ranks[0] <= 1)
    ranked |= 2 * len(ranks) > len(texts) and max(ranks) <= 10 and len(set(ranks)) == len(ranks)
    parsed = [one for line in lines if (one := parse_line(line, Style(ranked))).shape]
    players = [one for one in parsed if kind_of(one.label) not in ("amount", "count")] or parsed
    shapes = [one.shape for one in players if one.shape and one.numbers == 1]
    leads = Counter(shape.lead for shape in shapes).most_common(1)
    lead = leads[0][0] if leads and 2 * leads[0][1] > len(shapes) else ""
    if lead == "minus" and leads[0][1] < max(len(shapes), 2):
        lead = ""
    named = any(one.label for one in players)
    spaced = [found for one in parsed if (found := re.match(r"(\d+) \d", one.amount or ""))]
    grouped = bool(reading.locale) or any(" 0" in found.string for found in spaced)
    # A seat's number, the other thing that it could be, is never so large.
    grouped |= len(spaced) > 1 and any(int(found[1]) > 12 for found in spaced)
    return Style(ranked, named, grouped, lead)


def _is_name(cell: Cell) -> bool:
    text = str(cell)
    return bool(re.match(r"[^\W\d]", text)) and not parse_line(text[:LONGEST], Style()).shape


def paired(sheet: Sheet, is_label: Callable[[Cell], bool]) -> Sheet:
    """A name or place on one line and its amount on the next, as web tables often paste."""
    cells = [row[-1] for row in sheet.rows]

    def label_rows(rows: int) -> list[int]:
        steps = pairwise(map(is_amount, cells[:rows]))
        return [
            row for row, step in enumerate(steps) if step == (False, True) and is_label(cells[row])
        ]

    starts = label_rows(SAMPLE)
    if len(starts) < 2 or 3 * len(starts) < 2 * sum(map(is_amount, cells[:SAMPLE])):
        return sheet
    starts = label_rows(len(cells))
    joined, amounts = sheet.part(range(len(cells))), {row + 1 for row in starts}
    for row in starts:
        joined.rows[row] = [f"{str(cells[row]).rstrip(':')}: {cells[row + 1]}"]
    return joined.part(row for row in range(len(cells)) if row not in amounts)


def _one_entry_a_row(sheet: Sheet, reading: Reading) -> Sheet:
    """Split lines like "Ann 45k, Bo 32k". A second name that repeats is a column's label."""
    if sheet.word == "item" or len(sheet.rows) > 2 * SAMPLE:
        return sheet
    split = {}
    for row in range(len(sheet.rows)):
        text = sheet.raw(row)
        pieces = entries_in(text) if len(text) <= LONGEST else []
        found = [parse_line(piece, Style(named=True)) for piece in pieces] if pieces[1:] else []
        sizes = [size_of(one.amount or "") for one in found]
        are_players = all(
            not one.fault
            and ((kind_of(one.label) in ("name", "unknown") and one.label) or is_total(one.label))
            for one in found
        )
        if found and are_players and min(sizes) * 50 > max(sizes):
            split[row] = pieces, [one.label for one in found[1:]]
    names = [name for _, labels in split.values() for name in labels]
    if not split or len(set(names)) < len(names):
        return sheet
    rows = [row for row in range(len(sheet.rows)) for _ in (split[row][0] if row in split else [0])]
    wider = sheet.part(rows)
    for row, (pieces, _) in split.items():
        at = rows.index(row)
        wider.rows[at : at + len(pieces)] = [[piece] for piece in pieces]
        said = f"{sheet.cited(row)} is read as {len(pieces)} entries."
        reading.note("line_split", said[0].upper() + said[1:])
    return wider


def _explain(entries: Entries, row: int, parsed: Parsed) -> None:
    """A line without one clear amount is left out only if it is plainly no player's."""
    line = entries.sheet.raw(row)
    text = message_in(line[:LONGEST]).text
    tokens = tokens_in(text)
    words = " ".join(one.text for one in tokens if one.kind == "word")
    kind, inside = kind_of(words), bool(entries.rows) and entries.rows[0] < row < entries.rows[-1]
    at_top = not entries.rows or row < entries.rows[0]
    if "://" in text:
        entries.skip(row, "is a link")
    elif ERROR_CELL.search(text):
        entries.fault(row, "is a spreadsheet's error", "Correct that cell.")
    elif entries.is_counted(row):
        entries.fault(row, parsed.fault or "has no stack", _HOW)
    elif parsed.fault:
        sizes = [size_of(one.text) for one in tokens if one.kind == "number"]
        is_small_talk = kind in ("talk", "mixed") and max(sizes, default=0) < 100
        may_be_a_list = sizes[1:] and tokens[0].kind == "number" and not any(entries.labels[:9])
        is_fact = kind in ("amount", "count") or (kind == "title" and not inside)
        if is_small_talk or (is_fact and not may_be_a_list):
            entries.skip(row, "is about the tournament")
        else:
            entries.fault(row, parsed.fault, _HOW)
    elif is_heading(text) or (scale_in(text) and kind != "name"):
        entries.heading, entries.scale = text, scale_in(text) or entries.scale
        entries.remarks[row] = Remark("heading")
    elif _is_mistyped(text, kind, inside, at_top):
        entries.fault(row, "has no stack that can be read", f"{_HOW} A busted player has 0.")
    else:
        entries.skip(row, "is taken as a title" if at_top else "has no amount")


def _is_mistyped(text: str, kind: str, inside: bool, at_top: bool) -> bool:
    """Whether it may be a player's line, like "Ann: 1O0", "Bo forty k" or a name alone."""
    if kind in ("amount", "count", "title") or not words_in(text):
        return (
            bool(re.match(r"\W?\d\S*$", text))
            and not words_in(text)
            and not message_in(text).is_chat
        )
    if re.search(
        r"(?:^|[\s:=–-])\W?\d(?!\d*(?:st|nd|rd|th|[ap]m|mins?)\b|\d?:\d\d)\S*[^\W\d]|[^\W\d]\d{4}",
        text,
    ):
        return kind != "talk"
    starts_with_name = kind_of(text.split()[0].strip(":,")) == "name" and text[0].isupper()
    if NUMBER_WORDS.intersection(words_in(text)) or text.endswith((":", "?", "-")):
        has_number = bool(NUMBER_WORDS.intersection(words_in(text)))
        return (
            starts_with_name
            and len(text.split()) < 6
            and (has_number or not (at_top or kind == "talk"))
        )
    return inside and kind in ("name", "unknown") and text[0].isupper() and len(text.split()) < 4


def is_heading(text: str) -> bool:
    if re.search(r"\d", re.sub(r"\(.*\)", "", text)):
        return False
    words = text.rstrip(":").split()
    return bool(
        header_score([" ".join(words)]) or (words and all(header_score([word]) for word in words))
    )


def _check_updates(entries: Entries) -> None:
    """Two players may share a name. But in a chat, after a heading, or behind the star of a
    correction, a name that comes again is more likely the same player's.
    """
    sheet, first = entries.sheet, dict[str, int]()
    if len(sheet.rows) > 2 * SAMPLE:
        return
    is_chat = any(message_in(sheet.raw(row)).sender for row in entries.rows)
    for label, cell, row in zip(entries.labels, entries.cells, entries.rows, strict=True):
        earlier = first.setdefault(label.casefold(), row)
        if not label or earlier == row or kind_of(label) not in ("name", "unknown"):
            continue
        if entries.is_counted(row) or sheet.numbers[earlier] in entries.reading.skip_lines:
            continue
        is_set_apart = any(earlier < other < row for other in entries.remarks) or "*" in sheet.raw(
            row
        )
        if is_chat or is_set_apart:
            why = f"could be a second {label}, or more about the one on {sheet.where(earlier)}"
            entries.fault(row, why, "Keep one of the two, or change a name.", label, cell)
