"""The ways that people write one amount, before its column settles which is meant."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from icmkit.readers.signs import SIGN

# A spreadsheet or JSON cell may hold a real number, whose meaning is not in doubt.
Cell: TypeAlias = str | int | float | Decimal

SPACES = " \u00a0\u202f\u2009"
SCALES = {
    word: power
    for power, words in {
        2: "hundred",
        3: "k к thousand thousands grand tsd tausend mille mila tys тыс 千",
        4: "万 萬",
        5: "lakh lakhs lac lacs",
        6: "m м mm kk mn mln mil mill mio million millions millionen millón millones milhão "
        "milhões milioni miljoen млн",
        7: "cr crore crores",
        9: "b bn billion",
    }.items()
    for word in words.split()
}
SCALE = "|".join(sorted(SCALES, key=len, reverse=True))
BIG_BLINDS = "bbs?|big blinds?|bigs|blinds"
# T45,000 is tournament chips. T1 and T12 are more likely tables.
CHIPS_SIGN = r"(?-i:T)\$?(?=\d[\d.,]{2}|\d+[km])"
_AMOUNT = re.compile(
    rf"(?:(?P<times>\d{{1,30}})\s?[x×*]\s?)?[~≈]?"
    rf"(?:(?P<before>{SIGN})\s*|(?P<chips>{CHIPS_SIGN}))?\+?"
    rf"(?P<digits>\d(?:[\d.,'’{SPACES}]*\d)?|[.,]\d+)(?:[.,/][-–]{{1,2}})?"
    rf"(?:e(?P<exponent>[-+]?\d{{1,2}})|\s?(?P<scale>{SCALE})(?:(?<=\w{{3}})\.)?)?"
    rf"\s*(?:(?P<after>{SIGN})|(?P<percent>%)|(?P<blinds>{BIG_BLINDS})|(?-i:chip)|chips)?"
    r"(?(times)|(?:\s?[x×*]\s?(?P<times_after>\d{1,7}))?)",
    re.IGNORECASE,
)
ERROR_CELL = re.compile(r"#(?:[A-ZÁÄÖÜ¡¿/0 ]{3,14}[!?]|N/?[AVD]|#+)|Err:5\d\d")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3}){1,9}")


def _number(decimal: str, group: str) -> re.Pattern[str]:
    mark = rf"[{group}'’{SPACES}]"
    western = rf"[1-9]\d{{0,2}}(?P<w>{mark})\d{{3}}(?:(?P=w)\d{{3}})*"
    indian = rf"[1-9]\d?(?P<i>{mark})(?:\d{{2}}(?P=i))+\d{{3}}"
    return re.compile(rf"(?P<whole>\d*|{western}|{indian})(?:[{decimal}](?P<part>\d+))?")


_NUMBERS = {".": _number(".", ","), ",": _number(",", ".")}
_NOT_DIGIT = re.compile(r"\D")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，％＄", "0123456789.,%$")
_SPACING = str.maketrans(SPACES + "’", " " * len(SPACES) + "'")


class Written(NamedTuple):
    """One amount, read with each decimal mark. A reading that breaks the grouping is None."""

    dot: Decimal | None
    comma: Decimal | None
    times: int | None = None
    signs: tuple[str, ...] = ()
    percent: bool = False
    scaled: bool = False
    blinds: bool = False
    # "mil" is a million in English, as it is read here, and a thousand in Portuguese and Spanish.
    mil: bool = False
    chips: bool = False  # it has the T of tournament chips


@lru_cache(maxsize=4096)
def written(text: str) -> Written | None:
    """What the text could mean, or None if it is not an amount."""
    if _GROUPED.fullmatch(text):  # the commonest form by far
        comma = Decimal(text.replace(",", ".")) if len(text) < 8 else None
        return Written(Decimal(text.replace(",", "")), comma)
    if text[:6].isalpha() and len(text) > 5:  # longer than any leading sign: a quick no for names
        return None
    text = text if text.isascii() else text.translate(_FULL_WIDTH)
    match = _AMOUNT.fullmatch(text) if len(text) < 80 else None
    if not match:
        return None
    scale = (match["scale"] or "").casefold()
    power = int(match["exponent"] or SCALES.get(scale, 0))
    digits = match["digits"].translate(_SPACING)
    dot, comma = (_reading(digits, mark, power) for mark in ".,")
    # 45e00 and 45x00 are 45000 with a digit mistyped. A true exponent follows a single digit.
    is_slip = re.search(r"^\d{2,}e\d|^\W\d+e\d|\de0|\de[2-9]\d|\d[x×*]0\d", text, re.IGNORECASE)
    signs = tuple(sign for sign in match.group("before", "after") if sign)
    # Matching without case lets a few look-alike letters through.
    if (dot is None and comma is None) or is_slip or any(char in text for char in "İıſ\u212a"):
        return None
    times = int(count) if (count := match["times"] or match["times_after"]) else None
    scaled = bool(match["scale"] or match["exponent"])
    percent, blinds = bool(match["percent"]), bool(match["blinds"])
    return Written(
        dot, comma, times, signs, percent, scaled, blinds, scale == "mil", bool(match["chips"])
    )


def _reading(digits: str, mark: str, power: int) -> Decimal | None:
    match = _NUMBERS[mark].fullmatch(digits)
    if not match:
        return None
    return Decimal(f"0{_NOT_DIGIT.sub('', match['whole'])}.{match['part'] or ''}E{power}")


def is_amount(cell: Cell) -> bool:
    return not isinstance(cell, str) or cell.isdecimal() or written(cell) is not None


def size_of(cell: Cell) -> float:
    """About how large an amount is, before its column has settled how to read it; else 0."""
    if not isinstance(cell, str) or (cell.isdecimal() and len(cell) < 80):
        return float(cell) if 0 <= float(str(cell)) < 1e80 else 0
    found = written(cell)
    readings = [float(reading) for reading in found[:2] if reading is not None] if found else [0]
    return min(readings) if found and found.scaled else max(readings)


def repeats(cell: Cell) -> int:
    """How many amounts a cell stands for: 20 for 20x1500."""
    found = written(cell) if isinstance(cell, str) and not cell.isdecimal() else None
    return (found and found.times) or 1
