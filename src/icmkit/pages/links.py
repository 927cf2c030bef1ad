"""Tables in the form that the pages keep them in."""

from collections.abc import Iterable
from decimal import Decimal
from urllib.parse import urlencode

from icmkit.inputs.cells import unambiguous
from icmkit.money import known_code, to_decimal
from icmkit.reviewing.findings import Decision


def as_typed(numbers: Iterable[float | Decimal]) -> list[str]:
    return [unambiguous(f"{to_decimal(float(number)):f}") for number in numbers]


def solver_link(decision: Decision) -> str:
    """Opens the decision on the push/fold page."""
    table = decision.table

    fields: dict[str, object] = {
        "v": 1,
        "name": table.names,
        "stack": as_typed(table.stacks),
        "prize": as_typed(decision.prizes[: table.players_left]),
        "currency": known_code(decision.currency) or "",
        "pushfold.blinds": "/".join(as_typed(table.blinds)),
        "pushfold.ante": as_typed([table.ante]),
        "pushfold.bb_ante": as_typed([table.bb_ante]),
        "pushfold.seat": decision.seat + 1,
        "pushfold.facing": ",".join(str(seat + 1) for seat in decision.facing),
    }
    if table.is_made_up:
        fields |= {
            "players_left": table.players_left,
            "chips_in_play": f"{table.chips_in_play:.12g}",
        }
    elif len(table.field):
        fields["field"] = " ".join(as_typed(table.field))
    if table.bounty_pool:
        fields["bounties"] = " ".join(as_typed(table.bounties))
        fields["progressive"] = "50%" if table.progressive else ""
        fields["bounty_pool"] = as_typed([table.bounty_pool]) if len(table.field) else ""
    return f"/pushfold#{urlencode(fields, doseq=True)}"
