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
    hand_for_hand  is_on (false while it is only due), hands, words
    standings[]    player, name, place, is_playing, table, seat, knockouts, prize, bounties, total
    result         Once the night is over or dealt: words, is_deal, amounts[] (as in standings[])

The director's view
-------------------
It has all of the above, and:

    settings       As they now stand. `fixed_settings[]` are those that a save or a deal has fixed.
    roster[]       By name: as in standings[], with entries, rebuys, add_ons, bought (in words),
                   cost, paid, owes, is_paid, owes_words, head, and can[] (the kinds of step that
                   fit this player; for closing times see `closed` in the levels)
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
    log[]          The latest 200 events, newest first: id, step, kind, at, player, words, is_undone,
                   and for a bust `together`. `events` counts the whole log.
    notices[]      code, message
"""

from typing import Any


def migrated(saved: dict[str, Any]) -> dict[str, Any]:
    """A night of any readable version, as version 2."""
    raise NotImplementedError


def take_step(night: dict[str, Any], step: dict[str, Any], now: int) -> list[dict[str, Any]]:
    """The events to append for a step: none for a repeat. Raises InputError if it does not fit."""
    raise NotImplementedError


def director_view(night: dict[str, Any]) -> dict[str, Any]:
    raise NotImplementedError


def public_view(night: dict[str, Any]) -> dict[str, Any]:
    raise NotImplementedError
