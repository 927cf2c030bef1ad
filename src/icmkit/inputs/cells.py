"""Keeping text as text in a CSV file, and getting it back."""

from icmkit.errors import printable

# A spreadsheet runs a cell that starts with one of these as a formula.
_FORMULA = tuple("=+-@＝＋－＠")


def as_safe_text(text: str) -> str:
    text = printable(text)
    return "'" + text if text.lstrip("' ").startswith(_FORMULA) else text


def from_safe_text(text: str) -> str:
    return text[1:] if text[:1] == "'" and text.lstrip("' ").startswith(_FORMULA) else text
