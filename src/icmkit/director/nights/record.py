"""The saved night: its settings as typed, and what happened. docs/night.md has the format."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Any, NoReturn

from icmkit.core.errors import InputError, quoted
from icmkit.readers.json_sheets import parse_json

FORMAT, VERSION = "icmkit night", 1
_KINDS = ("entry", "rebuy", "add_on", "bust", "save", "deal")
_MOST_EVENTS = 20_000


@dataclass(frozen=True)
class Agreed:
    """A deal. `amounts` are by player, most chips first."""

    amounts: tuple[tuple[str, Decimal], ...]
    reserve: Decimal
    tip: Decimal


@dataclass(frozen=True)
class Event:
    """A bust that is `together` shares its places with the one before it."""

    kind: str
    player: str = ""
    together: bool = False
    deal: Agreed | None = None
    prizes: tuple[Decimal, ...] = ()  # the ladder that a save or a deal leaves


@dataclass(frozen=True)
class Record:
    """A saved night. It keeps its `prizes`, so that a later change to the curve cannot alter it."""

    id: str
    settings: Mapping[str, str]
    events: tuple[Event, ...]
    prizes: tuple[Decimal, ...]


def record_of(text: str, name: str) -> Record:
    """Read a saved night's JSON. `name` is the file's, for the message if it is refused."""

    def refuse(fault: str) -> NoReturn:
        raise InputError(f"{quoted(name)} {fault}.", field="text", code="unreadable")

    try:
        saved = parse_json(text.encode(errors="replace"))
    except ValueError:
        refuse("is damaged, or is not a saved night")
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        refuse("is not a saved night. Save one on the Clock page")
    if isinstance(version := saved.get("version"), int) and version > VERSION:
        refuse(f"is from a newer icmkit, in format {version}. Update icmkit to open it")
    try:
        return _record(saved)
    except _DamagedError as part:
        refuse(f"is damaged: it has no readable {part}")


class _DamagedError(Exception):
    pass


def _is_whole(value: Any) -> bool:
    return type(value) is int and value >= 0


def _is_time(value: Any) -> bool:
    return value is None or _is_whole(value)


def _checked(value: Any, kind: type, part: str, *, is_sound: bool = True) -> Any:
    if not (isinstance(value, kind) and is_sound):
        raise _DamagedError(part)
    return value


def _record(saved: dict[str, Any]) -> Record:
    _checked(saved.get("version"), int, "version", is_sound=saved.get("version") == VERSION)
    settings = _checked(saved.get("settings"), dict, "settings")
    for key, value in settings.items():
        _checked(value, str, f"setting {quoted(key)}")
    clock = _checked(saved.get("clock"), dict, "clock")
    times = (clock.get(key, "") for key in ("left", "since"))
    _checked(
        clock, dict, "clock", is_sound=_is_whole(clock.get("level")) and all(map(_is_time, times))
    )
    events = _checked(saved.get("events"), list, "events")
    _checked(events, list, "events", is_sound=len(events) <= _MOST_EVENTS)
    return Record(
        _checked(saved.get("id"), str, "id"),
        settings,
        tuple(_event(event, f"event {number:,}") for number, event in enumerate(events, 1)),
        _amounts(saved.get("prizes", []), "prizes"),
    )


def _event(saved: Any, part: str) -> Event:
    kind = _checked(saved, dict, part).get("kind")
    _checked(kind, str, part, is_sound=kind in _KINDS)
    if kind == "save":
        return Event(kind, prizes=_amounts(saved.get("prizes"), part))
    if kind != "deal":
        return Event(
            kind,
            _name(saved.get("player"), part),
            _checked(saved.get("together", False), bool, part),
        )
    names = [_name(player, part) for player in _checked(saved.get("players"), list, part)]
    amounts = _amounts(saved.get("amounts"), part)
    _checked(names, list, part, is_sound=len(names) == len(amounts))
    reserve, tip = _amounts([saved.get("reserve"), saved.get("tip")], part)
    pairs = tuple(zip(names, amounts, strict=True))
    return Event(kind, deal=Agreed(pairs, reserve, tip), prizes=_amounts(saved.get("prizes"), part))


def _name(saved: Any, part: str) -> str:
    name = " ".join(_checked(saved, str, part).split())
    return str(_checked(name, str, part, is_sound=bool(name)))


def _amounts(saved: Any, part: str) -> tuple[Decimal, ...]:
    texts = [_checked(prize, str, part) for prize in _checked(saved, list, part)]
    try:
        amounts = tuple(map(Decimal, texts))
    except InvalidOperation:
        raise _DamagedError(part) from None
    is_sound = all(
        paid.is_finite() and 0 <= paid < 10**15 and paid == round(paid, 8) for paid in amounts
    )
    _checked(amounts, tuple, part, is_sound=is_sound)
    return amounts
