"""The steps that work the clock. Each returns its events, without their ids."""

from icmkit.core.errors import InputError
from icmkit.core.structure import LONGEST_LEVEL
from icmkit.director.nights.asking import Step
from icmkit.director.nights.clock import MINUTE, Clock, periods_of
from icmkit.director.nights.events import CLOCK_KINDS, Event, refuse
from icmkit.director.nights.settings import STRUCTURE
from icmkit.director.nights.state import State

_LONGEST = LONGEST_LEVEL * MINUTE


def start_or_pause(step: Step) -> list[Event]:
    is_start = step.kind == "start"
    if _clock(step).is_running == is_start:
        refuse("the clock is running already" if is_start else "the clock is not running")
    return [{"kind": step.kind}]


def next_or_back(step: Step) -> list[Event]:
    clock = _clock(step)
    if step.has("level") and step.count("level") != clock.level:
        refuse("the level has changed since this screen showed it")
    if step.kind == "next" and clock.level + 1 == len(clock.levels):
        refuse("this is the last level")
    return [{"kind": step.kind}]


def set_time(step: Step) -> list[Event]:
    clock, afresh = _clock(step), step.flag("afresh")
    level = step.count("level") if afresh or step.has("level") else clock.level
    if level >= len(clock.structure if afresh else clock.levels):
        refuse("the structure has no such level")
    if (left := step.count("left")) > _LONGEST:
        refuse("a level lasts a day at most")
    return [{"kind": "set_time", "level": level, "left": left, "afresh": afresh}]


def add_time(step: Step) -> list[Event]:
    _clock(step)
    ms = step.get(
        "ms", lambda ms: type(ms) is int and abs(ms) <= _LONGEST, "milliseconds, up to a day"
    )
    return [{"kind": "add_time", "ms": ms}]


def hand(step: Step) -> list[Event]:
    _clock(step)
    if not (step.state.is_hand_for_hand_due or step.flag("overrule")):
        refuse("hand for hand is for several tables that are one bust from the money")
    return [{"kind": "hand"}]


def _clock(step: Step) -> Clock:
    if step.state.field.is_over:
        refuse("the night is over")
    if not step.state.clock.levels:
        _ = step.state.structure  # This refuses with the reason that there are no levels.
        refuse("the structure has no levels")
    return step.state.clock


def record_levels(before: State, after: State, event: Event) -> None:
    """Put the structure into an event that changes it, or that is the first to work the clock.

    The clock then follows the log alone, whatever a later release would design.
    """
    old, new, clock = before.history.settings, after.history.settings, before.clock
    changed = [key for key in STRUCTURE if old.get(key, "") != new.get(key, "")]
    if not changed and (clock.is_recorded or event["kind"] not in CLOCK_KINDS):
        return
    is_typed = event["kind"] == "settings" and "structure" in changed
    try:
        levels = periods_of(after.settings.structure(is_in_play=clock.has_begun or not is_typed))
    except InputError:
        # Before the start, the fields of a design may be filled in one at a time.
        if clock.has_begun or (is_typed and new["structure"].strip()):
            raise
        levels = []
    if not clock.is_recorded or levels != clock.structure:
        event["levels"] = list(map(list, levels))
