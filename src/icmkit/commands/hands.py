"""`hands`."""

from collections.abc import Iterator
from dataclasses import asdict, fields
from functools import cache
from itertools import chain, islice

from icmkit.commands.histories import HISTORIES, read_history, refuse_if_empty
from icmkit.commands.model import Command, Request
from icmkit.history.hand import Hand, Player
from icmkit.reports.files import Answer
from icmkit.reports.hands import Tally, hands_report, players_table, skip_warnings
from icmkit.reports.model import Report, Table
from icmkit.words import counted

_FIELDS = (
    "id",
    "site",
    "tournament",
    "small_blind",
    "big_blind",
    "pot",
    "hero",
    "board",
    "file",
    "line",
)
_PLAYER_FIELDS = [one.name for one in fields(Player)]


def _hands(request: Request) -> Answer:
    """One pass feeds whichever form is asked for, and the tally with it."""
    hands, tally = read_history(request), Tally(request.everything)
    source = iter(hands)
    first = list(islice(source, 1))
    if not first:
        refuse_if_empty(hands)

    def tallied() -> Iterator[Hand]:
        for hand in chain(first, source):
            tally.add(hand)
            yield hand
        if not request.on_screen:
            request.warnings += skip_warnings(hands.skipped)
            if hands.duplicates:
                request.warnings.append(f"Left out {counted(hands.duplicates, 'repeated hand')}.")

    stream = tallied()

    def blocks() -> Iterator[Table]:
        yield players_table([])
        while block := list(islice(stream, 500)):
            yield players_table(block)

    def skipped() -> Iterator[dict[str, object]]:
        yield from map(asdict, hands.skipped)

    @cache
    def report() -> Report:
        for _ in stream:
            pass
        return hands_report(tally, hands)

    if request.on_screen:  # now, while the progress bar is up
        report()
    return Answer(
        lambda: {"hands": map(_json, stream), "skipped": skipped()}, report, blocks=blocks
    )


def _json(hand: Hand) -> dict[str, object]:
    players = [{key: getattr(one, key) for key in _PLAYER_FIELDS} for one in hand.players]
    return {key: getattr(hand, key) for key in _FIELDS} | {"players": players}


HANDS = Command(
    "Read hand histories, and check each hand's chips.", "examples/sit-and-go", (HISTORIES,), _hands
)
