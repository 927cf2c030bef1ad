"""Options that take one value for every tournament, or one for each by its id."""

import re
from collections.abc import Mapping

from icmkit.core.errors import InputError
from icmkit.readers.places import read_places

_KEYED = re.compile(r"[ \t]*(#[^=\n]+?|[\w-]+)[ \t]*=(.*)")


class ById(dict[str, object]):
    """Values by tournament id, with "" for all. Its keys are known to be ids, however they look."""


def by_tournament(value: object, name: str) -> ById:
    """Read the values by id from texts like 123=50,30,20, or from a JSON object."""
    if isinstance(value, ById):
        return value
    if isinstance(value, Mapping) and all(key == "" or _id_in(key, name) for key in value):
        return _once_each([(_id_in(key, name), item) for key, item in value.items()], name)
    texts = value if isinstance(value, list | tuple) else [value]
    is_repeated = isinstance(value, tuple | str) or any(
        _id_and_value(str(text), name) for text in texts[:9]
    )
    if not is_repeated:
        return ById({} if value is None else {"": value})
    pairs: list[tuple[str, object]] = []
    for text in map(str, texts):
        lines = [(line, _id_and_value(line, name)) for line in text.split("\n")]
        pairs += [pair for _, pair in lines if pair]
        rest = "\n".join(line for line, pair in lines if not pair)
        pairs += [("", rest)] if rest.strip() or rest == text else []
    return _once_each(pairs, name)


def _id_and_value(line: str, name: str) -> tuple[str, str] | None:
    found = _KEYED.match(line)
    return (key, found[2].strip()) if found and (key := _id_in(found[1], name)) else None


def _id_in(key: str, name: str) -> str:
    """The tournament id that the key is, or "" if it is none.

    Any id may follow a #. Without it, 1st=500 is a place, and Al7=900 in a field is a player.
    """
    if key.startswith("#") or key.isdecimal():
        return key.removeprefix("#")
    is_code = re.fullmatch(r"[\w-]+", key) and re.search(r"\d", key) and not read_places(key)
    return key if is_code and name != "field" else ""


def _once_each(pairs: list[tuple[str, object]], name: str) -> ById:
    if len(found := ById(pairs)) < len(pairs):
        raise InputError(
            f"{name.replace('_', ' ')} is given twice for the same tournaments. Give one for all, "
            "and write the others as ID=VALUE.",
            field=name,
        )
    return found
