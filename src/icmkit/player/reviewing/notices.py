"""Notices that a review gives once, however many tournaments or hands they apply to."""

from collections.abc import Iterable, Iterator, Mapping

from icmkit.core.notices import Notice
from icmkit.core.option_names import option
from icmkit.core.words import counted, listed
from icmkit.player.reviewing.findings import Tournament

# For each thing that a tournament can lack: the reason, and how to supply it.
NEEDS = {
    "prizes": (
        "the prizes are unknown",
        f"Add a finished summary to the folder, or give {option('prizes')}.",
    ),
    "field": (
        "the rest of the field is unknown",
        f"A table is not the field: say that it is ({option('single_table')}), or give "
        f"{option('chips_in_play')}, with {option('players_left')} for hands before the final "
        "table.",
    ),
}


def need_notices(tournaments: Iterable[Tournament]) -> Iterator[Notice]:
    for need, (_, cure) in NEEDS.items():
        if ids := [
            tournament.id or "one without an id"
            for tournament in tournaments
            if need in tournament.needs
        ]:
            which = f"{'tournaments' if ids[1:] else 'tournament'} {listed(ids)}"
            said = f"Some hands are not valued in money without the {need} of {which}. {cure}"
            yield Notice(f"needs_{need}", said, need)


def look_ahead_notices(hands: Mapping[Notice, list[str]]) -> Iterator[Notice]:
    """Each of the look-ahead's notices once, naming the hands that it applies to."""
    for notice, every in hands.items():
        ids = list(dict.fromkeys(every))
        where = f"That is in {counted(len(ids), 'hand')}: {listed(ids, most=3)}."
        yield Notice(notice.code, f"{notice.template} {where}", notice.field)
