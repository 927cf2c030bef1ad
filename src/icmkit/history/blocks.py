"""Cutting a file's lines into hands and summaries, whatever lies between them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from icmkit.history.draft import Draft
from icmkit.history.sites import GRAMMARS, phh
from icmkit.inputs.printed import as_printed
from icmkit.inputs.summaries import SUMMARY_START

_START = re.compile("|".join(f"({grammar.start})" for grammar in GRAMMARS))
_HINT = re.compile("Hand|Game|ournament|Winamax")
# Once in every hand, so a second one shows a hand that has lost its first line.
_ONCE = {
    "*** HOLE CARDS ***",
    "*** PRE-FLOP ***",
    "** Dealing down cards **",
    "------ Summary ------",
}
_MOST_LINES = 2000


class Block(NamedTuple):
    """A hand, with its reader; a summary, without one; or, with no lines, a headless hand."""

    line: int
    lines: list[str]
    read: Callable[[Sequence[str], str], Draft] | None = None


def site_blocks(lines: Iterable[tuple[int, str]]) -> Iterator[Block]:
    block, dealt = None, False
    for number, typeset in lines:
        line = as_printed(typeset)
        new = _opening(number, line) if _HINT.search(line) else None
        if line in _ONCE:
            if dealt or not (block and block.read):
                new = Block(number, [])
            dealt = True
        if new:
            if block:
                yield block
            block, dealt = new, False
        elif block and block.lines and (len(block.lines) < _MOST_LINES or not block.read):
            block.lines.append(line)
    if block:
        yield block


def _opening(number: int, line: str) -> Block | None:
    if SUMMARY_START.match(line):
        return Block(number, [line])
    # Joined files can leave a first line on the end of another. Chat can only quote one.
    found = _START.search(line)
    if not found or ' said, "' in line[: found.start()]:
        return None
    return Block(number, [line[found.start() :]], GRAMMARS[(found.lastindex or 0) - 1].read)


def phh_blocks(lines: Iterable[tuple[int, str]]) -> Iterator[Block]:
    block = None
    for number, line in lines:
        if block is None and line.startswith("#"):
            continue
        if block is None or phh.SECTION.fullmatch(line):
            if block:
                yield block
            block = Block(number, [], phh.read)
        if len(block.lines) < _MOST_LINES:
            block.lines.append(line)
    if block:
        yield block
