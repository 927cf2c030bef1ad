"""Amounts as poker sites print them. No site gives three decimals, so none is ambiguous."""

from decimal import Decimal

from icmkit.inputs.amounts import written


def printed(text: str) -> Decimal | None:
    """Such as 1,500, 3.530 $, 42.797,60 $, 292.50 or 3.37k; None for anything else."""
    found = written(text.strip())
    if found is None or found.times or found.percent:
        return None
    readings = [one for one in (found.dot, found.comma) if one is not None]
    return min(readings) if found.scaled else max(readings)
