"""The events of a night's log, and the fields that each kind has. docs/night.md explains them."""

from collections.abc import Callable
from decimal import Decimal, InvalidOperation
from typing import Any, NoReturn, TypeAlias

from icmkit.core import limits
from icmkit.core.errors import InputError

Event: TypeAlias = dict[str, Any]
Check: TypeAlias = Callable[[Any], bool]

PURCHASES = ("entry", "rebuy", "add_on")
CLOCK_KINDS = ("start", "pause", "next", "back", "set_time", "add_time", "hand")
MOST_EVENTS = 100_000
# The events of one step have its id, and after the first also this mark and a number.
PART = "#"


def refuse(fault: str) -> NoReturn:
    raise InputError(f"{fault}.", field="events")


def step_of(event: Event) -> str:
    return str(event["id"]).partition(PART)[0]


def is_whole(value: Any) -> bool:
    """Whether it is a count that a browser can hold exactly."""
    return type(value) is int and 0 <= value < 2**53


def is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


def is_flag(value: Any) -> bool:
    return isinstance(value, bool)


def is_signed_amount(value: Any) -> bool:
    if not isinstance(value, str):
        return False
    try:
        amount = Decimal(value)
    except InvalidOperation:
        return False
    return amount.is_finite() and amount.copy_abs() < 10**15 and amount == round(amount, 8)


def is_amount(value: Any) -> bool:
    return is_signed_amount(value) and Decimal(value) >= 0


def is_settings(value: Any) -> bool:
    return isinstance(value, dict) and all(isinstance(text, str) for text in value.values())


def list_of(check: Check) -> Check:
    return lambda value: isinstance(value, list) and all(map(check, value))


def optional(check: Check) -> Check:
    return lambda value: value is None or check(value)


def _row(*checks: Check) -> Check:
    return lambda value: (
        isinstance(value, list)
        and len(value) == len(checks)
        and all(check(item) for check, item in zip(checks, value, strict=True))
    )


def _is_positive(value: Any) -> bool:
    return is_whole(value) and value > 0


def _is_chips(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value < 1e300


_AMOUNTS = list_of(is_amount)
_WINNERS = {"by": optional(list_of(is_whole)), "envelope": optional(is_amount)}
_LEVEL = _row(*[_is_chips] * 3, _is_positive, is_flag, lambda note: isinstance(note, str))
_OF_ANY: dict[str, Check] = {
    "seats": list_of(_row(is_whole, _is_positive, _is_positive)),
    "levels": list_of(_LEVEL),
    "is_over": is_flag,
}
_FIELDS: dict[str, dict[str, Check]] = {
    "entry": {"player": is_whole, "name": is_text},
    "rebuy": {"player": is_whole},
    "add_on": {"player": is_whole},
    "rename": {"player": is_whole, "name": is_text},
    "paid": {"player": is_whole, "amount": is_signed_amount},
    "bust": {"player": is_whole, "with": optional(is_text), "hand": optional(is_text), **_WINNERS},
    "assign": {"event": is_text, **_WINNERS},
    "share": {"event": is_text, "with": optional(is_text)},
    "draw": {"size": lambda size: is_whole(size) and 2 <= size <= limits.SEATS},
    "move": {},
    "break_table": {"table": is_whole},
    "start": {},
    "pause": {},
    "next": {},
    "back": {},
    "hand": {},
    "set_time": {"level": is_whole, "left": optional(is_whole), "afresh": optional(is_flag)},
    "add_time": {"ms": lambda ms: type(ms) is int and is_whole(abs(ms))},
    "settings": {"settings": is_settings},
    "save": {"prizes": _AMOUNTS},
    "deal": {
        "players": list_of(is_whole),
        "amounts": _AMOUNTS,
        "prizes": _AMOUNTS,
        "reserve": is_amount,
        "tip": is_amount,
        "stacks": optional(_AMOUNTS),
    },
    "prizes": {"prizes": _AMOUNTS},
    "undo": {"event": is_text},
}


def fault_in(event: Any) -> str | None:
    """The name of a field that cannot be read, if there is one."""
    if not isinstance(event, dict) or not is_text(kind := event.get("kind")) or kind not in _FIELDS:
        return "kind"
    if not (is_text(event.get("id")) and event["id"].isprintable()):
        return "id"
    if not is_whole(event.get("at")):
        return "at"
    for key, check in _FIELDS[kind].items():
        if not check(event.get(key)):
            return key
    for key, check in _OF_ANY.items():
        if key in event and not check(event[key]):
            return key
    if kind == "deal":
        for key in ("amounts", "stacks"):
            if event.get(key) is not None and len(event[key]) != len(event["players"]):
                return key
    return None
