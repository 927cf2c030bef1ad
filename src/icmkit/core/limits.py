"""How much icmkit takes on. Past a limit the refusal is immediate and names the limit."""

from dataclasses import dataclass

from icmkit.core.errors import LimitError

PLAYERS = 2_000_000
STACK_RATIO = 1e12
FINISH_PROBABILITIES = 25_000_000
FREE_TEXT_LINES = 20_000
FILE_BYTES = 100_000_000
# A zip of histories may unpack to a gigabyte, or to this many times its size if that is more.
ZIP_BYTES, ZIP_RATIO = 1_000_000_000, 200
# It may hold this many files, or one for each so many bytes of its size if that is more.
ZIP_FILES, ZIP_BYTES_PER_FILE = 10_000, 20
ZIP_DEPTH = 3
SEATS = 10
HANDS_AHEAD = 60
CHART_ROWS, CHART_ENTRIES = 200, 1_000  # of a payout chart
CHART_DEPTHS, CHART_BIG_BLINDS = 60, 200  # of a push/fold chart
GAMES, KINDS_OF_GAME = 100_000, 20  # of a forecast of variance
# These limit the actions in a tree of the betting before the flop, which take about 40 KB each. A
# tree may start with as many as the first number, and stops growing at the second, so that a solve
# stays under 2 GB.
TREE_NODES, GROWN_TREE_NODES = 32_000, 36_000
# The largest amount that can be paid, counted in the currency's smallest unit. Beyond it a float
# cannot tell one cent from the next.
PAYABLE_UNITS = 10**14


REQUEST_PLAYERS = 50_000
REQUEST_BYTES = 20_000_000
REQUEST_UNPACKED_BYTES = 200_000_000
_OF_PLACES = ("prizes", "places")


@dataclass(frozen=True)
class Budget:
    """The limits for one request. The server's are tighter than the terminal's."""

    players: int = PLAYERS
    places: int = PLAYERS
    finishes: int = FINISH_PROBABILITIES
    unpacked_bytes: int | None = None  # of hand histories, which stream
    workers: int | None = None

    def limit_on(self, field: str) -> int:
        return self.places if field in _OF_PLACES else self.players

    def check(self, count: int, *, field: str) -> None:
        """Refuse more players or places than the limit."""
        things, limit = "places" if field in _OF_PLACES else "players", self.limit_on(field)
        if count > limit:
            raise LimitError(f"{count:,} {things} is past the limit of {limit:,}.", field=field)

    def check_finishes(self, count: int) -> None:
        if count > self.finishes:
            raise LimitError(
                f"{count:,} finish probabilities is past the limit of {self.finishes:,} in one "
                "answer. Ask for fewer players or places.",
                field="places",
            )


FULL = Budget()
REQUEST = Budget(
    REQUEST_PLAYERS,
    places=250_000,
    finishes=2_500_000,
    unpacked_bytes=REQUEST_UNPACKED_BYTES,
    workers=1,
)
check_count = FULL.check
