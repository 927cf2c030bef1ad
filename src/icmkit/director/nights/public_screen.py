"""What the TV and the players see of a night. steps.py lists the fields.

Nothing here may say what any one player has bought or paid.
"""

from decimal import Decimal
from itertools import islice
from typing import Any, TypeAlias

from icmkit.core.money import as_currency, rounded, show_chips, show_number, to_decimal
from icmkit.core.words import listed, ordinal, ordinals
from icmkit.director.nights.clock import Period, level_numbers
from icmkit.director.nights.night import Night, NightPlayer
from icmkit.director.nights.state import State
from icmkit.director.nights.wording import Wording
from icmkit.readers.names import key_of

Json: TypeAlias = dict[str, Any]
_MOVES_SHOWN = 10


def public_screen(night: Night) -> Json:
    state, show = night.inputs.state, as_currency(night.currency).show
    left, entrants = len(state.field.left), len(night.players)
    average = night.chips_in_play / left if left and night.chips_in_play else None
    clock = _clock(state, average)
    # Those who are still playing go by name, since the night's own order shows who came back.
    players = sorted(night.players, key=lambda player: (player.places[:1], key_of(player.name)))
    return {
        "id": state.record.id,
        "title": night.title,
        "date": night.date,
        "is_over": night.is_over,
        "clock": clock,
        "players_left": left,
        "entrants": entrants,
        "players": f"{left:,} of {entrants:,}",
        "average_stack": show_chips(rounded(average, 0)) if average else None,
        "average_big_blinds": clock["levels"][clock["level"]]["average"]
        if clock["levels"]
        else None,
        "chips_in_play": show_chips(night.chips_in_play),
        "pool": show(night.prize_pool),
        "prizes": [
            {"place": ordinal(place), "amount": show(prize)}
            for place, prize in enumerate(night.prizes, 1)
            if prize
        ],
        "tables": _tables(state),
        "moves": _moves(state),
        "hand_for_hand": _hand_for_hand(state),
        "standings": [standing(player, night) for player in players],
        "result": _result(night),
    }


def _clock(state: State, average: Decimal | None) -> Json:
    clock = state.clock
    if state.field.is_over:
        mode = "over"
    else:
        mode = "running" if clock.is_running else "paused" if clock.has_begun else "new"
    return {
        "state": mode,
        "level": clock.level,
        "left": clock.left,
        "since": clock.at if mode == "running" else None,
        "levels": _levels(state, average),
    }


def _levels(state: State, average: Decimal | None) -> list[Json]:
    periods, levels = state.clock.levels, []
    numbers = level_numbers(periods)
    to_break: int | None = None
    big_blind = 0.0  # In a break, stacks are counted in the blinds that follow it.
    for period, number in reversed(list(zip(periods, numbers, strict=True))):
        big_blind = period.big_blind or big_blind
        depth = average / to_decimal(big_blind) if average and big_blind else None
        levels.append(
            level_words(period, number)
            | {
                "to_break": to_break,
                "average": f"{show_number(depth, 1 if depth < 10 else 0)} BB" if depth else None,
                "closed": state.settings.closed_at(number),
            }
        )
        if period.is_break:
            to_break = 0
        elif to_break is not None:
            to_break += period.ms
    return levels[::-1]


def level_words(period: Period, number: int) -> Json:
    blinds = " / ".join(map(show_chips, (period.small_blind, period.big_blind)))
    return {
        "name": "Break" if period.is_break else f"Level {number}",
        "blinds": "Break" if period.is_break else blinds,
        "more": f"Ante {show_chips(period.ante)}" if period.ante else period.note,
        "is_break": period.is_break,
        "ms": period.ms,
    }


def standing(player: NightPlayer, night: Night) -> Json:
    show = as_currency(night.currency).show
    return {
        "player": player.id,
        "name": player.name,
        "place": ordinals(player.places[0], player.places[-1]) if player.places else None,
        "is_playing": not player.places,
        "table": player.table,
        "seat": player.seat,
        "knockouts": show_chips(rounded(player.knockouts, 2)),
        "prize": None if player.amount is None else show(player.amount),
        "bounties": show(player.bounties) if night.bounty_pool else None,
        "total": None if player.total is None else show(player.total),
    }


def _tables(state: State) -> list[Json]:
    players, room = state.field, state.field.room
    if not room or players.is_over:
        return []
    waiting = set(room.waiting())
    return [
        {
            "table": table,
            "players": len(seats),
            "waits": table in waiting,
            "seats": [
                {"seat": seat, "player": player, "name": players.name(player)}
                for seat, player in sorted(seats.items())
            ],
            "free": room.free(table),
        }
        for table, seats in sorted(room.tables.items())
    ]


def _moves(state: State) -> list[Json]:
    """The latest moves, as far as they still hold. The seat of an entry or a rebuy is no move."""
    players, wording = state.field, Wording(state)
    kinds = ("draw", "move", "break_table", "undo")
    events = (
        event
        for event in reversed(state.history.events)
        if event["kind"] in kinds and event.get("seats")
    )
    moves = []
    for event in islice(events, _MOVES_SHOWN):
        if seats := [seat for seat in event["seats"] if players.seat_of(seat[0]) == tuple(seat)]:
            said = event if event["kind"] == "draw" else event | {"seats": seats}
            rows = [
                {"player": player, "name": players.name(player), "table": table, "seat": seat}
                for player, table, seat in seats
            ]
            moves.append(
                {"id": event["id"], "at": event["at"], "words": wording.seats(said), "seats": rows}
            )
    return [] if players.is_over else moves


def _hand_for_hand(state: State) -> Json | None:
    hands, is_due = len(state.field.hands), state.is_hand_for_hand_due
    if state.field.is_over or not (hands or is_due):
        return None
    if not hands:
        words = "One bust from the money: play hand for hand."
    elif len(state.field.left) <= state.paid_places:
        words = "The bubble has burst. Once every table has ended its hand, the clock can start."
    else:
        words = f"Hand for hand: hand {hands:,}. Each hand takes two minutes off the clock."
    return {"is_on": bool(hands), "is_due": is_due, "hands": hands, "words": words}


def _result(night: Night) -> Json | None:
    deal, show = night.inputs.state.field.deal, as_currency(night.currency).show
    if not (night.is_over or deal):
        return None
    if deal and not (deal.reserve and night.is_over):
        names = [player.name for player in night.players if player.id in deal.amounts]
        words = f"{listed(names, most=10)} agree a deal"
        if deal.reserve:
            words += f", and play on for {show(deal.reserve)}"
    else:
        words = f"{night.players[0].name} wins"
    paid = (
        player for player in night.players if (player.id in deal.amounts if deal else player.total)
    )
    is_won = night.is_over and not (deal and not deal.reserve)
    return {
        "words": f"{words}.",
        "is_deal": deal is not None,
        "winner": night.players[0].name if is_won else None,
        "reserve": show(deal.reserve) if deal and not night.is_over else None,
        "amounts": [standing(player, night) for player in paid],
    }
