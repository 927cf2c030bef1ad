"""Where the bubble is, and whether a player finishes there too often."""

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from icmkit.core.ladder import bubble_places
from icmkit.core.money import unit_of
from icmkit.core.notices import Notice
from icmkit.core.option_names import option
from icmkit.core.words import counted, listed, ordinal
from icmkit.player.results.luck import at_least
from icmkit.player.results.record import Finish

UNLIKELY = 0.05
# A result is set aside only if this many others contradict it, for each one that is set aside.
_OUTVOTED = 3


@dataclass(frozen=True)
class Bubbles:
    """The bubble test over all sizes: `tournaments` with a known bubble, and `finishes` on it."""

    tournaments: int
    finishes: int
    expected: float
    chance: float
    is_tall: bool


def bubble_of(paid: int | None, entrants: int) -> range:
    """The places that are the bubble, which are none if the places paid are not known."""
    places = bubble_places(paid) if paid else range(0)
    return range(places.start, min(places.stop, entrants + 1))


def bubble_test(
    sizes: Mapping[int, list[Finish]], paid: Mapping[int, int | None]
) -> Bubbles | None:
    """Test whether the player finishes on the bubble more often than chance would give.

    `sizes` and `paid` are keyed by the number of entrants. A result that states its own places paid
    uses those instead of `paid`.
    """
    finishes = 0
    chances: list[float] = []
    seen: list[tuple[int, float]] = []
    for entrants, results in sizes.items():
        own = [result.paid if _fits_its_own(result) else paid[entrants] for result in results]
        bubbles = [bubble_of(places, entrants) for places in own]
        finishes += sum(
            result.place in bubble for result, bubble in zip(results, bubbles, strict=True)
        )
        # Prizes alone pin down the places paid only once the player has finished on the bubble. If
        # other sizes are left out for lack of that, this size is in the test just because it has a
        # bubble finish. `at_least` allows for that bias.
        is_inferred = not any(result.paid for result in results)
        if bubbles[0] and is_inferred and None in paid.values():
            seen.append((len(results), len(bubbles[0]) / entrants))
        else:
            chances += [len(bubble) / entrants for bubble in bubbles if bubble]
    if not (chances or seen):
        return None
    chance = at_least(finishes, chances, seen)
    expected = math.fsum([*chances, *(tries * each for tries, each in seen)])
    tournaments = len(chances) + sum(tries for tries, _ in seen)
    # In a large field one bubble is always unlikely, and shows nothing.
    return Bubbles(tournaments, finishes, expected, chance, chance < UNLIKELY and finishes > 1)


def places_paid(results: list[Finish], notices: list[Notice]) -> int | None:
    """The places paid in tournaments of one size, or None if that is unclear.

    If the results do not state it, it lies between the worst place that won a prize and the best
    place that won none.
    """
    entrants = results[0].entrants
    stated = {result.paid for result in results if result.paid}
    telling = [result for result in results if result.cashed is not None]
    if len(stated) < 2 and (odd := _odd_results(telling)):
        notices.append(_odd_notice(odd))
        left_out = set(odd)
        telling = [result for result in telling if result not in left_out]
    fewest = max((_place(result) for result in telling if result.cashed), default=1)
    most = (
        min((_place(result) for result in telling if not result.cashed), default=entrants + 1) - 1
    )
    about = f"The {entrants:,}-player tournaments"
    if len(stated) > 1 or fewest > most:
        said = f"{about} do not all pay the same places. {_unmarked(results)}"
        notices.append(Notice("places_paid_differ", said, "paid"))
        return None
    if stated and not fewest <= max(stated) <= most:
        said = (
            f"{about} cannot pay {counted(max(stated), 'place')}: by the prizes won they pay from "
            f"{fewest:,} to {most:,}. {_unmarked(results)}"
        )
        notices.append(Notice("paid_does_not_fit", said, "paid"))
        return None
    if stated or fewest == most or entrants == 2:
        return max(stated, default=fewest)
    if len(results) > 1:
        said = (
            f"{about} pay from {fewest:,} to {most:,} places, so they are not in the bubble test. "
            f"Give {option('settle', f'paid of {entrants}=PLACES')} to say how many."
        )
        notices.append(Notice("places_paid_unknown", said, "paid"))
    return None


def _odd_results(results: list[Finish]) -> list[Finish]:
    """The few results that contradict all the others about the places paid.

    The list is empty unless the others clearly outvote them.
    """
    cashes = sorted(_place(result) for result in results if result.cashed)
    blanks = sorted(_place(result) for result in results if not result.cashed)
    misfits = {
        paid: len(cashes) - bisect_right(cashes, paid) + bisect_right(blanks, paid)
        for paid in {1, *cashes, *blanks}
    }
    fewest = min(misfits.values())
    paid, *others = (paid for paid, count in misfits.items() if count == fewest)
    if others or not 0 < fewest <= max(len(results) // 10, 1):
        return []
    odd = [result for result in results if result.cashed != (_place(result) <= paid)]
    for result in odd:
        against = (
            bisect_right(blanks, _place(result))
            if result.cashed
            else len(cashes) - bisect_right(cashes, _place(result) - 1)
        )
        if against < _OUTVOTED * len(odd) or _fits_its_own(result):
            return []
    return odd


def _odd_notice(odd: list[Finish]) -> Notice:
    def words(result: Finish) -> str:
        won = "a ticket" if result.prize is None else unit_of(result.currency).show(result.prize)
        return (
            f"{result.source} ({ordinal(_place(result))} won {won if result.cashed else 'nothing'})"
        )

    said = (
        f"The bubble of the {odd[0].entrants:,}-player tournaments is placed without "
        f"{listed([words(result) for result in odd])}, which the other results contradict. Every "
        "result still counts in the figures."
    )
    return Notice("odd_result", said, "paid")


def _unmarked(results: Sequence[Finish]) -> str:
    """A sentence on how the bubble test treats a size whose tournaments pay different places."""
    own = [result for result in results if _fits_its_own(result)]
    tested = sum(bool(bubble_of(result.paid, result.entrants)) for result in own)
    if not tested:
        return "They are left out of the bubble test."
    return (
        f"The bubble test takes the {tested:,} with places paid stated, each at its own bubble, so "
        "the chart singles out no place."
    )


def _fits_its_own(result: Finish) -> bool:
    """Whether the result itself states its places paid, and agrees with them."""
    if not result.paid or result.paid_is_given:
        return False
    return result.cashed == (_place(result) <= result.paid)


def _place(result: Finish) -> int:
    assert result.place, "only results with a place come here"
    return result.place
