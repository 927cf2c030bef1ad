"""Options that take one value for every tournament, or one for each by its id."""

import re
from collections.abc import Mapping

from icmkit.core.errors import InputError
from icmkit.readers.places import read_places

_KEYED = re.compile(r"[ \t]*(#[^=\n]+?|[\w-]+)[ \t]*=(.*)")


class ById(dict[str, object]):
    """Values by tournament id, with "" for all. Its keys are known to be ids, however they look."""


def by_tournament(value: object, name: str) -> ById:
    """From texts like 123=50,30,20, or a JSON object."""
    if isinstance(value, ById):
        return value
    if isinstance(value, Mapping) and all(key == "" or _id_in(key, name) for key in value):
        return _once_each([(_id_in(key, name), one) for key, one in value.items()], name)
    texts = value if isinstance(value, list | tuple) else [value]
    is_repeated = isinstance(value, tuple | str) or any(
        _for_one(str(one), name) for one in texts[:9]
    )
    if not is_repeated:
        return ById({} if value is None else {"": value})
    pairs: list[tuple[str, object]] = []
    for text in map(str, texts):
        lines = [(line, _for_one(line, name)) for line in text.split("\n")]
        pairs += [pair for _, pair in lines if pair]
        rest = "\n".join(line for line, pair in lines if not pair)
        pairs += [("", rest)] if rest.strip() or rest == text else []
    return _once_each(pairs, name)


def _for_one(line: str, name: str) -> tuple[str, str] | None:
    found = _KEYED.match(line)
    return (key, found[2].strip()) if found and (key := _id_in(found[1], name)) else None


def _id_in(key: str, name: str) -> str:
    """Any id may follow #. Without that, 1st=500 is a place, and in a field Al7=900 is a player."""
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
