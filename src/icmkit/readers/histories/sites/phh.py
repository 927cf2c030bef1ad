"""The Poker Hand History format, which is TOML. Seats start from the small blind."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import PurePath
from typing import Any

from icmkit.core.errors import quoted
from icmkit.core.notices import Notice
from icmkit.readers.histories.draft import (
    Chips,
    Draft,
    Move,
    Seat,
    cash_game,
    damaged,
    other_game,
)
from icmkit.readers.histories.site import MOST_LINES, Block, FileFormat, Site
from icmkit.readers.histories.times import time_in

_SITE = "PHH"
_AS_TOURNAMENT = Notice(
    "read_as_tournament",
    "A PHH hand does not say whether it is from a cash game, so it is read as a tournament's.",
)
_START = re.compile(r"^variant\s*=\s*['\"]", re.MULTILINE)
_SECTION = re.compile(r"\[\s*([\w\"' -]+?)\s*\]\s*(?:#.*)?")  # .phhs has one for each hand
_ACTION = re.compile(
    r"d db (?P<board>\S+)|d dh p(?P<dealt>\d\d?) (?P<cards>\S+)"
    r"|p(?P<player>\d\d?) (?P<verb>f|cc|cbr|sm)(?: (?P<what>\S+))?"
)


def _read(lines: Sequence[str], file: str) -> Draft:
    section = _SECTION.fullmatch(lines[0])
    try:
        data = tomllib.loads("\n".join(lines[bool(section) :]), parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        raise damaged(f"it is not TOML ({str(error)[:80]})") from None
    if "variant" not in data:
        raise damaged("it has no variant")
    if data["variant"] != "NT":
        raise other_game()
    stacks = _amounts(data, "starting_stacks")
    antes, blinds = (_amounts(data, key, len(stacks)) for key in ("antes", "blinds_or_straddles"))
    if any(blinds[2:]):
        raise cash_game()
    names = _names(data, len(stacks))

    # The format belongs to no site, and its tournament hands are mostly from live events.
    draft = Draft(_SITE, blinds=(blinds[0], blinds[1]), by_cards=True, online=False)
    draft.id = str(data.get("hand", PurePath(file).stem + (f"-{section[1]}" if section else "")))
    draft.time = time_in("{}-{}-{} {}".format(*map(data.get, ("year", "month", "day", "time"))))
    draft.dead_antes = not data.get("ante_trimming_status")
    draft.tournament = str(data["event"]) if "event" in data else None
    if data.keys() & {"currency", "currency_symbol"} and "level" not in data:
        draft.notices = (_AS_TOURNAMENT,)
    for at, name in enumerate(names):
        draft.sit(name, Seat(at + 1, stacks[at]))
    if "finishing_stacks" in data:
        draft.final_stacks = _amounts(data, "finishing_stacks", len(stacks))
    elif isinstance(won := data.get("winnings"), list) and any(won):
        draft.collected = dict(zip(names, _amounts(data, "winnings", len(stacks)), strict=True))
    _post(draft, names[::-1] if len(names) == 2 else names, antes, blinds)
    actions = data.get("actions")
    if not isinstance(actions, list):
        raise damaged("it has no actions")
    for action in actions:
        if text := " ".join(str(action).partition("#")[0].split()):
            _act(draft, names, text)
    draft.identity = data.get("hand"), draft.tournament, draft.moves, draft.cards, draft.board
    return draft


def _names(data: dict[str, Any], count: int) -> list[str]:
    """A player with no name is called by the seat, as in p2. Equal names get the seat added."""
    given = data.get("players") or [""] * count
    if not isinstance(given, list) or not 2 <= len(given) == count:
        raise damaged("it needs two stacks or more, and as many players as stacks")
    names = [str(name or f"p{seat}") for seat, name in enumerate(given, 1)]
    if len(set(names)) < count:
        uses = Counter(names)
        names = [
            f"{name} (p{seat})" if uses[name] > 1 else name for seat, name in enumerate(names, 1)
        ]
    return names


def _amounts(data: dict[str, Any], key: str, count: int | None = None) -> list[Chips]:
    values = data.get(key)
    if not isinstance(values, list) or len(values) != (count or len(values)):
        raise damaged(f"{key} needs one amount for each player")
    return [_amount(value) for value in values]


def _amount(value: object) -> Chips:
    if not re.fullmatch(r"[0-9]{1,15}(\.[0-9]{1,9})?", str(value)):
        raise damaged(f"{quoted(value)} is not an amount")
    number = Decimal(str(value))
    return int(number) if number == int(number) else number


def _post(draft: Draft, names: list[str], antes: list[Chips], blinds: list[Chips]) -> None:
    left = {name: seat.stack for name, seat in draft.seats.items()}
    owed = [(name, "ante", ante) for name, ante in zip(names, antes, strict=True)]
    owed += zip(names, ("small blind", "big blind"), blinds, strict=False)
    for name, verb, amount in owed:
        if paid := min(amount, left[name]):
            left[name] -= paid
            draft.moves.append(Move(0, name, verb, paid))


def _act(draft: Draft, names: list[str], text: str) -> None:
    found = _ACTION.fullmatch(text)
    if not found or not 1 <= int(found["dealt"] or found["player"] or 1) <= len(names):
        raise damaged(f"{quoted(text)} is not an action")
    if found["board"]:
        draft.board += found["board"]
        return
    name, street = names[int(found["dealt"] or found["player"]) - 1], len(draft.board) // 2 - 2
    street, cards = max(street, 0), found["cards"] or found["what"]
    if found["verb"] == "cbr":
        draft.moves.append(Move(street, name, "raise", total=_amount(found["what"])))
    elif found["verb"] in ("f", "cc"):
        draft.moves.append(Move(street, name, "fold" if found["verb"] == "f" else "call"))
    elif cards is None:
        draft.mucked.add(name)
    elif "?" not in cards and cards != "-":
        draft.cards[name] = cards


def _detect(name: str, head: str) -> bool:
    return name.endswith((".phh", ".phhs")) or bool(_START.search(head))


def _split(lines: Iterable[tuple[int, str]]) -> Iterator[Block]:
    block = None
    for number, line in lines:
        if block is None and line.startswith("#"):
            continue
        if block is None or _SECTION.fullmatch(line):
            if block:
                yield block
            block = Block(number, [], _read)
        if len(block.lines) < MOST_LINES:
            block.lines.append(line)
    if block:
        yield block


PHH = Site(_SITE, files=FileFormat(_detect, _split))
