"""What was made of each line of a paste or a file."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Role: TypeAlias = Literal["player", "prize", "total", "heading", "note"]


@dataclass(frozen=True)
class Line:
    """One line, row or item of the input, by its `number` from 1.

    A player or a prize counts: `label` is the name or the places, and `amount` the figure as read.
    """

    number: int
    text: str
    role: Role
    label: str = ""
    amount: float | None = None
