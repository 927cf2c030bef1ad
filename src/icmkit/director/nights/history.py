"""What a night's log comes to, once its undos and corrections have been applied."""

from icmkit.director.nights.events import PURCHASES, Event
from icmkit.director.nights.record import Record
from icmkit.director.nights.settings import POOL


class History:
    """`events` are those that stand, and a bust among them has its latest corrections.

    `kept_prizes` is a ladder that the log recorded, if nothing has touched the pool since. It is
    kept so that a later change to the curve cannot alter an old night.
    """

    def __init__(self, record: Record) -> None:
        self.by_id = {event["id"]: event for event in record.events}
        self.undone: set[str] = set()
        for event in reversed(record.events):
            if event["kind"] == "undo" and event["id"] not in self.undone:
                self.undone.add(event["event"])
        self.settings = dict(record.settings)
        self.kept_prizes: list[str] | None = None
        self._standing: dict[str, Event] = {}
        for event in record.events:
            if self.kept_prizes is not None and self._touches_pool(event):
                self.kept_prizes = None
            if event["id"] not in self.undone:
                self._add(event)
        self.events = list(self._standing.values())

    def _add(self, event: Event) -> None:
        kind = event["kind"]
        self._standing[event["id"]] = event
        if kind == "settings":
            self.settings |= event["settings"]
        elif kind == "prizes":
            self.kept_prizes = event["prizes"]
        elif kind in ("assign", "share") and (bust := self.bust(event["event"])):
            if kind == "assign":
                change: Event = {key: event[key] for key in ("by", "envelope") if key in event}
            else:
                change = {"with": event["with"]} if event.get("with") else _APART
            self._standing[bust["id"]] = bust | change

    def bust(self, event_id: str) -> Event | None:
        event = self._standing.get(event_id)
        return event if event and event["kind"] == "bust" else None

    def subject_of(self, event: Event) -> Event:
        """The event itself, or the one that it undoes or restores."""
        while event["kind"] == "undo":
            event = self.by_id[event["event"]]
        return event

    def ties(self) -> dict[str, str]:
        """For each bust, the first of those that it shares places with.

        An undone bust still links the others, so that they never come to share with an earlier one.
        """
        first: dict[str, str] = {}
        for event_id, event in self.by_id.items():
            if event["kind"] == "bust":
                earlier = self._standing.get(event_id, event).get("with")
                first[event_id] = first.get(earlier or "", event_id)
        return first

    def _touches_pool(self, event: Event) -> bool:
        subject = self.subject_of(event)
        if subject["kind"] == "settings":
            return any(key in POOL for key in subject["settings"])
        return subject["kind"] in PURCHASES


_APART: Event = {"with": None, "hand": None}
