"""The saved night: its first settings as typed, and its log. docs/night.md has the format."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from icmkit.core.errors import InputError, quoted
from icmkit.core.money import exactly
from icmkit.director.nights.events import MOST_EVENTS, Event, fault_in
from icmkit.director.nights.migration import DamagedError, check, log_of_version_1
from icmkit.readers.json_sheets import parse_json
from icmkit.readers.names import whole_text

FORMAT, VERSION = "icmkit night", 2


@dataclass(frozen=True)
class Record:
    """A night whose every field can be read. Whether its events fit together is not yet known."""

    id: str
    settings: Mapping[str, str]
    events: tuple[Event, ...]

    def as_json(self) -> dict[str, Any]:
        own = {"id": self.id, "settings": dict(self.settings), "events": list(self.events)}
        return {"format": FORMAT, "version": VERSION, **own}


def record_of(text: str, name: str) -> Record:
    """Read a saved night's JSON. `name` is the file's, for the message if it is refused."""
    try:
        saved = parse_json(text.encode(errors="replace"))
    except ValueError:
        _refuse(quoted(name), "is damaged, or is not a saved night")
    return as_record(saved, quoted(name))


@exactly
def as_record(saved: object, name: str = "this") -> Record:
    """Check a night of any version, and bring it to the latest."""
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        _refuse(name, "is not a saved night. Save one on the Clock page")
    if isinstance(version := saved.get("version"), int) and version > VERSION:
        _refuse(name, f"is from a newer icmkit, in format {version}. Update icmkit to open it")
    try:
        return _record(saved)
    except DamagedError as part:
        _refuse(name, f"is damaged: it has no readable {part}")


def _refuse(name: str, fault: str) -> NoReturn:
    raise InputError(f"{name} {fault}.", field="text", code="unreadable") from None


def _record(saved: dict[str, Any]) -> Record:
    version = saved.get("version")
    check(isinstance(version, int) and version in (1, VERSION), "version")
    check(isinstance(saved.get("settings"), dict), "settings")
    for key, value in saved["settings"].items():
        check(isinstance(value, str), f"setting {quoted(key)}")
    check(isinstance(saved.get("events"), list) and len(saved["events"]) <= MOST_EVENTS, "events")
    check(isinstance(saved.get("id"), str), "id")
    events = log_of_version_1(saved) if version == 1 else saved["events"]
    ids: set[str] = set()
    for number, event in enumerate(events, 1):
        # An event may name only an earlier one, which is what lets one pass settle every undo.
        if (
            fault_in(event)
            or event["id"] in ids
            or (event["kind"] in ("undo", "assign", "share") and event["event"] not in ids)
        ):
            raise DamagedError(f"event {number:,}")
        ids.add(event["id"])
    return Record(
        whole_text(saved["id"]), whole_settings(saved["settings"]), tuple(map(_whole, events))
    )


def _whole(event: Event) -> Event:
    if event["kind"] == "settings":
        return event | {"settings": whole_settings(event["settings"])}
    if isinstance(name := event.get("name"), str) and not name.isascii():
        return event | {"name": whole_text(name)}
    return event


def whole_settings(settings: Mapping[str, str]) -> dict[str, str]:
    return {whole_text(key): whole_text(text) for key, text in settings.items()}
