"""The steps that seat players. Each returns its events, without their ids."""

from collections.abc import Iterable
from random import Random

from icmkit.director.nights.asking import Step
from icmkit.director.nights.events import Event, refuse
from icmkit.director.nights.field import Field
from icmkit.director.seating import Room, Seating, drawn


def draw(step: Step) -> list[Event]:
    players, size = step.state.field, step.state.settings.table_size
    if len(players.left) < 2 or players.is_over:
        refuse("a draw needs two players or more who are still playing")
    advice, first = step.state.advice, 1
    if players.room and advice and advice.kind == "final_table":
        first, size = advice.table, max(size, players.room.size)
    elif players.room and not step.flag("again"):
        refuse("the seats have been drawn already")
    seats = drawn(list(players.left), size, step.rng, first=first)
    return [{"kind": "draw", "size": size, "seats": _written(seats)}]


def move(step: Step) -> list[Event]:
    players, room, player = step.state.field, _room(step), step.player()
    if not (old := room.seats.get(player)):
        refuse(f"{players.name(player)} is not playing, and has no seat to leave")
    if not 1 <= (table := step.count("table")) <= max(*room.tables, len(players.entrants)) + 1:
        refuse(f"there is no table {table}")
    if step.has("seat"):
        seat = step.count("seat")
    elif table == old.table:
        refuse(f"{players.name(player)} is at table {table} already")
    elif free := room.free(table):
        seat = step.rng.choice(free)
    else:
        refuse(f"table {table} is full")
    if not 1 <= seat <= room.size:
        refuse(f"there is no seat {seat}: a table has {room.size}")
    seats = [Seating(player, table, seat)]
    if (sitting := room.tables.get(table, {}).get(seat)) is not None:
        if sitting == player or not step.flag("swap"):
            refuse(f"{players.name(sitting)} is in seat {seat} at table {table}")
        seats.append(old._replace(player=sitting))
    return [{"kind": "move", "seats": _written(seats)}]


def break_table(step: Step) -> list[Event]:
    room, table = _room(step).copy(), step.count("table")
    if table not in room.tables:
        refuse(f"nobody is at table {table}")
    if not room.has_spare_table:
        refuse(f"the other tables have no room for the players of table {table}")
    moving = room.close(table)
    step.rng.shuffle(moving)
    seats = [room.seat_late(player, step.rng) for player in moving]
    return [{"kind": "break_table", "table": table, "seats": _written(seats)}]


def seat_the_unseated(players: Field, events: list[Event], rng: Random) -> None:
    """Give a seat to anyone whom these events leave without one, and record it in them.

    That is a late entry, a player who comes back, or one whose seat an undo has taken.
    """
    if not (room := players.room):
        return
    own = {event.get("player"): event for event in events}
    for player in players.left:
        if player not in room.seats:
            seats = own.get(player, events[-1]).setdefault("seats", [])
            seats += _written([room.seat_late(player, rng)])


def _room(step: Step) -> Room:
    if not (room := step.state.field.room):
        refuse("the seats have not been drawn")
    return room


def _written(seats: Iterable[Seating]) -> list[list[int]]:
    return list(map(list, seats))
