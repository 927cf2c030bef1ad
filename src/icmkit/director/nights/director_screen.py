"""What the director sees of a night, beyond what everyone does. steps.py lists the fields."""

from decimal import Decimal

from icmkit.core.errors import InputError
from icmkit.core.money import as_currency
from icmkit.core.notices import Notice
from icmkit.core.words import counted
from icmkit.director.nights.clock import level_numbers
from icmkit.director.nights.events import step_of
from icmkit.director.nights.night import Night, NightPlayer
from icmkit.director.nights.public_screen import Json, level_words, public_screen, standing
from icmkit.director.nights.state import State
from icmkit.director.nights.wording import Wording, advice_words
from icmkit.readers.names import key_of

_EVENTS_SHOWN = 200
_PURCHASES = {"enter": "entry", "rebuy": "rebuy", "add_on": "add_on"}  # by the step that buys each


def director_screen(night: Night) -> Json:
    state, show, view = night.inputs.state, as_currency(night.currency).show, public_screen(night)
    players, ledger, wording = state.field, state.ledger, Wording(state)
    roster = [standing(player, night) | _purchases(player, night) for player in night.players]
    debts = (max(state.owed_by(player), Decimal(0)) for player in players.entrants)
    return view | {
        "settings": state.history.settings,
        "fixed_settings": list(state.fixed_settings),
        "roster": sorted(roster, key=lambda row: key_of(row["name"])),
        "owed": show(sum(debts, Decimal(0))),
        "advice": _advice(state),
        "bounty_kind": state.settings.bounty_kind if state.settings.bounty else None,
        "asks_envelope": ledger.opens_envelope(players.players_dealt),
        "unassigned": [
            {
                "event": event_id,
                "words": f"Who knocked out {players.name(players.busts[event_id].player)}?",
                "amount": show(amount),
            }
            for event_id, amount in ledger.unassigned.items()
        ],
        "account": {
            side: [{"label": line.label, "amount": show(line.amount)} for line in lines]
            for side, lines in (("taken", night.account.taken), ("spent", night.account.spent))
        }
        | {"total": show(night.account.total)},
        "deal": _deal(night),
        "structure": _structure(state),
        "log": _log(state, wording),
        "events": len(state.record.events),
        "notices": [
            {"code": notice.code, "message": notice.message}
            for notice in (*night.notices, *_structure_notices(state))
        ],
    }


def _purchases(player: NightPlayer, night: Night) -> Json:
    state, show = night.inputs.state, as_currency(night.currency).show
    owes, head = state.owed_by(player.id), state.ledger.heads.get(player.id)
    bought = ["1 entry" if player.entries == 1 else f"{player.entries:,} entries"]
    extras = ((player.rebuys, "rebuy"), (player.add_ons, "add-on"))
    bought += [counted(count, noun) for count, noun in extras if count]
    fitting, counts = _steps_for(player, state), state.field.entrants[player.id].bought
    past_limit = [
        step
        for step, kind in _PURCHASES.items()
        if step in fitting and not state.settings.allows(kind, counts[kind])
    ]
    debt = f"Owes {show(owes)}" if owes > 0 else f"Is owed {show(-owes)}"
    return {
        "entries": player.entries,
        "rebuys": player.rebuys,
        "add_ons": player.add_ons,
        "bought": ", ".join(bought),
        "cost": show(state.cost_of(player.id)),
        "paid": show(state.field.entrants[player.id].paid),
        "owes": show(owes),
        "is_paid": owes <= 0,
        "owes_words": debt if owes else "Paid",
        "head": show(head) if head else None,
        "can": [kind for kind in fitting if kind not in past_limit],
        "past_limit": past_limit,
    }


def _steps_for(player: NightPlayer, state: State) -> list[str]:
    players, is_playing = state.field, not player.places
    may_buy = not players.agreement
    fits = {
        "enter": may_buy and player.id in players.out,
        "rebuy": may_buy and (is_playing or player.id in players.out),
        "add_on": may_buy and is_playing,
        "bust": is_playing and len(players.left) > 1,
        "move": is_playing and player.table is not None,
        "paid": bool(state.owed_by(player.id)),
        "rename": True,
    }
    return [kind for kind, does_fit in fits.items() if does_fit]


def _advice(state: State) -> Json | None:
    players, room = state.field, state.field.room
    if players.is_over or len(players.left) < 2:
        return None
    if not room:
        return {"kind": "draw", "words": "Draw the seats.", "step": {"kind": "draw"}}
    if not (advice := state.advice):
        return None
    said: Json = {"kind": advice.kind, "words": advice_words(advice, room)}
    if advice.kind == "final_table":
        return said | {"step": {"kind": "draw"}}
    if advice.kind == "break_table":
        return said | {"step": {"kind": "break_table", "table": advice.table}}
    return said | {
        "step": {"kind": "move", "table": advice.target},
        "players": [
            {"player": player, "name": players.name(player), "seat": seat}
            for seat, player in sorted(room.tables[advice.table].items())
        ],
        "seats": room.free(advice.target),
    }


def _deal(night: Night) -> Json | None:
    state = night.inputs.state
    players, ledger, unit = state.field, state.ledger, state.settings.unit
    if players.deal or len(players.left) < 2 or not night.prize_pool:
        return None
    heads = [ledger.heads.get(player, Decimal(0)) for player in players.left]
    return {
        "players": list(players.left),
        "names": list(map(players.name, players.left)),
        "prizes": [f"{prize:f}" for prize in night.prizes],
        "chips_in_play": f"{night.chips_in_play:f}",
        "currency": night.currency,
        "unit": f"{unit:f}" if unit else None,
        "bounties": [f"{head:f}" for head in heads] if any(heads) else None,
        "mystery": f"{ledger.envelopes:f}" if ledger.envelopes else None,
    }


def _structure(state: State) -> list[Json]:
    periods = state.clock.structure
    return list(map(level_words, periods, level_numbers(periods)))


def _log(state: State, wording: Wording) -> list[Json]:
    history, players, lines = state.history, state.field, []
    # Hand for hand, busts at different tables share places without being told to. Each but the
    # first of such a group is marked as sharing.
    positions = {event_id: at for at, event_id in enumerate(players.busts)}
    sharing = {
        event_id
        for group in players.finishers()
        for event_id in sorted(
            (players.out[player].id for player in group), key=positions.__getitem__
        )[1:]
    }
    for event in reversed(state.record.events[-_EVENTS_SHOWN:]):
        if event["kind"] == "prizes":  # The director did not ask for it, and cannot undo it.
            continue
        line = {key: event.get(key) for key in ("id", "kind", "at", "player")}
        if bust := history.bust(event["id"]):
            line |= {"by": bust.get("by") or [], "envelope": bust.get("envelope")}
            line["together"] = bool(bust.get("with")) or event["id"] in sharing
        is_undone = event["id"] in history.undone
        lines.append(
            line | {"step": step_of(event), "words": wording.event(event), "is_undone": is_undone}
        )
    return lines


def _structure_notices(state: State) -> tuple[Notice, ...]:
    try:
        return state.structure.notices
    except InputError as error:
        return (Notice("no_structure_yet", f"The clock has no levels yet: {error.template}"),)
