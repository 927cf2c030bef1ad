"""Win, tie and equity for hands or ranges."""

from collections.abc import Iterable
from dataclasses import dataclass

from icmkit.core.arrays import Progress
from icmkit.core.checks import as_count
from icmkit.core.errors import InputError, blaming, quoted
from icmkit.core.result import Result, distinct
from icmkit.core.words import counted
from icmkit.holdem.cards import card_names, check_distinct, parse_cards
from icmkit.holdem.notation import write_range
from icmkit.holdem.orders import pot_shares
from icmkit.holdem.ranges import Range, read_range
from icmkit.holdem.showdown import showdown


@dataclass(frozen=True)
class OddsInputs:
    ranges: tuple[str, ...]
    board: str
    dead: str


@dataclass(frozen=True)
class Odds(Result[OddsInputs]):
    """For each player: the chance of winning alone, of sharing, and the expected share of the pot.

    `standard_error` is that of the equity, from `samples` deals. Both are 0 when `exact`.
    """

    win: tuple[float, ...]
    tie: tuple[float, ...]
    equity: tuple[float, ...]
    exact: bool
    standard_error: tuple[float, ...]
    samples: int


def hand_odds(
    ranges: Iterable[Range | str],
    *,
    board: str = "",
    dead: str = "",
    seed: int = 0,
    progress: Progress | None = None,
) -> Odds:
    """Hold'em odds for 2 to 9 hands or ranges, with card removal.

    Exact for two ranges after the flop, for two before it when one is of whole classes and no card
    is dead, and for up to 2,000 matchups of any kind. Past that, 200,000 deals come from `seed`.
    """
    given = list(ranges) if isinstance(ranges, Iterable) and not isinstance(ranges, str) else []
    if not 2 <= len(given) <= 9:
        is_list = isinstance(ranges, Iterable) and not isinstance(ranges, str)
        got = f"got {counted(len(given), 'hand')}" if is_list else f"ranges is {quoted(ranges)}"
        raise InputError(f"{got}. Give 2 to 9 hands or ranges, like AhKh and QQ+.", field="ranges")
    weights, notices = [], []
    for at, hand_range in enumerate(given):
        with blaming(at):
            own, range_notices = read_range(hand_range, field="ranges")
        weights.append(own)
        notices += range_notices
    shown, out = parse_cards(board, field="board"), parse_cards(dead, field="dead")
    if len(shown) not in (0, 3, 4, 5):
        raise InputError(f"board is {quoted(board)}. Give 3, 4 or 5 cards.", field="board")
    check_distinct(shown + out, field="dead")
    if len(out) + 2 * len(given) + 5 > 52:
        raise InputError(f"{len(out)} dead cards leave too few to deal. Give fewer.", field="dead")
    seed = as_count(seed, field="seed", least=0)
    result = showdown(weights, board=shown, dead=out, seed=seed, progress=progress)
    shares = pot_shares(result.orders)
    hands = tuple(map(write_range, weights))
    return Odds(
        win=tuple((result.chances @ (shares == 1)).tolist()),
        tie=tuple((result.chances @ ((shares > 0) & (shares < 1))).tolist()),
        equity=tuple((result.chances @ shares).tolist()),
        exact=not result.samples,
        standard_error=tuple(result.standard_error(shares).tolist()),
        samples=result.samples,
        inputs=OddsInputs(hands, card_names(shown), card_names(out)),
        notices=distinct(notices),
    )
