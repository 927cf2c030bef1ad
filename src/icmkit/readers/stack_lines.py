"""Chip counts in free text: each line's name and amount, or why it has none."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

from icmkit.core.errors import quoted
from icmkit.core.lines import Word
from icmkit.readers.entries import Entries
from icmkit.readers.notation import ERROR_CELL, is_amount, size_of
from icmkit.readers.reshape import paired
from icmkit.readers.roles import is_heading, scale_in
from icmkit.readers.run_on import entries_in
from icmkit.readers.sheets import Reading, Sheet
from icmkit.readers.stack_line import RANK, StackLine, Style
from icmkit.readers.tokens import LONGEST, message_in, slips_in
from icmkit.readers.vocabulary import BLINDS, NUMBER_WORDS, OUT, has_known_word, kind_of, words_in

_SAMPLE = 400  # lines, which show the style of them all
_HOW = 'Write it like "Ann Lee: 44,500".'
_LINK = re.compile(r"\S+://\S+")
_PAIR_OF_BLINDS = re.compile(r"(\d[\d.,]*k?) ?/ ?(\d[\d.,]*k?)", re.IGNORECASE)
# Digits that are run together with letters, and are no place, time or length.
_MISTYPED = re.compile(
    r"(?<![\w:])(?!\d+(?:st|nd|rd|th|[ap]m|mins?|h\d\d)\b)\d[\d.,]*[^\W\d]|[^\W\d]\d{4}"
)


def stack_entries(sheet: Sheet, reading: Reading) -> Entries:
    sheet = _one_entry_a_row(paired(sheet, lambda cell: _is_a_name_alone(str(cell))), reading)
    style = _style_of([str(row[-1]) for row in sheet.rows[:_SAMPLE]], reading)
    entries = Entries(sheet, reading, is_free_text=True)
    entries.words = partial(_words, sheet, style)
    without_amount, lines = [], {}
    for row, (*_, cell) in enumerate(sheet.rows):
        # "3000 B" is an amount too, but among names it is a stack with its player.
        if is_amount(cell) and not (style.named and re.search(r"[^\W\d]", str(cell))):
            entries.add("", cell, row)
        elif len(str(cell)) > LONGEST:
            entries.ask(row, "is too long to be a player's line", _HOW)
        elif (line := StackLine(_LINK.sub("", str(cell)), style)).amount is None:
            without_amount.append(row)
        else:
            lines[row] = line
            _take(entries, row, line, line.amount)
    for row in without_amount:
        _explain(entries, row)
    if any(line.sender and line.name == line.sender for line in lines.values()):
        _check_senders(entries, lines)
    return entries


def _take(entries: Entries, row: int, line: StackLine, amount: str) -> None:
    words = " ".join(token.text for token in line.parts.tokens if token.kind == "word")
    is_about_the_game = _is_about_the_blinds(line) or (line.doubt and kind_of(words) == "fact")
    if is_about_the_game and not entries.is_counted(row):
        entries.leave_out(row, "is about the tournament")
        return
    # The word after the number can show what a line is about, as in "Only 3 left".
    is_fact = kind_of(line.name) != "name" or line.name == "Only"
    entries.add(f"{line.name} {line.remark}".strip() if is_fact else line.name, amount, row)
    if line.parts.place:
        entries.seated.add(row)
    if line.remark[:1].isalpha():
        entries.word_after[row] = line.remark.split()[0]
    beside_name = re.sub(r"sitting out|out of hand", "", line.parts.text.replace(line.name, "", 1))
    is_struck_out = re.match(r"~.*[\dk]~$", line.parts.text)
    if line.doubt:
        entries.ask(row, line.doubt, _HOW, line.name, None if line.is_broken else amount)
    elif (OUT.intersection(words_in(beside_name)) or is_struck_out) and size_of(amount):
        why = "could be a player with chips, or one who is out"
        entries.ask(row, why, "Give a busted player 0.", line.name, amount)
    elif re.search(r"\b(?:both|each)\b", words) and re.search(r"[&,]| and ", line.name):
        why = "could be one player, or several"
        entries.ask(row, why, "Give each player a line.", line.name, amount)


def _is_about_the_blinds(line: StackLine) -> bool:
    """Whether a word for the blinds leads the line, or it has no name and a pair like 2k/4k."""
    text = line.parts.text
    first = next(token for token in line.parts.tokens if token.kind in ("number", "aside"))
    leading, pair = text[: first.start].strip(), _PAIR_OF_BLINDS.match(text, first.start)
    if pair and (not leading or kind_of(leading) != "name"):
        says_blinds = not BLINDS.isdisjoint(words_in(text))
        if says_blinds or size_of(pair[2]) == 2 * size_of(pair[1]):
            return True
    # "Level Eddie" and "Level9" are names.
    is_name = kind_of(leading) == "name" and (leading.istitle() or " " not in leading) and not pair
    return not (BLINDS.isdisjoint(words_in(leading)) or is_name)


def _check_senders(entries: Entries, lines: dict[int, StackLine]) -> None:
    """Where people send their own counts, "Cy: final count 18k" is probably Cy's."""
    named = {line.name for line in lines.values()}
    for row, line in lines.items():
        is_one_amount = line.amount and len(line.candidates) == 1
        is_no_name = row in entries.remarks or kind_of(line.name) != "name"
        if line.sender and line.sender not in named and is_one_amount and is_no_name:
            why = f"could be the stack of {quoted(line.sender)}, or about the tournament"
            entries.ask(row, why, _HOW, line.sender, line.amount)


