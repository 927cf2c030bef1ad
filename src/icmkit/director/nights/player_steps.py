"""The steps that concern players and their money. Each returns its events, without their ids."""

from decimal import Decimal
from typing import Any

from icmkit.core.money import as_rounding
from icmkit.core.words import counted, ordinal
from icmkit.director.nights.asking import Step
from icmkit.director.nights.events import Event, is_amount, is_flag, list_of, refuse
from icmkit.director.nights.settings import PLURALS
from icmkit.readers.amounts import read_number
from icmkit.readers.names import as_name, key_of, names_in
from icmkit.readers.sheets import Reading


def enter(step: Step) -> list[Event]:
    players, events = step.state.field, []
    # An id is never used again, so a screen that is behind cannot act on the wrong player.
    entries = (event for event in step.state.record.events if event["kind"] == "entry")
    last = max((event["player"] for event in entries), default=0)
    _check_open(step, "entry")
    for name in names_in(step.given.get("names"), Reading("names", [])):
        if (player := players.ids.get(key_of(name))) is None:
            player = last = last + 1
        elif player not in players.left:
            _check_limit(step, "entry", player)
        events.append({"kind": "entry", "player": player, "name": name})
    return events


def buy(step: Step) -> list[Event]:
    player = step.player()
    _check_open(step, step.kind)
    _check_limit(step, step.kind, player)
    return [{"kind": step.kind, "player": player}]


def _check_open(step: Step, kind: str) -> None:
    settings = step.state.settings
    if kind in settings.closed_at(step.state.clock.number) and not step.flag("overrule"):
        refuse(f"{PLURALS[kind]} closed after level {settings.closes[kind]}")


def _check_limit(step: Step, kind: str, player: int) -> None:
    entrant, settings = step.state.field.entrants[player], step.state.settings
    if settings.allows(kind, entrant.bought[kind]) or step.flag("overrule"):
        return
    if not (most := settings.most[kind]):
        refuse(f"this night has no {PLURALS[kind]}")
    noun = kind.replace("_", "-")
    limit = f"{most:,} entries" if kind == "entry" and most > 1 else counted(most, noun)
    refuse(f"{entrant.name} has had the limit of {limit}")


def rename(step: Step) -> list[Event]:
    name = as_name(step.given.get("name"), Reading("name", []))
    return [{"kind": "rename", "player": step.player(), "name": name}]


def paid(step: Step) -> list[Event]:
    player = step.player()
    amount = _money(step, "amount") if step.has("amount") else step.state.owed_by(player)
    if not amount:
        refuse(f"{step.state.field.name(player)} has nothing to pay")
    return [{"kind": "paid", "player": player, "amount": f"{amount:f}"}]


def _money(step: Step, key: str) -> Decimal:
    currency = step.state.settings.currency
    amount = read_number(step.given[key], field=key, locale=None, currency=currency)
    return as_rounding(currency, None).amount(amount, field=key)


def bust(step: Step) -> list[Event]:
    players = step.state.field
    event = {"kind": "bust", "player": step.player(), **_winners(step)}
    if step.flag("together"):
        if not players.busts:
            refuse("nobody is out, so there are no places to share")
        # This takes the last bust even if its player has entered again, and so has no place to
        # share. Otherwise the link would reach back to a bust from another hand.
        event["with"] = next(reversed(players.busts))
    if players.hands:
        event["hand"] = players.hands[-1]
    return [event]


def _winners(step: Step) -> Event:
    found: Event = {"by": step.players("by")} if step.has("by") else {}
    if step.has("envelope"):
        if step.state.settings.bounty_kind != "mystery":
            refuse("this night has no mystery bounties, so there is no envelope")
        is_cleared = step.given["envelope"] == ""
        found["envelope"] = None if is_cleared else f"{_money(step, 'envelope'):f}"
    return found


def assign(step: Step) -> list[Event]:
    if not (winners := _winners(step)):
        refuse("name who won the bounty, or give its envelope")
    return [{"kind": "assign", "event": _named_bust(step), **winners}]


def share(step: Step) -> list[Event]:
    event_id, earlier = _named_bust(step), None
    if step.get("together", is_flag, "true or false"):
        # Hand for hand, the tables decide who shares places. If the director has overruled that,
        # sharing again means undoing those corrections.
        history = step.state.history
        corrections = [
            event
            for event in history.events
            if event["kind"] == "share" and event["event"] == event_id
        ]
        if history.by_id[event_id].get("hand") and corrections:
            return [{"kind": "undo", "event": event["id"]} for event in corrections]
        busts = list(step.state.field.busts)
        if event_id not in busts[1:]:
            refuse("that bust has no places to share with an earlier one")
        earlier = busts[busts.index(event_id) - 1]
    return [{"kind": "share", "event": event_id, "with": earlier}]


def _named_bust(step: Step) -> str:
    if not step.state.history.bust(event_id := step.event()["id"]):
        refuse("that event is not a bust, or has been undone")
    return str(event_id)


def save(step: Step) -> list[Event]:
    return [{"kind": "save", "prizes": _new_prizes(step)}]


def _new_prizes(step: Step) -> list[str]:
    """The prizes of a save or a deal, which may take nothing from those who are out."""
    written, old = _amounts(step, "prizes"), step.state.prizes
    for place in range(len(step.state.field.left), len(old)):
        if Decimal(written[place] if place < len(written) else 0) < old[place]:
            refuse(f"{ordinal(place + 1)} place is decided, so its prize cannot be lowered")
    return written


def deal(step: Step) -> list[Event]:
    events: list[Event] = [{"kind": "bust", "player": player} for player in step.players("busted")]
    for event in events[1:]:
        event["with"] = step.given["id"]
    agreed = {
        "kind": "deal",
        "players": step.players("players"),
        "amounts": _amounts(step, "amounts"),
        "prizes": _new_prizes(step),
    }
    for key in ("reserve", "tip"):
        agreed[key] = step.get(key, is_amount, 'an amount like "12.50"') if step.has(key) else "0"
    if step.has("stacks"):
        stacks = step.get("stacks", list_of(_is_stack), "a list of chip counts")
        agreed["stacks"] = list(map(str, stacks))
        if (chips := [Decimal(str(stack)) for stack in stacks]) != sorted(chips, reverse=True):
            refuse("a deal lists its players by their chips, with the most first")
    return [*events, agreed]


def _is_stack(value: Any) -> bool:
    return type(value) in (int, float, str) and is_amount(str(value))


def _amounts(step: Step, key: str) -> list[str]:
    return list(step.get(key, list_of(is_amount), 'a list of amounts like "12.50"'))
