"""Small pieces of English that messages and reports share."""

from collections.abc import Iterable, Sequence

from icmkit.errors import InputError, quoted


def ordinal(number: int) -> str:
    teen = number % 100 in (11, 12, 13)
    return f"{number:,}" + ("th" if teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th"))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], *, most: int = 4, last: str = "and") -> str:
    """Such as "A, B and C", or "A, B, C and 7 more"."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def versus(names: Sequence[str], seat: int, facing: Sequence[int]) -> str:
    """Such as "BB v CO, SB", or just "BTN" when first in."""
    return " v ".join(filter(None, [names[seat], ", ".join(names[one] for one in facing)]))


def as_names(names: Iterable[str] | None, players: int) -> list[str]:
    """One name for each player; a missing one becomes "Player 3"."""
    if names is None:
        return [f"Player {seat}" for seat in range(1, players + 1)]
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise InputError(
            f'names is {quoted(names)}. Give a list, like ["Al", "Bo"].', field="names"
        )
    given = [str(name) or f"Player {seat}" for seat, name in enumerate(names, 1)]
    if len(given) != players:
        raise InputError(
            f"got {counted(len(given), 'name')} for {counted(players, 'stack')}. "
            "Give one name for each stack.",
            field="names",
        )
    return given
