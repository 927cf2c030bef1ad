"""The shared nights of one server: changing them one step at a time, and waking their screens."""

import asyncio
import json
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from icmkit.director.nights import steps
from icmkit.pages.jobs import as_json
from icmkit.server.night_log import NightLog


class UnknownNightError(Exception):
    pass


@dataclass(frozen=True)
class Shared:
    """A night as it stands. Its views are made once, as JSON, however many screens follow it."""

    id: str
    saved: dict[str, Any]
    public_view: bytes
    director_view: bytes

    @property
    def version(self) -> str:
        return f"{self.id}.{len(self.saved['events'])}"


def now() -> int:
    """The server's time, in milliseconds since 1970. Every shared clock runs by it."""
    return time.time_ns() // 10**6


class Room:
    """A change is checked, then written to the disk, and only then shown or acknowledged.

    `site` is the address that the room's phones reach this server at.
    """

    def __init__(self, log: NightLog, site: str) -> None:
        self.key, self.site = log.key, site
        self.on_tv = log.on_tv()
        self.is_stopping = False
        self._log = log
        self._times_shared = log.times_shared()
        self._nights: dict[str, Shared] = {}
        self._turn = asyncio.Lock()
        self._changed = asyncio.Event()

    def is_key(self, offered: str) -> bool:
        return secrets.compare_digest(offered.encode(), self.key.encode())

    async def night(self, night_id: str) -> Shared:
        if night_id not in self._times_shared:
            raise UnknownNightError
        if night_id not in self._nights:
            async with self._turn:
                if night_id not in self._nights:
                    saved = await asyncio.to_thread(self._stored, night_id)
                    self._nights[night_id] = await asyncio.to_thread(_shared, night_id, saved)
        return self._nights[night_id]

    async def listing(self) -> list[dict[str, object]]:
        """Every night, the newest first."""
        async with self._turn:
            return await asyncio.to_thread(lambda: list(map(self._summary, self._times_shared)))

    async def share(self, sent: dict[str, Any], clock_offset: int) -> Shared:
        """Keep a browser's night, and put it on the TV. A night that is sent twice is kept once."""
        digest = sha256(json.dumps(sent, sort_keys=True).encode()).hexdigest()
        async with self._turn:
            night_id = await asyncio.to_thread(self._log.id_of, digest)
            if night_id is None:
                night_id, shared_at = secrets.token_urlsafe(12), now()
                saved = _by_our_time(await asyncio.to_thread(steps.migrated, sent), clock_offset)
                night = await asyncio.to_thread(_shared, night_id, saved)
                await asyncio.to_thread(
                    self._log.add_night, night_id, digest, night.saved, shared_at
                )
                self._nights[night_id] = night
                self._times_shared = {night_id: shared_at, **self._times_shared}
        await self.put_on_tv(night_id)
        return await self.night(night_id)

    async def take_step(self, night_id: str, step: dict[str, Any]) -> Shared:
        await self.night(night_id)
        async with self._turn:
            saved = self._nights[night_id].saved
            if events := await asyncio.to_thread(steps.take_step, saved, step, now()):
                saved = {**saved, "events": [*saved["events"], *events]}
                night = await asyncio.to_thread(_shared, night_id, saved)
                await asyncio.to_thread(self._log.add_events, night_id, events)
                self._nights[night_id] = night
                self._wake()
            return self._nights[night_id]

    async def put_on_tv(self, night_id: str | None) -> None:
        if night_id is not None:
            await self.night(night_id)
        async with self._turn:
            if night_id != self.on_tv:
                await asyncio.to_thread(self._log.put_on_tv, night_id)
                self.on_tv = night_id
                self._wake()

    def version_of(self, night_id: str | None) -> str | None:
        """It is empty for no night, and None for a night that is not yet read from the disk."""
        if night_id is None:
            return ""
        return self._nights[night_id].version if night_id in self._nights else None

    async def wait_until(self, has_changed: Callable[[], bool], seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not (has_changed() or self.is_stopping):
                    await self._changed.wait()

    def stop_waiting(self) -> None:
        self.is_stopping = True
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _stored(self, night_id: str) -> dict[str, Any]:
        return steps.migrated(self._log.night(night_id))

    def _summary(self, night_id: str) -> dict[str, object]:
        if night_id not in self._nights:
            self._nights[night_id] = _shared(night_id, self._stored(night_id))
        view = json.loads(self._nights[night_id].public_view)
        return {
            "id": night_id,
            **{name: view[name] for name in ("title", "date", "is_over")},
            "shared": self._times_shared[night_id],
            "is_on_tv": night_id == self.on_tv,
        }


def _by_our_time(saved: dict[str, Any], offset: int) -> dict[str, Any]:
    """The night with its clock moved from the browser's time to the server's."""
    # Events that came from a version 1 night have no time, which is written as 0.
    events = [{**event, "at": event["at"] and event["at"] + offset} for event in saved["events"]]
    return {**saved, "events": events}


def _shared(night_id: str, saved: dict[str, Any]) -> Shared:
    views = (steps.public_view(saved), steps.director_view(saved))
    return Shared(night_id, saved, *map(as_json, views))
