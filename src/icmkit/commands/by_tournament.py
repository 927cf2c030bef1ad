"""Options that take one value for every tournament, or one for each by its id."""

import re
from collections.abc import Mapping

from icmkit.errors import InputError

_FOR_ONE = re.compile(r"^[ \t]*(\d+)[ \t]*=(.*)\n?", re.MULTILINE)


def by_tournament(value: object, name: str) -> dict[str, object]:
    """Values by tournament id, with "" for all: from texts like 123=50,30,20, or a JSON object."""
    if isinstance(value, Mapping) and all(key == "" or key.isdecimal() for key in value):
        return dict(value)
    texts = value if isinstance(value, list | tuple) else [value]
    is_repeated = isinstance(value, tuple | str) or any(
        _FOR_ONE.match(str(one)) for one in texts[:9]
    )
    if not is_repeated:
        return {} if value is None else {"": value}
    pairs = []
    for text in map(str, texts):
        pairs += [(found[1], found[2].strip()) for found in _FOR_ONE.finditer(text)]
        rest = _FOR_ONE.sub("", text)
        pairs += [("", rest)] if rest.strip() or rest == text else []
    if len(dict(pairs)) < len(pairs):
        raise InputError(
            f"{name.replace('_', ' ')} is given twice for the same tournaments. Give one for all, "
            "and write the others as ID=VALUE.",
            field=name,
        )
    return dict(pairs)
