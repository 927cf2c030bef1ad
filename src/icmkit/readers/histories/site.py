"""A poker site: how to find, cut up and read what it writes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeAlias

from icmkit.readers.histories.draft import Draft
from icmkit.readers.histories.grammar import Grammar
from icmkit.readers.histories.summary import Summary, of_every_entry

# From a block's lines and its file's name.
Reader: TypeAlias = Callable[[Sequence[str], str], Draft | Summary]
MOST_LINES = 2000  # of one hand


class Block(NamedTuple):
    """A hand or a summary, with its reader. A hand that has lost its first line has none."""

    line: int
    lines: list[str]
    read: Reader | None = None
    is_summary: bool = False


class SummaryFormat(NamedTuple):
    """`start` finds the first line. `merge` makes one summary of several for one tournament."""

    start: str
    read: Callable[[str], Summary]
    merge: Callable[[Sequence[Summary]], Summary] = of_every_entry


class FileFormat(NamedTuple):
    """For a format that has whole files to itself. `detect` gets a file's name and first lines."""

    detect: Callable[[str, str], bool]
    split: Callable[[Iterable[tuple[int, str]]], Iterator[Block]]


class Opening(NamedTuple):
    pattern: str
    read: Reader
    is_summary: bool


@dataclass(frozen=True)
class Site:
    """Hands and summaries in text can lie among any other text, and are found by their first line.

    Every such line holds one of the `hints`, which are quicker to look for than the patterns.
    """

    name: str
    hints: Sequence[str] = ()
    hands: Sequence[Grammar] = ()
    summaries: SummaryFormat | None = None
    files: FileFormat | None = None
    shows_bounties: bool = True

    @property
    def openings(self) -> list[Opening]:
        found = [
            Opening(grammar.start, partial(grammar.read, self.name), False)
            for grammar in self.hands
        ]
        if summaries := self.summaries:
            read = summaries.read
            found.append(Opening(summaries.start, lambda lines, _: read("\n".join(lines)), True))
        return found
