"""Writing cells so that they read back as they were."""

from icmkit.core.errors import printable

# A spreadsheet runs a cell that starts with one of these as a formula.
_FORMULA = tuple("=+-@＝＋－＠")


def as_safe_text(text: str) -> str:
    text = printable(text)
    return "'" + text if text.lstrip("' ").startswith(_FORMULA) else text


def unambiguous(number: str) -> str:
    """12.345 could be read back as twelve thousand; 12.3450 cannot."""
    return number + "0" if number[-4:-3] == "." else number


def from_safe_text(text: str) -> str:
    return text[1:] if text[:1] == "'" and text.lstrip("' ").startswith(_FORMULA) else text
