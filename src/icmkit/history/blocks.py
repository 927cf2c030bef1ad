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
_CHAT = re.compile(r' said, "|^(?!Seat \d|\d+: ).{1,30}?: (?:.* )?$')
_MOST_LINES, _LONGEST = 2000, 400


class Block(NamedTuple):
    """A hand, with its reader; a summary, without one; or, with no lines, a headless hand."""

    line: int
    lines: list[str]
    read: Callable[[Sequence[str], str], Draft] | None = None


def site_blocks(lines: Iterable[tuple[int, str]]) -> Iterator[Block]:
    block, dealt = None, False
    for number, typeset in lines:
        line = as_printed(typeset)
        line, new = _opening(number, line) if _HINT.search(line) else (line, None)
        if line in _ONCE:
            if dealt or not (block and block.read):
                line, new = "", Block(number, [])
            dealt = True
        if line and block and block.lines and (len(block.lines) < _MOST_LINES or not block.read):
            block.lines.append(line[:_LONGEST])
        if new:
            if block:
                yield block
            block, dealt = new, False
    if block:
        yield block


def _opening(number: int, line: str) -> tuple[str, Block | None]:
    """Joined files can leave a first line on the end of another, which is kept too."""
    found = _START.search(line) or SUMMARY_START.search(line)
    if not found or _CHAT.search(before := line[: found.start()]):
        return line, None
    read = GRAMMARS[(found.lastindex or 0) - 1].read if found.re is _START else None
    return before.strip(), Block(number, [line[found.start() :][:_LONGEST]], read)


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
