"""Running a night: the steps that a director takes, and what the screens show.

A night is plain JSON, and its log of events is only added to:

    night = migrated(saved)  # or new_night(id, settings)
    night["events"] += take_step(night, {"id": "k3", "kind": "enter", "names": "Ann, Bo"}, now)
    director_view(night), public_view(night)

Steps
-----
A step has a `kind`, and an `id` that the screen makes up: at most 100 characters, without "#".
A player is given by their `id` in the views, which is a number, or else by their name. Tables and
seats count from 1, times are in milliseconds, and money is text like "12.50". ? marks what may be
left out.

    enter          names: pasted text, or a list. A player who is out enters again.
    rebuy, add_on  player. A rebuy brings back a player who is out.
                   These three take overrule?: true, which passes a closing time or a limit.
    rename         player, name
    paid           player, amount? (by default all that they owe, or the refund that they are due)
    bust           player, by? (those who won the pot), together? (true shares places with the bust
                   before), envelope? (a mystery bounty's amount, by default the mean of those left)
    assign         event (a bust), by?, envelope?. It corrects who gets that bust's bounty.
                   [] names nobody, and "" goes back to the mean envelope.
    share          event (a bust), together. It corrects whether that bust shares places.
    draw           again? (true is needed for a second draw, unless it is the final table's)
    move           player, table, seat? (by default a random one), swap? (true if it is taken)
    break_table    table
    start, pause
    next, back     level? (the index that the screen shows, so that two screens move one level)
    set_time       left, level?, afresh? (true counts `level` in the structure as it is now set,
                   and forgets the levels that were played under an earlier one)
    add_time       ms, which may be negative
    hand           overrule?. Send it as each hand is dealt, hand for hand. It stops the clock and
                   takes two minutes off. Busts belong to that hand until the next one, or `start`.
    settings       settings: only the fields that change, as typed. "" clears one. The fields are
                   listed in docs/night.md.
    save           prizes
    deal           players (most chips first), amounts, prizes, reserve?, tip?, stacks? (needed to
                   share mystery envelopes), busted? (those with no chips, who share places)
    undo           event (one line of the log), or step (every event of that step). An undo can
                   itself be undone.

The public view
---------------
Everything is text that is ready to show, except for ids, counts, seats, times and flags. Names are
not escaped, so a screen must set them as text. A part that does not apply is null.

    id, title, date, is_over
    clock          state ("new", "running", "paused" or "over"), levels[], and the position: `left`
                   ms remained of levels[`level`] at the time `since`, which is null unless it runs.
                   To tick, take the time since then off `left`. While that is not positive and
                   there is a next level, go on to it and add its `ms`. The next break is then
                   `left` + `to_break` away.
    clock.levels[] name, blinds, more (the ante or a note), is_break, ms, to_break (from this
                   level's end, or null if no break follows), average (the average stack in this
                   level's big blinds), closed[] (which of "entry", "rebuy" and "add_on" are closed)
    players_left, entrants, players ("7 of 30"), average_stack, average_big_blinds, chips_in_play
    pool, prizes[] place, amount
    tables[]       table, players (a count), waits, seats[] (seat, player, name), free[]
    moves[]        The latest, newest first: id, at, words, seats[] (player, name, table, seat)
    hand_for_hand  is_on (false until a hand is dealt), is_due (false once the bubble has burst),
                   hands, words
    standings[]    player, name, place, is_playing, table, seat, knockouts, prize, bounties, total
    result         Once the night is over or dealt: words, is_deal, winner, reserve (what is still
                   played for), amounts[] (as in standings[], and after a deal only its players)

The director's view
-------------------
It has all of the above, and:

    settings       As they now stand. `fixed_settings[]` are those that a save or a deal has fixed.
    roster[]       By name: as in standings[], with entries, rebuys, add_ons, bought (in words),
                   cost, paid, owes, is_paid, owes_words, head, and can[] (the kinds of step that
                   fit this player; for closing times see `closed` in the levels), and
                   past_limit[] (the purchases that need `overrule`)
    owed           What is still to be collected
    advice         kind ("draw", "move", "break_table" or "final_table"), words, and the `step`
                   that accepts it, once it has an id. A move's step also needs one of players[]
                   (player, name, seat), and should have one of seats[]. Any other step overrules.
    bounty_kind    "fixed", "progressive" or "mystery". `asks_envelope` is true if the next bust
                   opens one.
    unassigned[]   Busts whose bounty has no winner yet: event, words, amount
    account        taken[] and spent[] (label, amount), and the `total` that each adds up to
    deal           What the Deal page needs, in plain numbers: players[], names[], prizes[],
                   chips_in_play, currency, unit, bounties[], mystery
    structure[]    The levels as they are now set, for `set_time`: name, blinds, more, ms
    log[]          The latest 200 events, newest first: id, step, kind, at, player, words,
                   is_undone, and for a bust by[], envelope and together. `events` counts them all.
    notices[]      code, message
"""

