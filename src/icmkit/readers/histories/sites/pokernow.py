"""Poker Now's log: a CSV of sentences, with the newest first. An amount is the street's total."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial
from pathlib import PurePath
from typing import NoReturn

from icmkit.core.errors import quoted
from icmkit.core.notices import Notice
from icmkit.readers.histories.draft import (
    Chips,
    Draft,
    Move,
    Seat,
    UnreadError,
    chips,
    damaged,
    other_game,
)
from icmkit.readers.histories.hand import BLINDS, STREETS
from icmkit.readers.histories.posts import level_from_posts
from icmkit.readers.histories.printed import as_printed
from icmkit.readers.histories.site import MOST_LINES, Block, FileFormat, Site
from icmkit.readers.histories.times import time_in

_SITE = "Poker Now"
_MOST_ROWS, _LONGEST = 200_000, 1000  # a log is held whole, to turn it round
_AS_TOURNAMENT = Notice(
    "read_as_tournament",
    "A Poker Now log does not say whether it is a cash game, so it is read as a tournament.",
)
_NO_HERO = Notice(
    "hero_unknown",
    "A Poker Now log does not name its owner, and no shown hand tells who it is. Its own cards "
    "are left out. Download the log again after a showdown.",
)

_AMOUNT = r"\d+(?:\.\d+)?"
_START = re.compile(r"-- starting hand #(\d+)")
_END, _OWN, _STACKS = "-- ending hand", "Your hand is ", ("Player stacks:", "Players stacks:")
_SEAT = re.compile(rf'(?:#(\d\d?) )?"(.+?)" \(({_AMOUNT})\)(?: \| |$)')
_PLAYER = re.compile(r'"(.+? [@#] [\w-]+)" (.*)')
_MOVE = re.compile(
    rf"(?P<verb>folds|checks)|(?:(?P<bet>calls|bets|raises)(?: to| with)?|posts an? (?P<post>.+?)"
    rf"(?: of)?) (?P<amount>{_AMOUNT})(?P<all_in> and go all in)?(?: ?\(.*\))?"
)
_WON = re.compile(rf"(?:collected ({_AMOUNT}) from pot|gained ({_AMOUNT})$|wins ({_AMOUNT}) with)")
_CHANGE = re.compile(
    rf"The game's (small blind|big blind) was changed from ({_AMOUNT}) to ({_AMOUNT})"
)
_STREET = re.compile(r"(flop|turn|river)( \(second \w+\))?:.*\[(.*)\]", re.IGNORECASE)
_CARD = re.compile(r"(10|[2-9TJQKA])([♣♦♥♠cdhs])")
_SUITS = str.maketrans("♣♦♥♠", "cdhs")
_POSTS = {
    "ante": "ante",
    "small blind": "small blind",
    "big blind": "big blind",
    "missing small blind": "ante",  # dead money
    "missed small blind": "ante",
}


def _header(line: str) -> tuple[str, int] | None:
    """The separator and the column of the entries, if this is the row of headings."""
    for mark in ",;\t" if "entry" in line.lower() else "":
        cells = [cell.strip('\ufeff" ') for cell in line.lower().split(mark)]
        if "entry" in cells and {"at", "order"} & set(cells):
            return mark, cells.index("entry")
    return None


def _detect(name: str, head: str) -> bool:
    return any(map(_header, head.split("\n")))


def _split(lines: Iterable[tuple[int, str]]) -> Iterator[Block]:
    rows: list[tuple[int, str]] = []
    times: dict[int, datetime | None] = {}  # by the line on which a hand starts
    mark, column = ",", 0
    for number, line in lines:
        if header := _header(line):  # logs may have been joined
            yield from _hands(rows, times)
            rows, times, (mark, column) = [], {}, header
        elif len(rows) <= _MOST_ROWS:
            cells = next(csv.reader([line.replace("\0", "")], delimiter=mark))
            entry = as_printed("".join(cells[column : column + 1]).strip()[:_LONGEST])
            rows.append((number, entry))
            if _START.match(entry):
                times[number] = time_in(" ".join(cells[:column] + cells[column + 1 :]))
    yield from _hands(rows, times)


def _hands(rows: list[tuple[int, str]], times: dict[int, datetime | None]) -> list[Block]:
    if len(rows) > _MOST_ROWS:
        return [Block(rows[0][0], [], _too_long)]
    # A spreadsheet spoils the column of order, and may have sorted the rows.
    numbers = [int(found[1][:9]) for _, entry in rows if (found := _START.match(entry))]
    marks = (entry for _, entry in rows if _START.match(entry) or entry.startswith(_STACKS))
    if numbers[0] > numbers[-1] if len(set(numbers)) > 1 else not _START.match(next(marks, "")):
        rows.reverse()
    blocks: list[Block] = []
    levels: list[dict[str, str]] = []  # the stated blinds at the start of each block
    # Until a blind is first changed, it is what that change starts from.
    level = {found[1]: found[2] for _, entry in reversed(rows) if (found := _CHANGE.match(entry))}
    stage = 2
    for number, entry in rows:
        # A hand has each of these once, in this order. Another shows that a first line is lost.
        reached = 1 if entry.startswith(_STACKS) else 2 if entry.startswith(_END) else 0
        if _START.match(entry) or 0 < reached <= stage:
            blocks.append(Block(number, []))
            levels.append(level)
            stage = 0
        elif change := _CHANGE.match(entry):
            level = level | {change[1]: change[3]}
        stage = reached or stage
        if blocks and len(blocks[-1].lines) < MOST_LINES:
            blocks[-1].lines.append(entry)
    owners = _owners([block.lines for block in blocks])
    return [
        block._replace(read=partial(_read, owners, level, times[block.line]))
        if _START.match(block.lines[0])
        else block
        for block, level in zip(blocks, levels, strict=True)
    ]


def _too_long(lines: Sequence[str], file: str) -> NoReturn:
    raise UnreadError("unreadable", f"a log of over {_MOST_ROWS:,} rows. Cut it into several")


def _owners(hands: list[list[str]]) -> set[str]:
    """Whose cards the log gives: who showed them, or else the only one who could have held them.

    One person can be several players, by leaving and joining again.
    """
    showed, others, seated = set[str](), set[str](), list[set[str]]()
    for lines in hands:
        own = {card for line in lines if line.startswith(_OWN) for card in _CARD.findall(line)}
        if not own:
            continue
        seated += [
            {seat[1] for seat in _seats(entry)} for entry in lines if entry.startswith(_STACKS)
        ]
        for found in filter(None, map(_PLAYER.fullmatch, lines)):
            if found[2].startswith("shows ") and (cards := set(_CARD.findall(found[2]))):
                (showed if cards <= own else others).add(found[1])
    unexplained = [names - others for names in seated if not names & showed]
    only = set.intersection(*unexplained) if unexplained else set()
    return showed | (only if len(only) == 1 else set())


def _seats(line: str) -> list[tuple[str, str, str]]:
    return _SEAT.findall(line.partition(":")[2])


def _read(
    owners: set[str], level: dict[str, str], time: datetime | None, lines: Sequence[str], file: str
) -> Draft:
    draft = Draft(_SITE, id="".join(_START.findall(lines[0])[:1]), notices=(_AS_TOURNAMENT,))
    draft.time = time
    # The oldest logs name no game, as there was only one.
    about = re.sub(r"\((?:id: \w+|dead button|dealer: .*)\)|--|starting hand #\d+", "", lines[0])
    if about.strip(" ()") not in ("", "No Limit Texas Hold'em"):
        raise other_game()
    draft.tournament = "".join(re.findall(r"poker_now_log_([\w-]+)", PurePath(file).name)) or None
    seats = [seat for line in lines if line.startswith(_STACKS) for seat in _seats(line)]
    names = _short_names([player for _, player, _ in seats])
    for at, (number, player, stack) in enumerate(seats, 1):
        draft.sit(names[player], Seat(int(number or at), chips(stack)))
    heroes = [name for player, name in names.items() if player in owners]
    draft.hero, street = heroes[0] if len(heroes) == 1 else None, 0
    for line in lines[1:]:
        if found := _PLAYER.fullmatch(line):
            _take(draft, street, names.get(found[1], found[1]), found[2])
        elif (found := _STREET.match(line)) and found[2]:
            draft.run_twice = True
        elif found:
            street = STREETS.index(found[1].lower())
            draft.board += _cards(found[3])
        elif line.startswith(_OWN) and draft.hero:
            draft.cards[draft.hero] = _cards(line.removeprefix(_OWN))
        elif line.startswith(_OWN):
            draft.notices += (_NO_HERO,)
        elif line.startswith("Uncalled bet"):
            draft.returned = True
    if not (draft.collected or any(line.startswith(_END) for line in lines)):
        raise UnreadError("partial_hand", "only part of a hand: the log stops before its end")
    draft.moves = [_less_own_blind(move, draft.moves) for move in draft.moves]
    draft.blinds = _blinds(draft, level)
    # Every log counts its hands from 1.
    draft.identity = draft.id, draft.moves, draft.board
    return draft


def _less_own_blind(move: Move, moves: list[Move]) -> Move:
    """A missed big blind or a straddle includes a blind that the same player has posted."""
    if move.verb != "extra blind":
        return move
    posted = sum(
        post.added or 0 for post in moves if post.name == move.name and post.verb in BLINDS
    )
    return move._replace(added=max((move.added or 0) - posted, 0))


def _blinds(draft: Draft, level: dict[str, str]) -> tuple[Chips, Chips]:
    """The blinds that the log states, unless a full post shows that they are out of date."""
    small, big = level_from_posts(draft)
    stated = {blind: chips(amount) for blind, amount in level.items()}
    posts = [move for move in draft.moves if move.verb in stated and not move.all_in]
    if any(post.added != stated[post.verb] for post in posts):
        return small, big
    return stated.get("small blind", small), stated.get("big blind", big)


def _short_names(players: list[str]) -> dict[str, str]:
    """Without the id after each, unless two share a name."""
    short = {player: re.sub(r" [@#] [\w-]+$", "", player) for player in players}
    counts = Counter(short.values())
    return {player: name if counts[name] == 1 else player for player, name in short.items()}


def _take(draft: Draft, street: int, name: str, said: str) -> None:
    move, won = _MOVE.fullmatch(said), _WON.match(said)
    if (move or won) and name not in draft.seats:
        raise damaged(f"{quoted(name)} acts, but has no seat")
    if move and move["verb"]:
        draft.moves.append(Move(street, name, move["verb"].removesuffix("s")))
    elif move and move["bet"]:
        verb, total = move["bet"].removesuffix("s"), chips(move["amount"])
        # A call of an all-in can be logged as a raise to the same amount.
        bets = (bet for bet in draft.moves if bet.street == street and bet.verb != "ante")
        if verb == "raise" and any(total <= (bet.total or bet.added or 0) for bet in bets):
            verb = "call"
        # The log also calls a bet all in when it is cut down to what the others can call.
        draft.moves.append(Move(street, name, verb, total=total))
    elif move:
        verb, added = _POSTS.get(move["post"], "extra blind"), chips(move["amount"])
        draft.dead_antes |= verb == "ante" and move["post"] != "ante"
        draft.moves.append(Move(street, name, verb, added, None, bool(move["all_in"])))
    elif won:
        draft.collected[name] = draft.collected.get(name, 0) + chips(won[won.lastindex or 0])
    elif said.startswith("shows a ") and name in draft.seats:
        cards = _cards(said.removeprefix("shows a "))
        if len(cards) > 2:  # a player may show one card
            draft.cards[name] = cards


def _cards(text: str) -> str:
    cards = _CARD.findall(text)
    if len(cards) != len(text.split(",")):
        raise damaged("its cards have lost their suits. Download the log again, or save as UTF-8")
    return "".join(map("".join, cards)).replace("10", "T").translate(_SUITS)


POKER_NOW = Site(_SITE, files=FileFormat(_detect, _split))