def _explain(entries: Entries, row: int) -> None:
    """A line with no amount is left out, unless it looks like a player's with a slip in it."""
    text = _LINK.sub("", message_in(entries.sheet.raw(row)).text)
    words, is_name = words_in(text), kind_of(text) == "name"
    at_top = not entries.rows or row < entries.rows[0]
    is_inside = not at_top and row < entries.rows[-1]
    is_fact = kind_of(re.sub(r"\S*\d\S*", "", text)) == "fact"
    is_mistyped = (slips_in(text) or _MISTYPED.search(text)) and not is_fact
    could_be_a_player = is_name and text[:1].isupper()
    is_in_words = could_be_a_player and len(words) < 6 and NUMBER_WORDS.intersection(words)
    is_name_alone = could_be_a_player and len(words) < 4 and text.istitle()
    is_name_alone &= (is_inside and not has_known_word(text)) or text.endswith("?")
    if ERROR_CELL.search(text):
        entries.ask(row, "is a spreadsheet's error", "Correct that cell.")
    elif is_heading(text) or (scale_in(text) and not is_name):
        entries.take_heading(row, text)
    elif is_mistyped or is_in_words or is_name_alone or entries.is_counted(row):
        entries.ask(row, "has no stack that can be read", f"{_HOW} A busted player has 0.")
    else:
        entries.leave_out(row, "is taken as a title" if at_top else "has no amount")


def _words(sheet: Sheet, style: Style, row: int) -> Sequence[Word]:
    return StackLine(sheet.raw(row)[:LONGEST], style).parts.words()


def _style_of(lines: list[str], reading: Reading) -> Style:
    lines = [line for line in lines if len(line) <= LONGEST and any(map(str.isdigit, line))]
    is_ranked = _is_ranked([message_in(line).text for line in lines])
    parsed = [read for line in lines if (read := StackLine(line, Style(is_ranked))).amount]
    players = [line for line in parsed if kind_of(line.name) == "name"] or parsed
    leads = [line.lead for line in players if len(line.candidates) == 1]
    lead, count = Counter(leads or [""]).most_common(1)[0]
    # One "Ann -500" is a negative stack. Only if all are like it does the dash set them off.
    if 2 * count <= len(leads) or (lead == "minus" and count < max(len(leads), 2)):
        lead = ""
    spaced = [found for line in parsed if (found := re.match(r"(\d+) \d", line.amount or ""))]
    is_grouped = bool(reading.locale) or any(" 0" in found.string for found in spaced)
    # A seat's number, the other thing that it could be, is never so large.
    is_grouped |= len(spaced) > 1 and any(int(found[1]) > 12 for found in spaced)
    return Style(is_ranked, any(line.name for line in players), is_grouped, lead)


def _is_ranked(texts: list[str]) -> bool:
    """Whether most lines start with a bare number that counts up, or that could be a seat."""
    ranks = [
        int(rank[1])
        for text in texts
        if (rank := RANK.match(text))
        and not is_amount(text)
        and re.search(r"\d", text[rank.end() :])
    ]
    if 2 * len(ranks) <= len(texts):
        return False
    counts_up = ranks == sorted(ranks) and ranks[0] < ranks[-1]
    are_seats = max(ranks) <= 10 and len(set(ranks)) == len(ranks)
    return are_seats or (counts_up and (ranks[0] <= 10 or ranks[1] - ranks[0] <= 1))


def _is_a_name_alone(text: str) -> bool:
    return bool(re.match(r"[^\W\d]", text)) and not StackLine(text[:LONGEST], Style()).amount


def _one_entry_a_row(sheet: Sheet, reading: Reading) -> Sheet:
    """Split lines like "Ann 45k, Bo 32k". A second name that repeats is a column's label."""
    if sheet.word == "item" or len(sheet.rows) > _SAMPLE:
        return sheet
    pieces, later_names = {}, []
    for row in range(len(sheet.rows)):
        texts = entries_in(text) if len(text := sheet.raw(row)) <= LONGEST else []
        if len(texts) < 2:
            continue
        lines = [StackLine(text, Style(named=True)) for text in texts]
        sizes = [size_of(line.amount or "") for line in lines]
        are_named = all(line.name and not line.doubt for line in lines)
        if are_named and kind_of(lines[0].name) == "name" and min(sizes) * 50 > max(sizes):
            pieces[row] = texts
            later_names += [line.name for line in lines[1:]]
    if len(set(later_names)) < len(later_names):
        return sheet
    for row, texts in pieces.items():
        reading.note("line_split", f"{sheet.cited(row, True)} is read as {len(texts)} entries.")
    return sheet.with_rows_split(pieces)