from collections.abc import Callable, Mapping
from random import Random, SystemRandom
from typing import Any

from icmkit.core.errors import InputError, LimitError, quoted
from icmkit.core.money import exactly
from icmkit.core.pools import as_shares
from icmkit.core.words import listed
from icmkit.director.nights import clock_steps, player_steps, seat_steps
from icmkit.director.nights.asking import Step
from icmkit.director.nights.director_screen import director_screen
from icmkit.director.nights.events import (
    MOST_EVENTS,
    PART,
    Event,
    fault_in,
    is_settings,
    is_text,
    is_whole,
    refuse,
    step_of,
)
from icmkit.director.nights.night import night_of
from icmkit.director.nights.prizes import NO_PRIZES_YET
from icmkit.director.nights.public_screen import public_screen
from icmkit.director.nights.record import FORMAT, VERSION, as_record, whole_settings
from icmkit.director.nights.settings import KEYS, Settings
from icmkit.director.nights.state import State

_LONGEST_ID = 100


def new_night(night_id: str, settings: Mapping[str, str]) -> dict[str, Any]:
    """A night in which nothing has happened yet."""
    own = {"id": night_id, "settings": dict(settings), "events": []}
    return migrated({"format": FORMAT, "version": VERSION, **own})


def migrated(saved: dict[str, Any]) -> dict[str, Any]:
    """A night of any readable version, as version 2. A damaged one raises InputError.

    Its money need not add up, since a step can correct that. Until then its views raise InputError.
    """
    return as_record(saved).as_json()


@exactly
def take_step(
    night: dict[str, Any], step: dict[str, Any], now: int, *, rng: Random | None = None
) -> list[Event]:
    """The events to append for a step that is taken at the time `now`. The night is not changed.

    There are none if the log has the step's id already, so a repeated request counts once. A step
    that no longer fits raises InputError with the reason. Random choices are made here, by `rng` if
    it is given, and are recorded in the events.
    """
    _check_step(step, now)
    before, rng = State(as_record(night)), rng or SystemRandom()
    if step["id"] in before.history.by_id:
        return []
    before.clock.run_to(now)
    events = _STEPS[step["kind"]](Step(step, before, now, rng))
    events = [_stamped(event, step["id"], number, now) for number, event in enumerate(events, 1)]
    if len(before.record.events) + len(events) >= MOST_EVENTS:
        raise LimitError(f"a night holds {MOST_EVENTS:,} events at most.", field="events")
    after = _checked(before, events)
    seat_steps.seat_the_unseated(after.field, events, rng)
    clock_steps.record_levels(before, after, events[0])
    if after.field.is_over != _was_over(before):
        events[-1]["is_over"] = after.field.is_over
    is_fixed = after.field.agreement or after.history.kept_prizes
    if after.field.is_over and after.prizes and not is_fixed:
        kept = {"kind": "prizes", "prizes": [f"{prize:f}" for prize in after.prizes]}
        events.append(_stamped(kept, step["id"], len(events) + 1, now))
    return events


@exactly
def director_view(night: dict[str, Any], now: int | None = None) -> dict[str, Any]:
    """All that the director's screen shows. With `now`, the clock's position is as of that time."""
    return director_screen(night_of(_state_at(night, now), []))


@exactly
def public_view(night: dict[str, Any], now: int | None = None) -> dict[str, Any]:
    """All that the TV and the players' screens show. It holds no player's spending."""
    return public_screen(night_of(_state_at(night, now), []))


def _state_at(night: dict[str, Any], now: int | None) -> State:
    state = State(as_record(night))
    if now is not None:
        state.clock.run_to(now)
    return state


