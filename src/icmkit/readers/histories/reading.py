"""`read_hands`: every hand in some files, one at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from hashlib import blake2b
from pathlib import Path

from icmkit.core import limits
from icmkit.core.arrays import Progress
from icmkit.core.errors import InputError
from icmkit.core.notices import Notice
from icmkit.core.result import Result
from icmkit.core.words import counted, listed
from icmkit.readers.histories.blocks import SUMMARY_START, blocks_in
from icmkit.readers.histories.draft import Draft, UnreadError, damaged
from icmkit.readers.histories.files import File, Lines, Unpacker, files_in, neighbours
from icmkit.readers.histories.hand import Hand, Key, key_of
from icmkit.readers.histories.replay import replay
from icmkit.readers.histories.site import Block
from icmkit.readers.histories.sites import SITES
from icmkit.readers.histories.skipped import UNKNOWN_FORMAT, Skipped, skip_notices
from icmkit.readers.histories.summary import Summary
from icmkit.readers.histories.unread import ForeignError, unread_in


def read_hands(
    source: object, *, progress: Progress | None = None, encoding: str | None = None
) -> "Hands":
    """The no-limit hold'em tournament hands in a file, folder, zip or text, or a list of those.

    Iterate over the result: hands are read as they are asked for, so any number fits in memory.
    `encoding` is that of the files which are not Unicode, such as "cp1251".
    """
    return Hands(files_in(source, field="source", encoding=encoding), progress)


class Hands(Result[None]):
    """Hands that are read afresh on each pass. The same hand in two files comes once.

    `skipped`, `summaries`, `duplicates` and `notices` need a whole pass, and make one if there was
    none.
    """

    inputs = None

    def __init__(
        self, files: list[File], progress: Progress | None, budget: limits.Budget = limits.FULL
    ) -> None:
        self._files, self._progress, self._budget = files, progress, budget
        self._done: _Pass | None = None

    def __repr__(self) -> str:
        return f"Hands(files={len(self._files)})"

    def __iter__(self) -> Iterator[Hand]:
        reading = _Pass(self._budget)
        done, total = 0, sum(file.size for file in self._files)
        for file in self._files:
            furthest = 0
            for position, hand in reading.unpacked(file):
                furthest = max(furthest, min(position, file.size))
                if self._progress:
                    self._progress(done + furthest, total)
                if hand:
                    yield hand
            done += file.size
        self._done = reading

    @property
    def _whole(self) -> "_Pass":
        if self._done is None:
            for _ in self:
                pass
        assert self._done
        return self._done

    @property
    def skipped(self) -> list[Skipped]:
        return self._whole.skipped

    @property
    def duplicates(self) -> int:
        return self._whole.duplicates

    @property
    def summaries(self) -> list[Summary]:
        return self._whole.summaries

    @property
    def notices(self) -> tuple[Notice, ...]:
        notices = list(skip_notices(self.skipped))
        if self.duplicates:
            said = f"Left out {counted(self.duplicates, 'repeated hand')}."
            notices.append(Notice("repeated_hands", said))
        return (*notices, *self._whole.assumed)


@dataclass
class TournamentTally:
    """How many hands of a tournament were read, and the chips that the hero won in them."""

    tournament: str | None
    site: str
    hands: int = 0
    net: float | None = None
    shows_bounties: bool = False


def tournaments_in(hands: Hands) -> list[TournamentTally]:
    return list(hands._whole.played.values())


def refuse_if_empty(hands: Hands, field: str) -> None:
    """For files that gave no hand. Unless one was skipped, they are the wrong files."""
    if all(one.code == UNKNOWN_FORMAT for one in hands.skipped):
        only = ", only summaries" if hands.summaries else ""
        with_hands = [name for name, site in SITES.items() if site.hands or site.files]
        sites = listed(with_hands, most=99, last="or")
        raise InputError(
            f"there are no hands here{only}. Give histories from {sites}.", field=field
        )


def summaries_with(hands: Hands) -> list[Summary]:
    """Those among the hands, and those beside a file that was named by itself."""
    named = [file.path for file in hands._files if file.path and not file.found]
    return [*hands.summaries, *summaries_beside(named)]


def summaries_beside(paths: Iterable[Path | str]) -> list[Summary]:
    files = [one for one in neighbours(paths) if SUMMARY_START.search(one.head_text())]
    return [summary for file in files for summary in summaries_in(file)[0]]


def summaries_in(file: File) -> tuple[list[Summary], list[Skipped]]:
    reading = _Pass(limits.FULL, wants_hands=False)
    for _ in reading.unpacked(file):
        pass
    return reading.summaries, reading.skipped


class _Seen:
    """A set that takes 12 bytes a hand."""

    def __init__(self) -> None:
        self._buckets: defaultdict[int, bytearray] = defaultdict(bytearray)

    def is_new(self, draft: Draft) -> bool:
        # Anonymised files reuse their ids.
        stacks = [seat.stack for seat in draft.seats.values()]
        key = draft.site, draft.identity or draft.id, stacks
        digest = blake2b(repr(key).encode(), digest_size=14).digest()
        bucket = self._buckets[int.from_bytes(digest[:2]) % 4096]
        if is_new := digest[2:] not in bucket:
            bucket += digest[2:]
        return is_new


class _Pass:
    def __init__(self, budget: limits.Budget, *, wants_hands: bool = True) -> None:
        self._wants_hands = wants_hands
        self.skipped: list[Skipped] = []
        self.summaries: list[Summary] = []
        self.duplicates = 0
        self.played: dict[Key, TournamentTally] = {}
        self.assumed: dict[Notice, None] = {}
        self._named: set[str] = set()  # the sites and languages of this file that are not read
        self._seen, self._unpacker = _Seen(), Unpacker(budget, "text")

    def unpacked(self, outer: File) -> Iterator[tuple[int, Hand | None]]:
        """Each hand or other step, with about how far into the file it is."""
        for file in self._unpacker.files(outer):
            lines, found, head = Lines(file), False, file.head_text()
            self._named.clear()
            if foreign := unread_in(head):
                self._skip(file.name, 1, foreign)
            for block in blocks_in(file.name, head, lines):
                if foreign and not block.read:
                    continue
                found = True
                yield lines.position if file is outer else 0, self._read(block, file.name, lines)
            self.assumed.update(dict.fromkeys(lines.notices))
            if lines.fault:
                line, reason = lines.number if found else 1, f"cannot be read: {lines.fault}"
                self.skipped.append(Skipped(file.name, line, reason, "unreadable"))
            elif not (found or foreign):
                reason = "no hand or summary in a known format"
                self.skipped.append(Skipped(file.name, 1, reason, UNKNOWN_FORMAT))
            yield 0, None

    def _read(self, block: Block, file: str, lines: Lines) -> Hand | None:
        if not (self._wants_hands or block.is_summary):
            return None
        try:
            if not block.read:
                raise damaged("a hand without a first line that is known")
            found = block.read(block.lines, file)
            if isinstance(found, Summary):
                self.summaries.append(replace(found, file=file, line=block.line))
                return None
            hand = replay(found, file, block.line)
        except (UnreadError, InputError) as error:
            # Its first line may be one that is read, and the rest not.
            self._skip(file, block.line, unread_in("\n".join(block.lines)) or error)
            return None
        if not self._seen.is_new(found):
            self.duplicates += 1
            return None
        if lines.notices:
            hand = replace(hand, notices=(*hand.notices, *lines.notices))
        played = self.played.setdefault(key_of(hand), TournamentTally(hand.tournament, hand.site))
        played.hands += 1
        played.shows_bounties |= hand.players[0].bounty is not None
        self.assumed.update(dict.fromkeys(hand.notices))
        if (hero := hand.index_of(hand.hero)) is not None:
            played.net = (played.net or 0) + hand.players[hero].net
        return hand

    def _skip(self, file: str, line: int, error: UnreadError | InputError) -> None:
        reason = str(error).rstrip(".")
        if reason in self._named:
            return
        if isinstance(error, ForeignError):
            self._named.add(reason)
        code = error.code if isinstance(error, UnreadError) else "damaged"
        self.skipped.append(Skipped(file, line, reason, code))
