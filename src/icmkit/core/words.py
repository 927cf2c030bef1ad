"""Small pieces of English that messages and reports share."""

from collections.abc import Sequence


def ordinal(number: int) -> str:
    teen = number % 100 in (11, 12, 13)
    return f"{number:,}" + ("th" if teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th"))


def span(first: int, last: int) -> str:
    """Such as "4-6", or just "4"."""
    return f"{first}-{last}" if last > first else str(first)


def ordinals(first: int, last: int) -> str:
    """Such as "4th-6th", or just "4th"."""
    return ordinal(first) if first == last else f"{ordinal(first)}-{ordinal(last)}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], *, most: int = 4, last: str = "and") -> str:
    """Such as "A, B and C", or "A, B, C and 7 more"."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def versus(names: Sequence[str], seat: int, facing: Sequence[int]) -> str:
    """Such as "BB v CO, SB", or just "BTN" when first in."""
    return " v ".join(
        filter(None, [names[seat], ", ".join(names[opponent] for opponent in facing)])
    )
