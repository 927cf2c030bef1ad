"""A pair of blinds, checked."""

from icmkit.core.checks import as_amounts
from icmkit.core.errors import InputError, quoted
from icmkit.core.money import show_chips


def as_blinds(blinds: object, field: str, *, may_be_none: bool) -> tuple[float, float]:
    """No blinds at all are 0 and 0."""
    amounts = as_amounts(blinds, field=field, item="blind").tolist()
    if len(amounts) != 2 or amounts[0] > amounts[1] or not (amounts[1] or may_be_none):
        shown = quoted("/".join(map(show_chips, amounts[:9])))
        raise InputError(
            f"{field.replace('_', ' ')} is {shown}. Give the small blind, then the big.",
            field=field,
        )
    return amounts[0], amounts[1]
