"""`read_hands`: every hand in some files, one at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import blake2b
from pathlib import Path

from icmkit import limits
from icmkit.arrays import Progress
from icmkit.errors import InputError
from icmkit.history.blocks import Block, phh_blocks, site_blocks
from icmkit.history.draft import Draft, UnreadError, damaged
from icmkit.history.files import File, Lines, Unpacker, files_in, neighbours
from icmkit.history.hand import Hand, Skipped
from icmkit.history.replay import replay
from icmkit.history.sites import phh
from icmkit.inputs.summaries import SUMMARY_START, Summary, read_summary

NOTHING_KNOWN = "no hand or summary in a known format"


def read_hands(source: object, *, progress: Progress | None = None) -> "Hands":
    """The no-limit hold'em tournament hands in a file, folder, zip or text, or a list of those.

    Iterate over the result: hands are read as they are asked for, so any number fits in memory.
    """
    return Hands(files_in(source, field="source"), progress)


class Hands:
    """Hands that are read afresh on each pass. The same hand in two files comes once.

    `skipped`, `summaries` and `duplicates` need a whole pass, and make one if there was none.
    """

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
        self._seen, self._unpacker = _Seen(), Unpacker(budget, "text")

    def unpacked(self, outer: File) -> Iterator[tuple[int, Hand | None]]:
        """Each hand or other step, with about how far into the file it is."""
        for file in self._unpacker.files(outer):
            is_phh = file.name.endswith((".phh", ".phhs")) or phh.START.search(file.head_text())
            lines, found = Lines(file), False
            for block in (phh_blocks if is_phh else site_blocks)(lines):
                found = True
                yield lines.position if file is outer else 0, self._read(block, file.name)
            if lines.fault or not found:
                reason = f"cannot be read: {lines.fault}" if lines.fault else NOTHING_KNOWN
                self.skipped.append(Skipped(file.name, lines.number if found else 1, reason))
            yield 0, None

    def _read(self, block: Block, file: str) -> Hand | None:
        if not self._wants_hands and (block.read or not block.lines):
            return None
        try:
            if not block.lines:
                raise damaged("a hand without a first line that is known")
            if not block.read:
                summary = read_summary("\n".join(block.lines))
                self.summaries.append(replace(summary, file=file, line=block.line))
                return None
            draft = block.read(block.lines, file)
            hand = replay(draft, file, block.line)
        except (UnreadError, InputError) as error:
            self.skipped.append(Skipped(file, block.line, str(error).rstrip(".")))
            return None
        if self._seen.is_new(draft):
            return hand
        self.duplicates += 1
        return None
