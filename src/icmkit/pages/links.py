"""Write a table as the pages store it: as typed text, and as a link that opens a solver."""

from collections.abc import Iterable
from decimal import Decimal
from urllib.parse import urlencode

from icmkit.core.money import known_code, to_decimal
from icmkit.player.reviewing.findings import Decision
from icmkit.readers.cells import unambiguous
from icmkit.reports.decisions import time_words
from icmkit.solvers.table import Table


def as_typed(numbers: Iterable[float | Decimal], *, grouped: bool = False) -> list[str]:
    """The numbers as text for a form's fields, written so that each reads back only one way."""
    return [
        unambiguous(f"{to_decimal(float(number)):{',' if grouped else ''}f}") for number in numbers
    ]


def solver_link(decision: Decision, *, as_played: bool = True) -> str:
    """A link that opens the decision on the page of the solver that judged it."""
    table, line = decision.table, decision.line
    page = "pushfold" if line is None else "preflop"
    at = ",".join(str(seat + 1) for seat in decision.facing) if line is None else line
    own: dict[str, object] = {"chip_ev": "true" if decision.in_chips else ""}
    if decision.faced:
        page, own = "call", {}
    elif line is None:
        own |= {"seat": decision.seat + 1, "facing": at}
    else:
        # Fix the earlier players' ranges, so that the solver plays against those the review used.
        earlier = [play for play in decision.assumed if line.startswith(play.line or "-")]
        own |= {"line": at, "fix": "\n".join(f"{play.line}={play.range}" for play in earlier)}
    played = {
        "id": decision.hand_id,
        "when": f"{decision.position}, {time_words(decision)}",
        "hero": table.names[decision.seat],
        "cards": decision.cards,
        "play": decision.played,
        "at": at,
        "step": decision.step,
        "verdict": decision.verdict,
        "margin": f"{decision.margin:.3g}",
    }
    fields = {
        "v": 1,
        "name": table.names,
        "stack": as_typed(table.stacks),
        "prize": as_typed(decision.prizes[: table.players_left]),
        "currency": known_code(decision.currency) or "",
        "blinds": "/".join(as_typed(table.blinds)),
        "ante": as_typed([table.ante]),
        "bb_ante": as_typed([table.bb_ante]),
        **({"online": "true"} if table.online else {}),
        **{f"{page}.{key}": value for key, value in own.items()},
        **{f"played.{key}": value for key, value in played.items() if as_played},
        **_look_ahead(decision),
        **_field(table),
        **_bounties(table),
        **_after_flop(decision),
    }
    # The path is relative to the review's page, so it works on the server and in the static site.
    return f"../{page}#{urlencode(fields, doseq=True)}"


def _after_flop(decision: Decision) -> dict[str, object]:
    """The call's page takes the pot, and the stacks as they were when the street began."""
    if (faced := decision.faced) is None:
        return {}
    table = decision.table
    betting = faced.betting(table, decision.seat)
    fields: dict[str, object] = {
        "stack": as_typed(betting.behind),
        "invested": as_typed(faced.invested.get(seat, 0) for seat in range(len(table.stacks))),
        "call.hero": decision.seat + 1,
        "call.against": faced.against[0] + 1,
        "call.hand": decision.cards,
        "call.range": decision.assumed[0].range,
        "call.board": faced.board,
        "call.pot": as_typed([betting.pot]),
    }
    # That page has no chip EV. A single prize of all the chips comes to the same.
    in_chips = {"prize": as_typed([table.chips_in_play]), "currency": ""}
    return fields | in_chips if decision.in_chips else fields


def _look_ahead(decision: Decision) -> dict[str, object]:
    horizon = decision.look_ahead
    return {} if horizon is None else {"look_ahead": "auto" if horizon.auto else horizon.hands}


def _field(table: Table) -> dict[str, object]:
    if table.is_made_up:
        return {"players_left": table.players_left, "chips_in_play": f"{table.chips_in_play:.12g}"}
    return {"field": " ".join(as_typed(table.field))} if len(table.field) else {}


def _bounties(table: Table) -> dict[str, object]:
    if not table.bounty_pool:
        return {}
    if table.mystery is not None:
        amounts = table.mystery if isinstance(table.mystery, tuple) else [table.mystery]
        return {"mystery": " ".join(as_typed(amounts)), "mystery_from": table.mystery_from or ""}
    share = table.progressive
    return {
        "bounties": " ".join(as_typed(table.bounties)),
        "progressive": "" if share is None else f"{as_typed([round(100 * share, 9)])[0]}%",
        "bounty_pool": as_typed([table.bounty_pool]) if len(table.field) else "",
    }
