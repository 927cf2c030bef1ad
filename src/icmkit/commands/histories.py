"""The options that give hand histories, and what is known of their tournaments."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from icmkit.commands.model import Option, Request, by_tournament
from icmkit.commands.seating import read_field
from icmkit.commands.standings import read_prizes
from icmkit.errors import InputError, quoted
from icmkit.history.files import files_in
from icmkit.history.reading import NOTHING_KNOWN, Hands
from icmkit.inputs.sources import Upload

HISTORIES = Option(
    "text", "PATH...", "Give files, folders or zips, or - for standard input.", "histories", True
)
SITES = "PokerStars, GGPoker, Winamax, WPN, 888, partypoker or PHH"


def sources(request: Request, name: str = "text") -> list[Path | Upload]:
    """Only the terminal makes a `Path`. Text is always the contents, and never a file's name."""
    found: list[Path | Upload] = []
    given = request.many(name)
    for number, one in enumerate(given, 1):
        if isinstance(one, str):
            one = Upload(f"text {number}" if given[1:] else "text", one.encode(errors="replace"))
        if not isinstance(one, Path | Upload):
            raise InputError(f"{name} holds {quoted(one)}. Give a file's contents.", field=name)
        found.append(one)
    return found


def read_history(request: Request, name: str = "text") -> Hands:
    return Hands(files_in(sources(request, name), field=name), request.progress, request.budget)


def refuse_if_empty(hands: Hands, name: str = "text") -> None:
    """For files that gave no hand. Unless one was skipped, they are the wrong files."""
    if all(one.reason == NOTHING_KNOWN for one in hands.skipped):
        only = ", only summaries" if hands.summaries else ""
        raise InputError(f"there are no hands here{only}. Give histories from {SITES}.", field=name)


def read_wishes(request: Request) -> dict[str, Any]:
    """The keywords of `review` that can differ by tournament."""
    names = ("prizes", "pool", "field", "players_left", "chips_in_play")
    given = {name: by_tournament(request.options.get(name), name) for name in names}
    wishes: dict[str, dict[str | None, Any]] = {name: {} for name in (*names, "currency")}
    for key in dict.fromkeys(key for by_id in given.values() for key in by_id):
        options = {name: by_id.get(key, by_id.get("")) for name, by_id in given.items()}
        if options["pool"] is not None and not given["prizes"]:
            raise InputError("a pool is for prizes in percentages. Add --prizes.", field="prizes")
        own = replace(request, options={**request.options, **options})
        found = read_field(own) | {"prizes": read_prizes(own, [], 0)[0], "currency": own.currency}
        for name, value in found.items():
            if value is not None:
                wishes[name][key or None] = value
    del wishes["pool"]
    return {**wishes, "single_table": request.flag("single_table")}
