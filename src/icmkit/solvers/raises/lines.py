"""Lines: the actions so far, such as "F F R2.5 C"."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from icmkit.core.errors import InputError, quoted

Kind: TypeAlias = Literal["fold", "call", "raise", "all_in"]
_KINDS: dict[str, Kind] = {"F": "fold", "C": "call", "X": "call", "R": "raise", "A": "all_in"}
_STEP = re.compile(r"[FCXA]|R(\d{1,6}(?:\.\d{1,6})?)?", re.IGNORECASE | re.ASCII)
_MOST_STEPS = 60


class Step(NamedTuple):
    """`to` is in big blinds. A raise without it is the smallest in the tree."""

    kind: Kind
    to: float | None = None

    def __str__(self) -> str:
        letter = self.kind[0].upper()
        return f"{letter}{round(self.to, 6):.12g}" if letter == "R" and self.to else letter


def is_line(text: str) -> bool:
    return not _STEP.sub("", text).strip(" ,-")


def parse_line(line: object, field: str = "line") -> tuple[Step, ...]:
    steps = list(_STEP.finditer(line)) if isinstance(line, str) and is_line(line) else None
    if steps is None or len(steps) > _MOST_STEPS:
        raise InputError(
            f'{field} is {quoted(line)}. Write the actions like "F F R2.5 C": F folds, C checks, '
            "limps or calls, R raises and A goes all in.",
            field=field,
        )
    return tuple(
        Step(_KINDS[match[0][0].upper()], float(match[1]) if match[1] else None) for match in steps
    )


def written(steps: Iterable[Step]) -> str:
    return " ".join(map(str, steps))
