"""Notices that a review gives once, however many tournaments or hands they apply to."""

from collections.abc import Iterable, Iterator, Mapping

from icmkit.core.notices import Notice
from icmkit.core.option_names import option
from icmkit.core.words import counted, listed
from icmkit.player.reviewing.findings import Tournament


def need_notices(tournaments: Iterable[Tournament]) -> Iterator[Notice]:
    if ids := [found.id or "one without an id" for found in tournaments if found.needs]:
        which = f"{'tournaments' if ids[1:] else 'tournament'} {listed(ids)}"
        said = (
            f"The files of {which} show no buy-in, pool or prize, so the hands are judged in "
            f"chips. For verdicts in money, give {option('prizes')}."
        )
        yield Notice("needs_prizes", said, "prizes")


def look_ahead_notices(hands: Mapping[Notice, list[str]]) -> Iterator[Notice]:
    """Each of the look-ahead's notices once, naming the hands that it applies to."""
    for notice, every in hands.items():
        ids = list(dict.fromkeys(every))
        where = f"That is in {counted(len(ids), 'hand')}: {listed(ids, most=3)}."
        yield Notice(notice.code, f"{notice.template} {where}", notice.field)
