"""What was made of each line of a paste or a file."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

Role: TypeAlias = Literal["player", "prize", "total", "heading", "note", "unclear"]
WordRole: TypeAlias = Literal["name", "amount", "place", "decoration", "unknown"]


class Word(NamedTuple):
    """A cell, or one or more words of a line, with its role."""

    text: str
    role: WordRole


@dataclass(frozen=True)
class Line:
    """One line, row or item of the input, by its `number` from 1.

    Only a player or a prize counts. `label` is the name or the places, and `amount` the figure; a
    line that is left out has them too, if it could be counted. `remark` says why it is left out, or
    why it `is_doubtful`.
    """

    number: int
    text: str
    role: Role
    label: str = ""
    amount: float | None = None
    remark: str = ""
    is_doubtful: bool = False
    words: tuple[Word, ...] = ()