def _check_step(step: object, now: object) -> None:
    if not is_whole(now):
        raise InputError(f"now is {quoted(now)}. Give whole milliseconds.", field="now")
    if not isinstance(step, dict):
        raise InputError("a step is an object, with an id and a kind.", field="step")
    step_id, kind = step.get("id"), step.get("kind")
    is_id = isinstance(step_id, str) and is_text(step_id) and len(step_id) <= _LONGEST_ID
    if not is_id or PART in step["id"] or not step["id"].isprintable():
        raise InputError(
            f'a step needs an id: text of up to {_LONGEST_ID} characters, without "{PART}".',
            field="id",
        )
    if not isinstance(kind, str) or kind not in _STEPS:
        raise InputError(f"there is no kind of step called {quoted(kind)}.", field="kind")


def _stamped(event: Event, step_id: str, number: int, now: int) -> Event:
    stamped = {"id": step_id if number == 1 else f"{step_id}{PART}{number}", "at": now, **event}
    if key := fault_in(stamped):
        raise InputError(f"the {key} of this step do not fit the rest of it.", field=key)
    return stamped


def _checked(before: State, events: list[Event]) -> State:
    """The night after these events, if they leave it sound."""
    after = before.after(events)
    try:
        after.check()
    except InputError as error:
        if events[0]["kind"] != "undo":
            raise
        refuse(f"a later step depends on that one. Without it, {error.template.rstrip('.')}")
    old, new, agreed = before.history.settings, after.history.settings, after.field.agreement
    fixed = after.fixed_settings
    is_changed = any(old.get(key, "").strip() != new.get(key, "").strip() for key in fixed)
    if agreed and is_changed and _is_sound(before):
        refuse(f"the {agreed['kind']} has fixed the pool. Undo it first")
    # Early on, a pool may be too small for its prizes. But once someone is out, no setting may
    # take the prizes away, and the night may not end without any.
    if (missing := after.missing_prizes) and after.field.out and _is_sound(before):
        is_lost = events[0]["kind"] == "settings" and not before.missing_prizes
        if is_lost or (after.field.is_over and not before.field.is_over):
            reason = missing.template.removeprefix(NO_PRIZES_YET)
            raise InputError(f"that would leave no prizes: {reason}", field=missing.field)
    return after


def _is_sound(state: State) -> bool:
    try:
        state.check()
    except InputError:
        return False
    return True


def _was_over(state: State) -> bool:
    try:
        return state.field.is_over
    except InputError:
        return False


def _settings(step: Step) -> list[Event]:
    typed = whole_settings(step.get("settings", is_settings, "each field as text"))
    old = step.state.history.settings
    changed = {key: text for key, text in typed.items() if text != old.get(key, "")}
    if unknown := [quoted(key) for key in changed if key not in KEYS]:
        raise InputError(f"a night has no setting called {listed(unknown)}.", field="settings")
    if shares := Settings({"shares": changed.get("shares", "")}).shares:
        as_shares(shares)
    return [{"kind": "settings", "settings": changed}]


def _undo(step: Step) -> list[Event]:
    history = step.state.history
    if step.has("step"):
        step_id = step.get("step", is_text, "a step's id")
        named = [event for event in history.by_id.values() if step_of(event) == step_id]
    else:
        named = [step.event()]
    named = [event for event in named if event["kind"] != "prizes"]
    if not named:
        refuse("there is no such step to undo")
    if not (standing := [event for event in named if event["id"] not in history.undone]):
        refuse("that has been undone already")
    return [{"kind": "undo", "event": event["id"]} for event in standing]


_STEPS: dict[str, Callable[[Step], list[Event]]] = {
    "enter": player_steps.enter,
    "rebuy": player_steps.buy,
    "add_on": player_steps.buy,
    "rename": player_steps.rename,
    "paid": player_steps.paid,
    "bust": player_steps.bust,
    "assign": player_steps.assign,
    "share": player_steps.share,
    "save": player_steps.save,
    "deal": player_steps.deal,
    "draw": seat_steps.draw,
    "move": seat_steps.move,
    "break_table": seat_steps.break_table,
    "start": clock_steps.start_or_pause,
    "pause": clock_steps.start_or_pause,
    "next": clock_steps.next_or_back,
    "back": clock_steps.next_or_back,
    "set_time": clock_steps.set_time,
    "add_time": clock_steps.add_time,
    "hand": clock_steps.hand,
    "settings": _settings,
    "undo": _undo,
}
