"""What a review finds."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from icmkit.core.arrays import Floats
from icmkit.core.ladder import bubble_places
from icmkit.player.reviewing.all_in_faced import AllInFaced
from icmkit.player.reviewing.spots import Play
from icmkit.solvers.horizon import Horizon
from icmkit.solvers.table import Table

STAGES = ("before the bubble", "bubble", "in the money", "heads-up")
UNKNOWN_STAGE = "unknown"  # of a decision in chips
MISTAKES = tuple(
    f"{fault} {play}" for play in ("push", "call", "raise", "limp") for fault in ("missed", "loose")
)


def stage_of(players_left: int, places_paid: int) -> str:
    if players_left == 2:
        return "heads-up"
    if players_left <= places_paid:
        return "in the money"
    return "bubble" if players_left in bubble_places(places_paid) else STAGES[0]


@dataclass(frozen=True)
class Alternative:
    """A play that was open to the hero. `cost` is what it loses against the best of them."""

    play: Play
    label: str
    cost: float
    frequency: float  # how often the solver makes it with this hand
    range: str = dataclasses.field(default="", repr=False)  # all the hands that it makes it with


@dataclass(frozen=True)
class AssumedRange:
    """The hands that the solver gives an opponent for an action, before the hero's or after it."""

    seat: int
    action: str
    share: float
    range: str
    line: str | None = None  # with raises, the line that ends in this action


@dataclass(frozen=True)
class Decision:
    """One of the hero's decisions, with its verdict.

    `loss` is what the hero's play cost. It is in money, or in big blinds if there are no `prizes`.

    A push/fold decision has no `line`. Its solution is `push_fold(table, prizes=prizes).node(seat,
    facing)`, `range` is the hands that go all in, and `gain` is what going all in is worth over
    folding.

    With a `line`, the solution is `preflop(table, prizes=prizes, line=line)`, and `range` and
    `gain` are those of the best play other than a fold.

    After the flop, `faced` has the board and the bets for `call_or_fold`. `gain` is that of a call
    against the first of the two ranges `assumed`, and `range` is empty.

    Plays that are at most `margin` apart, in the unit of `loss`, count as equally good.

    `flips` is true if the verdict would be the opposite against looser opponents. With a
    `look_ahead`, `by_icm` is the same decision judged without it.

    `estimated` is true unless the files or the options fix the prizes and the field. The figures
    are then those of the likeliest tournament, and `loss_range` is the least and the most that the
    play lost in all the plausible ones. If those disagree on the play, the verdict is not `settled`
    and is no mistake. `depends_on` then names the options that would settle it.

    `buy_in` is the cost of one entry in the unit of `loss`, if that is known.
    """

    hand_id: str
    cards: str
    played: Play
    best: Play
    loss: float
    gain: float = dataclasses.field(repr=False)
    mistake: str | None = dataclasses.field(repr=False)
    currency: str | None = dataclasses.field(repr=False)
    site: str = dataclasses.field(repr=False)
    tournament: str | None = dataclasses.field(repr=False)
    stage: str = dataclasses.field(repr=False)
    big_blinds: float = dataclasses.field(repr=False)
    seat: int = dataclasses.field(repr=False)
    facing: tuple[int, ...] = dataclasses.field(repr=False)
    range: str = dataclasses.field(repr=False)
    table: Table = dataclasses.field(repr=False, compare=False)
    prizes: Floats = dataclasses.field(repr=False, compare=False)
    line: str | None = dataclasses.field(default=None, repr=False)
    verdict: str = dataclasses.field(default="", repr=False)
    alternatives: tuple[Alternative, ...] = dataclasses.field(default=(), repr=False)
    assumed: tuple[AssumedRange, ...] = dataclasses.field(default=(), repr=False)
    margin: float = dataclasses.field(default=0.0, repr=False)
    faced: AllInFaced | None = dataclasses.field(default=None, repr=False, compare=False)
    flips: bool = dataclasses.field(default=False, repr=False)
    step: str = dataclasses.field(default="", repr=False)  # the play made, as a line writes it
    look_ahead: Horizon | None = dataclasses.field(default=None, repr=False)
    by_icm: "Decision | None" = dataclasses.field(default=None, repr=False)
    street: str = dataclasses.field(default="preflop", repr=False)
    time: datetime | None = dataclasses.field(default=None, repr=False)  # as the site printed it
    estimated: bool = dataclasses.field(default=False, repr=False)
    loss_range: tuple[float, float] = dataclasses.field(default=(0.0, 0.0), repr=False)
    depends_on: tuple[str, ...] = dataclasses.field(default=(), repr=False)
    buy_in: float | None = dataclasses.field(default=None, repr=False)

    @property
    def settled(self) -> bool:
        return not self.depends_on

    @property
    def is_mistake(self) -> bool:
        return self.mistake is not None

    @property
    def cost(self) -> float | None:
        """`loss` in buy-ins, if the buy-in is known."""
        return self.loss / self.buy_in if self.buy_in else None

    @property
    def position(self) -> str:
        return self.table.positions[self.seat]

    @property
    def in_chips(self) -> bool:
        return not len(self.prizes)


@dataclass(frozen=True)
class Luck:
    """The hero's equity after an all-in: `actual` less `expected` is `luck`.

    `chip_luck` is the same difference in the hero's stack, and `big_blind` is that hand's.
    """

    hand_id: str
    cards: str
    against: tuple[str, ...]
    board: str  # when the betting ended
    pot_share: float
    expected: float
    actual: float
    luck: float
    currency: str | None
    chip_luck: float
    big_blind: float
    site: str
    tournament: str | None


@dataclass(frozen=True, slots=True)
class NotReviewed:
    """A decision or an all-in that was left out. `reason` is for people, `code` for programs."""

    hand_id: str
    reason: str
    street: str
    tournament: str | None
    code: str


@dataclass(frozen=True)
class Total:
    """The decisions of one stage, or one kind of mistake."""

    label: str
    currency: str | None
    decisions: int
    mistakes: int
    loss: float


@dataclass(frozen=True)
class Tournament:
    """One tournament of a review, and what was assumed about it.

    `needs` holds "prizes" or "field" if a hand could not be valued in money for lack of that.
    `prizes` and `entrants` are those of the likeliest tournament, and `evidence` is what the files
    showed of it. `format` is its kind, such as "sit-and-go" or "Mystery Battle Royale".
    `chips_won` is the hero's net chips over its hands.
    """

    id: str | None
    site: str
    hands: int
    reviewed: int
    needs: tuple[str, ...]
    assumptions: tuple[str, ...]
    buy_in: str
    title: str
    prizes: Sequence[Decimal]
    currency: str | None
    entrants: int | None
    format: str
    evidence: tuple[str, ...]
    is_spin: bool
    chips_won: float = 0
