"""Cutting a file's lines into hands and summaries, whatever lies between them."""

import re
from collections.abc import Iterable, Iterator

from icmkit.readers.histories.printed import as_printed
from icmkit.readers.histories.site import MOST_LINES, Block
from icmkit.readers.histories.sites import SITES
from icmkit.readers.histories.unread import UNREAD_HINTS, refuse, site_heading, unread_in

_OPENINGS = [opening for site in SITES.values() for opening in site.openings]
_START = re.compile("|".join(f"({opening.pattern})" for opening in _OPENINGS))
SUMMARY_START = re.compile("|".join(opening.pattern for opening in _OPENINGS if opening.is_summary))
_HINTS = {*UNREAD_HINTS, *(hint for site in SITES.values() for hint in site.hints)}
_HINT = re.compile("|".join(map(re.escape, sorted(_HINTS))))
_DEALING = {grammar.dealing for site in SITES.values() for grammar in site.hands}
_CHAT = re.compile(r' said, "|^(?!Seat \d|\d+: ).{1,30}?: (?:.* )?$')
_LONGEST = 400


def blocks_in(name: str, head: str, lines: Iterable[tuple[int, str]]) -> Iterator[Block]:
    """Cut a file into its hands and summaries. `name` and `head` are its name and first lines."""
    for site in SITES.values():
        if site.files and site.files.detect(name, head):
            return site.files.split(lines)
    return text_blocks(lines)


def text_blocks(lines: Iterable[tuple[int, str]]) -> Iterator[Block]:
    block, dealt = None, False
    for number, typeset in lines:
        line = as_printed(typeset)
        line, new = _opening(number, line) if _HINT.search(line) else (line, None)
        if line in _DEALING:
            if dealt or not block or block.is_summary or not block.read:
                line, new = "", Block(number, [])
            dealt = True
        if line and block and block.read and (len(block.lines) < MOST_LINES or block.is_summary):
            block.lines.append(line[:_LONGEST])
        if new:
            if block:
                yield block
            block, dealt = new, False
    if block:
        yield block


def _opening(number: int, line: str) -> tuple[str, Block | None]:
    """Where files were joined, a hand's first line can follow other text on the same line."""
    found = _START.search(line)
    if (not found or found.start()) and (unread_in(line) or site_heading(line)):
        return "", Block(number, [line[:_LONGEST]], refuse)
    if not found or _CHAT.search(before := line[: found.start()]):
        return line, None
    _, read, is_summary = _OPENINGS[(found.lastindex or 0) - 1]
    return before.strip(), Block(number, [line[found.start() :][:_LONGEST]], read, is_summary)
