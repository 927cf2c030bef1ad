"""Amounts that can be read by themselves, but that the others put in doubt."""

import re
from statistics import median_high

from icmkit.core import limits
from icmkit.core.errors import quoted
from icmkit.core.money import show_chips
from icmkit.readers.entries import Entries
from icmkit.readers.notation import size_of, written

_PLAIN_REPEAT = re.compile(r"(\d{1,9})\s?[x×*]\s?(\d{1,9})", re.IGNORECASE)
_BROKEN_GROUP = re.compile(r"[$€£]?\d{1,3}[.,](?:\d\d|\d{4,})")
_FAR = 30  # An amount is unlike the others if it is this many times larger or smaller than all.


def ask_about_amounts(entries: Entries, role: str) -> None:
    cells = entries.cells
    unplain = [
        at for at, cell in enumerate(cells) if isinstance(cell, str) and not cell.isdecimal()
    ]
    if unplain:
        _settle_repeats(entries, unplain, role)
    # Longer columns come from programs, which neither drop a k nor mistype a digit.
    if unplain and len(cells) <= limits.FREE_TEXT_LINES:
        _check_scales(entries, role)
        _check_groups(entries, unplain, role)


def _settle_repeats(entries: Entries, unplain: list[int], role: str) -> None:
    """20x1500 is twenty of 1,500. So is 1500x20, if only that fits the amounts around it."""
    cells = entries.cells
    repeated = {at: found for at in unplain if (found := _PLAIN_REPEAT.fullmatch(str(cells[at])))}
    for at in repeated:
        if label := entries.labels[at]:
            why = f"could repeat an amount for {quoted(label)}, or have a digit mistyped"
            entries.ask(entries.rows[at], why, "Give each a line.", label, cells[at])
    unclear = {at: found for at, found in repeated.items() if int(found[1]) > int(found[2]) > 0}
    if not unclear:
        return
    others = [
        size for at, cell in enumerate(cells) if at not in unclear and (size := size_of(cell))
    ]
    least, most = min(others, default=0), max(others, default=0)
    for at, found in unclear.items():
        first, second = int(found[1]), int(found[2])
        fits = [least <= size * _FAR and size <= most * _FAR for size in (first, second)]
        if fits == [True, False] and not entries.is_counted(entries.rows[at]):
            cells[at] = f"{second}x{first}"
        elif fits != [False, True]:
            why = f"could be {first:,} amounts of {second:,}, or {second:,} of {first:,}"
            unit = f"${second}" if role == "prizes" else f"{second}chips"
            cure = f"Write {first}x{unit} for the first, or {second}x{first} for the second."
            entries.ask(entries.rows[at], why, cure, entries.labels[at], cells[at])


def _check_scales(entries: Entries, role: str) -> None:
    """Among 45k and 18k, a bare 32 may have lost its k."""
    cells = entries.cells
    sizes, forms = list(map(size_of, cells)), [written(str(cell)) for cell in cells]
    scaled = [at for at, form in enumerate(forms) if form and form.scaled]
    if not scaled or entries.scale:
        return
    largest = max(sizes[at] for at in scaled)
    bare = [at for at, form in enumerate(forms) if form and sizes[at] and not form.scaled]
    # A digit that is mistyped as a letter makes 45008 into 4500B.
    is_alone = len(scaled) == 1 and str(cells[scaled[0]])[-2].isdigit()
    if is_alone and bare and largest > _FAR * max(sizes[at] for at in bare):
        _ask(entries, scaled[0], "one with a digit mistyped")
        return
    for at in bare:
        with_k = 1000 * sizes[at]
        if role == "prizes":
            # A ladder falls, so 1k and 550 is ordinary, and neither 5k and 3 nor 5 and 3k is.
            could_have_k = with_k <= largest or (sizes[at] < 1000 and at < scaled[-1])
        else:
            # From four digits up, it must also be a believable stack with the k.
            could_have_k = sizes[at] < 1000 or with_k <= 4 * largest
        if could_have_k and not str(cells[at]).endswith("%"):
            _ask(entries, at, "one that has lost its k or M")


def _check_groups(entries: Entries, unplain: list[int], role: str) -> None:
    """Among 45000 and 18000, 32,00 has probably lost a digit, and is not 32 to the cent."""
    sizes = list(map(size_of, entries.cells))
    middle = median_high(sizes)
    for at in unplain:
        if _BROKEN_GROUP.fullmatch(str(entries.cells[at])) and not entries.reading.locale:
            # A prize is held against the next one down, and a stack against the middle one.
            usual = sum(sizes[at + 1 : at + 2]) if role == "prizes" else middle
            if 10 * sizes[at] < usual and usual >= 500:
                _ask(entries, at, "one with a broken group of digits")


def _ask(entries: Entries, at: int, other: str) -> None:
    row, cell = entries.rows[at], entries.cells[at]
    if row not in entries.remarks:
        why = f"could have the amount {show_chips(size_of(cell))}, or {other}"
        entries.ask(row, why, "Write all the amounts in full.", entries.labels[at], cell)
