"""How much icmkit takes on. Past a limit the refusal is immediate and names the limit."""

from icmkit.errors import InputError

PLAYERS = 2_000_000
STACK_RATIO = 1e12
FINISH_PROBABILITIES = 25_000_000
FILE_BYTES = 100_000_000
SEATS = 10
# In the currency's smallest unit. Beyond it a float cannot tell one cent from the next.
PAYABLE_UNITS = 10**14


def check_count(count: int, *, field: str, limit: int = PLAYERS) -> None:
    """Refuse more players or places than the limit."""
    if count > limit:
        things = "places" if field in ("prizes", "places") else "players"
        raise InputError(f"{count:,} {things} is past the limit of {limit:,}.", field=field)
