"""`review`: the hero's decisions, ranked by what they lost."""

import os
from collections.abc import Iterable, Mapping
from typing import TypeAlias, TypeVar

from icmkit.core.arrays import Number, Numbers, Progress
from icmkit.core.checks import as_number
from icmkit.core.errors import InputError, quoted
from icmkit.player.reviewing.hand_spots import PUSH_FOLD_DEPTH, SpotFinder
from icmkit.player.reviewing.result import Review
from icmkit.player.reviewing.reviewer import Reviewer
from icmkit.player.reviewing.running import Runner
from icmkit.player.reviewing.stored_verdicts import Cache
from icmkit.player.tournaments.overrides import Overrides
from icmkit.readers.histories.hand import Hand
from icmkit.readers.histories.reading import read_hands
from icmkit.solvers.horizon import Hands as HandsAhead
from icmkit.solvers.horizon import as_look_ahead

Value = TypeVar("Value")
ById: TypeAlias = Value | Mapping[str | int | None, Value] | None


class _Default(int):
    """An int of its own type, so that `is` can tell the default from the same number given.

    The default depth becomes deeper with `raises`, but a depth that the caller gave does not.
    """


_PUSH_FOLD_DEPTH = _Default(PUSH_FOLD_DEPTH)
_PUSH_FOLD = (
    "Opponents are taken to play the equilibrium ranges of push/fold, and calling an all-in counts "
    "as being all in. An all-in after the flop is judged against a tight and a loose range."
)
_RAISES = (
    "Opponents are taken to play the equilibrium ranges for the sizes that were played. Play after "
    "the flop is a small model: a cost within its error, 0.1 to 0.5 big blinds by the pot, is no "
    "mistake."
)


def review(
    hands: Iterable[Hand] | str | os.PathLike[str],
    *,
    prizes: ById[Numbers] = None,
    currency: ById[str] = None,
    single_table: bool = False,
    field: ById[Numbers] = None,
    players_left: ById[int] = None,
    chips_in_play: ById[Number] = None,
    hero: str | None = None,
    raises: bool = False,
    look_ahead: HandsAhead | None = None,
    progressive: ById[Number | str] = None,
    bounties: ById[bool | Number] = True,
    mystery: ById[Number | Numbers] = None,
    mystery_from: ById[int] = None,
    chip_ev: bool = False,
    max_big_blinds: Number | None = _PUSH_FOLD_DEPTH,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    encoding: str | None = None,
    cache: Cache = False,
) -> Review:
    """Solve each push/fold spot in `hands`, which come from `read_hands`, and value each all-in.

    With `raises`, solve every decision before the flop. `max_big_blinds` is then 40, and else 15.
    `look_ahead` values each ending in money by playing that many more hands, or "auto".

    Each tournament is worked out from its files, and what they leave open is estimated. A hand is
    judged in chips only if nothing shows what was played for, or with `chip_ev`.

    `prizes`, `currency`, `field`, `players_left`, `chips_in_play`, `progressive`, `bounties`,
    `mystery` and `mystery_from` win over the files. Each is one value for every tournament, or a
    mapping from tournament ids, with None for the rest. `players_left` takes a hand's id too.
    `bounties` is an amount for every head, or False to leave them out.

    It uses every core, or `workers` processes, or the Dask cluster at `scheduler`. With `cache`,
    verdicts are kept on disk, and a later review solves only what is new.
    """
    overrides = Overrides(
        prizes=prizes,
        currency=currency,
        single_table=single_table,
        field=field,
        players_left=players_left,
        chips_in_play=chips_in_play,
        progressive=progressive,
        bounties=bounties,
        mystery=mystery,
        mystery_from=mystery_from,
    )
    is_given = max_big_blinds is not None and max_big_blinds is not _PUSH_FOLD_DEPTH
    depth = as_number(max_big_blinds, field="max_big_blinds") if is_given else None
    if chip_ev and (prizes is not None or look_ahead is not None):
        raise InputError(
            "chip EV takes no prizes and no look-ahead. Give one or the other.", field="chip_ev"
        )
    runner = Runner(workers, scheduler, progress, cache)
    hands = read_hands(hands, encoding=encoding) if isinstance(hands, str | os.PathLike) else hands
    if not isinstance(hands, Iterable):
        raise InputError(f"hands is {quoted(hands)}. Give the result of read_hands.", field="hands")
    asked = as_look_ahead(look_ahead)
    if asked and asked.next_blinds:
        raise InputError(
            "each hand has blinds of its own, so a review takes no rise. Give a number of hands.",
            field="look_ahead",
        )
    reviewer = Reviewer(SpotFinder(depth, bool(raises)), hero, asked, bool(chip_ev))
    for hand in hands:
        reviewer.read(hand)
    reviewer.reconstruct(overrides, hands)
    reviewer.solve(runner)
    return reviewer.review(hands, overrides, _RAISES if raises else _PUSH_FOLD)
