"""The one error that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, TypeAlias

from icmkit.core.option_names import as_keyword, spell

ErrorCode: TypeAlias = Literal["invalid", "ambiguous", "missing", "unreadable", "limit"]


class InputError(ValueError):
    """Bad input. The message quotes the value and says what would work.

    `field` is the argument or option at fault, such as "stacks", or None when no one of them is.
    Where that holds several things, `item` is the index of the one at fault, if it is known.

    `code` says what kind of fault it is, so that no program need read the message: "limit" for too
    large, "ambiguous" for a question that an option or a rewrite settles, "missing" for something
    that was not given, "unreadable" for a file that cannot be opened or decoded, or else "invalid".
    """

    __module__ = "icmkit"

    code: ErrorCode = "invalid"

    def __init__(
        self,
        message: str,
        *,
        field: str | None = None,
        item: int | None = None,
        code: ErrorCode | None = None,
    ) -> None:
        super().__init__(spell(message, as_keyword))
        self.field, self.item, self.code = field, item, code or self.code
        self.template = message  # with its options still to be spelled


class LimitError(InputError):
    """Input that is sound, but too large."""

    code = "limit"


def printable(text: str) -> str:
    """The text with control and direction characters spelled out, so that it stays text."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or char in "\u00a0\u202f\u200c\u200d" else ascii(char)[1:-1]
        for char in text
    )


def quoted(value: object) -> str:
    """A user's value as a message shows it: in quotes, and short."""
    try:
        text = str(value)
    except (ValueError, RecursionError):  # an integer too long to print, or a list too deep
        text = "..."
    return f'"{printable(text if len(text) <= 60 else text[:57] + "...")}"'


@contextmanager
def blaming(item: int) -> Iterator[None]:
    """Any bad input in here is the fault of this item."""
    try:
        yield
    except InputError as error:
        error.item = item
        raise
