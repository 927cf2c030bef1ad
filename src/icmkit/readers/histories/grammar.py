"""Reading a hand's lines by a site's patterns.

A pattern's named groups say what its line tells, so one reader serves every site. A player's line
is found by the names in the seats, never by its shape: a name can hold anything.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from icmkit.core.errors import quoted
from icmkit.readers.histories.draft import ALL_CHIPS, Draft, Move, Seat, UnreadError, chips, damaged
from icmkit.readers.histories.hand import STREETS
from icmkit.readers.histories.posts import name_short_posts
from icmkit.readers.histories.printed import printed
from icmkit.readers.histories.times import time_in

_CARD = re.compile(r"(?:10|[2-9TJQKA])[cdhs]")
_LOCAL_CARD = re.compile(r"\b[^\W\da-zTJQKAX_][cdhs]\b")
# Local letters for the court cards: Dame, Bube and roi. V is left out, since it is a jack in French
# and a queen in Dutch.
_LOCAL_RANKS = {"D": "Q", "B": "J", "R": "K"}
_TABLE_SIZE = re.compile(r"(?:' |players : \d+/| (?=\d+ Max \())(\d\d?)(?:-max| Max|$)")
_VERBS = {
    **{f"{verb}s": verb for verb in ("fold", "check", "call", "bet", "raise")},
    "sb": "small blind",
    "bb": "big blind",
    "allin": ALL_CHIPS,
}

# Parts of patterns.
AMOUNT = r"\d(?:[\d.,]*\d)?k?"
CARDS = r"\[(?P<cards>[^\]]*)\]"
BUTTON = r"(?:.* )?Seat #?(?P<button>\d{1,2}) is the button"
DEALT = rf"Dealt to (?P<hero>.+) {CARDS}"
STARRED_STREET = r"\*\*\* (?P<street>FLOP|TURN|RIVER) \*\*\*:? (?P<board>.*)"
DEALING_STREET = r"\*\* Dealing (?P<street>(?i:flop|turn|river)) \*\*(?P<board>.*)"
SUMMARY_SEAT = r"Seat \d+: "
POSITIONS = r"(?: \((?:button|small blind|big blind)\))*"
ALL_IN = r"(?P<all_in> and is all-in)?"


@dataclass(frozen=True)
class Grammar:
    """`start` finds a hand's first line. `seat`, `table` and `player` match whole lines.

    `player` patterns follow a name, which may follow `before_name`. `heading` reads the lines above
    the seats, and refuses other games. `finish` supplies what the site leaves unsaid. `dealing` is
    a line that every hand has once, so a second one shows a hand that has lost its first line.
    `tidy` respells the lines first. `fold` finds a fold whoever makes it. `table_number` finds in
    the heading the table's number within its tournament, which the site counts from `first_table`.
    """

    start: str
    heading: Callable[[Draft, str, str], None]
    seat: str
    table: Sequence[str]
    player: Sequence[str]
    dealing: str
    before_name: str = ""
    finish: Callable[[Draft], None] | None = None
    noise: Decimal = Decimal(0)
    tidy: Callable[[Sequence[str]], Sequence[str]] | None = None
    fold: re.Pattern[str] = re.compile(r"([^:]+):? folds")
    table_number: re.Pattern[str] | None = None
    first_table: int = 1

    @cached_property
    def _patterns(self) -> tuple[re.Pattern[str], list[re.Pattern[str]], list[re.Pattern[str]]]:
        table, player = (
            [re.compile(wording) for wording in some] for some in (self.table, self.player)
        )
        return re.compile(self.seat), table, player

    def read(self, site: str, lines: Sequence[str], file: str) -> Draft:
        seat, table, player = self._patterns
        draft = Draft(site, noise=self.noise)
        lines = self.tidy(lines) if self.tidy else lines
        first = next((at for at, line in enumerate(lines) if seat.fullmatch(line)), len(lines))
        heading = "\n".join(lines[: min(first, 8)])
        self.heading(draft, heading, file)
        if sizes := _TABLE_SIZE.findall(heading):
            draft.table_size = int(sizes[-1])
        draft.time = time_in(heading)
        if self.table_number and (numbered := self.table_number.search(heading)):
            draft.table_number = int(numbered[1]) - self.first_table + 1 or None
        reader, before_name = _Reader(draft), re.compile(self.before_name)
        for line in lines[1:]:
            if (reader.over or not draft.moves) and (found := seat.fullmatch(line)):
                if reader.over:  # the next hand, which has lost its first line
                    break
                reader.seat(found)
                continue
            if line == self.dealing and not draft.cards:
                name_short_posts(draft)
                continue
            found, name = _by_name(line, 0, reader.names, player)
            if found is None and self.before_name and (lead := before_name.match(line)):
                found, name = _by_name(line, lead.end(), reader.names, player)
            if found is None:
                found = next(filter(None, (rule.fullmatch(line) for rule in table)), None)
            if found is not None:
                reader.take(found.groupdict(), name)
            elif not reader.over and (fold := self.fold.fullmatch(line)):
                # Any other move by a player whose seat is lost would show in the pot.
                raise damaged(f"{quoted(fold[1])} folds, but has no seat")
        if self.finish:
            self.finish(draft)
        return draft


def _by_name(
    line: str, start: int, names: list[str], patterns: list[re.Pattern[str]]
) -> tuple[re.Match[str] | None, str]:
    for name in names:
        if line.startswith(name, start):
            for pattern in patterns:
                if found := pattern.fullmatch(line, start + len(name)):
                    return found, name
    return None, ""


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.street, self.over = draft, 0, False
        self.names: list[str] = []  # the longest first, since one can begin with another

    def seat(self, found: re.Match[str]) -> None:
        name, bounty = found["name"], found.groupdict().get("bounty")
        stack = chips(found["stack"])
        self.draft.sit(name, Seat(int(found["seat"]), stack, chips(bounty) if bounty else None))
        self.names = sorted(self.draft.seats, key=len, reverse=True)

    def take(self, said: dict[str, str | None], name: str) -> None:
        draft = self.draft
        if verb := said.get("verb"):
            added, total = said.get("added"), said.get("total")
            move = Move(
                self.street,
                name,
                _VERBS.get(verb.lower(), verb.lower()),
                chips(added) if added else None,
                chips(total) if total else None,
                bool(said.get("all_in")),
            )
            draft.moves.append(move)
            return
        for key, text in said.items():
            if text is not None:
                self._fact(key, text, said.get("hero") or name)

    def _fact(self, key: str, text: str, name: str) -> None:
        draft = self.draft
        match key:
            case "hero":
                draft.hero = draft.hero or (name if name in draft.seats else None)
            case "cards" if len(cards := _cards(text)) >= 4 and name in draft.seats:
                draft.cards.setdefault(name, cards)
            case "own_card":
                draft.hero, draft.cards[name] = name, draft.cards.get(name, "") + _cards(text)
            case "street":
                self.street = STREETS.index(text.lower())
            case "run_twice":
                draft.run_twice = True
            case "board" if not draft.run_twice:
                cards = _cards(text)
                known, shown = _CARD.findall(draft.board), _CARD.findall(cards)
                # It may be repeated in any order.
                is_repeated = all(known.count(card) <= shown.count(card) for card in known)
                for card in known if is_repeated else ():
                    shown.remove(card)
                draft.board += "".join(shown)
            case "knockout":
                paid, *_, added = text.split()
                draft.bounty_share = _paid_share(printed(paid), printed(added))
            case "returned":
                draft.returned = True
            case "now_all_in" if draft.moves and draft.moves[-1].name == name:
                draft.moves[-1] = draft.moves[-1]._replace(all_in=True)
            case "won":
                draft.collected[name] = draft.collected.get(name, 0) + self._stated(text)
                self.over = True
            case "pot":
                draft.pot = self._stated(text)
            case "pots":
                draft.pot = sum(map(self._stated, re.findall(rf": ({AMOUNT})", text)))
            case "place":
                draft.places[name] = int(text)
            case "prize":
                draft.prizes[name] = text
            case "first":
                draft.places[name] = 1
            case "button" if not draft.seats:
                draft.button = int(text)
            case "level":
                small, big = text.split("/")
                draft.blinds = chips(small), chips(big)
            case "waiting" if not draft.moves:
                draft.waiting += 1
            case "no_small_blind":
                draft.no_small_blind = True

    def _stated(self, text: str) -> int | Decimal:
        """A total, which may be rounded, as in 3.37k."""
        if text.endswith("k"):
            step = Decimal(1000).scaleb(-max(len(text.partition(".")[2]) - 1, 0))
            self.draft.rounding = max(self.draft.rounding, step / 2)
        return chips(text)


def _paid_share(paid: Decimal | None, added: Decimal | None) -> float | None:
    """The share of a bounty that is paid at once, as a round figure if one fits to the cent."""
    if not (paid and added):
        return None
    whole = paid + added
    tidy = next(
        share
        for share in (round(paid / whole, 1), round(20 * paid / whole) / Decimal(20), paid / whole)
        if abs(share * whole - paid) <= Decimal("0.01")
    )
    return float(tidy)


def _cards(text: str) -> str:
    for local in _LOCAL_CARD.findall(text):
        if local[0] not in _LOCAL_RANKS:
            raise UnreadError(
                "other_language",
                f"its cards, like {quoted(local)}, are not in English. Set the site to English",
            )
        text = text.replace(local, _LOCAL_RANKS[local[0]] + local[1])
    return "".join(_CARD.findall(text)).replace("10", "T")


def need(pattern: str, heading: str, what: str) -> re.Match[str]:
    if found := re.search(pattern, heading):
        return found
    raise damaged(f"its heading has no {what}")
