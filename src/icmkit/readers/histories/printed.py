"""Text and amounts as poker sites print them."""

from decimal import Decimal

from icmkit.readers.notation import written

_TYPESET = str.maketrans("\u00a0\u202f’‘“”–", "  ''\"\"-")


def as_printed(text: str) -> str:
    """The line as the site wrote it, without what mail programs and forums have put in."""
    while text.endswith("=20"):  # a space at a line's end, in the source of an email
        text = text[:-3].rstrip()
    return text if text.isascii() else text.translate(_TYPESET)


def printed(text: str) -> Decimal | None:
    """An amount such as 1,500, 3.530 $ or 3.37k. No site gives three decimals, so those group."""
    found = written(text.strip())
    if found is None or found.times or found.percent:
        return None
    readings = [reading for reading in (found.dot, found.comma) if reading is not None]
    return min(readings) if found.scaled else max(readings)
