"""iPoker's XML: a session at one table, with facts about the tournament and then its games.

Real files are often not well formed, or not in the encoding that they declare. So they are read
with the tolerant HTML parser, which also streams, and expands no entity that a file defines.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html.parser import HTMLParser

from icmkit.core.errors import quoted
from icmkit.readers.histories.draft import (
    ALL_CHIPS,
    Chips,
    Draft,
    Move,
    Seat,
    cash_game,
    chips,
    damaged,
    other_game,
)
from icmkit.readers.histories.posts import level_from_posts, name_short_posts
from icmkit.readers.histories.printed import as_printed
from icmkit.readers.histories.site import MOST_LINES, Block
from icmkit.readers.histories.times import time_in

SITE = "iPoker"
_LONGEST_TAG, _MOST_FACTS = 10_000, 200
_CARD = re.compile(r"([CDHScdhs])(10|[2-9TJQKA])")
_NO_LIMIT = re.compile(r"Hold'?em (?:NL|SL|БЛ|No limit)\b", re.IGNORECASE)
# By an action's type. Its sum is the chips added, except for `_RAISE_TO`.
_VERBS = {
    "0": "fold",
    "1": "small blind",
    "2": "big blind",
    "3": "call",
    "4": "check",
    "5": "bet",
    "6": "raise",
    "7": ALL_CHIPS,
    "15": "ante",
    "23": "raise",
}
_RAISE_TO, _SITTING = "23", ("8", "9")


@dataclass(slots=True)
class _Tag:
    line: int
    name: str  # an end tag's starts with a slash
    attributes: dict[str, str]
    text: str = ""  # up to the next tag

    def need(self, key: str) -> str:
        if key not in self.attributes:
            raise damaged(f"a tag {quoted(self.name)} has no {key}")
        return self.attributes[key]

    def number(self, key: str) -> int:
        if not re.fullmatch(r"[0-9]{1,6}", text := self.need(key)):
            raise damaged(f"{quoted(text)} is not a number")
        return int(text)


class _Parser(HTMLParser):
    """Collects the tags of what it is fed."""

    CDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]  # XML has no scripts

    def __init__(self) -> None:
        super().__init__()
        self.line = 0
        self.tags = [_Tag(0, "", {})]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {key: value for key, value in attrs if value is not None}
        self.tags.append(_Tag(self.line, tag, attributes))

    def handle_endtag(self, tag: str) -> None:
        self.tags.append(_Tag(self.line, f"/{tag}", {}))

    def handle_data(self, data: str) -> None:
        self.tags[-1].text = (self.tags[-1].text + data)[:_LONGEST_TAG]


def rank_first(text: str) -> str:
    """The site writes the ten of clubs as C10."""
    return _CARD.sub(lambda card: card[2].replace("10", "T") + card[1].lower(), text)


def detect(name: str, head: str) -> bool:
    return bool(re.search(r"<session\s+sessioncode\s*=", head[:500]))


def _tags(lines: Iterable[tuple[int, str]]) -> Iterator[_Tag]:
    parser, previous, waiting = _Parser(), "", 0
    for number, line in lines:
        # A very long line comes in parts under one number, and a space at a cut is lost.
        is_cut_at_space = previous.rpartition("<")[2].isalpha() and re.match(r"\w+=", line)
        gap = " " if number != parser.line or is_cut_at_space else ""
        parser.line, previous = number, line
        # Declarations are passed as text, since the parser raises an error on a broken one.
        parser.feed(gap + as_printed(line).replace("<!", "&lt;!"))
        # The last tag is kept back, as more of its text may follow.
        *whole, last = parser.tags
        parser.tags = [last]
        for tag in whole:
            tag.text = tag.text.strip()
            yield tag
        waiting = 0 if whole else waiting + len(line)
        if waiting > _LONGEST_TAG:  # a tag that never ends would be parsed again with each line
            parser.reset()
    yield from parser.tags


def split(lines: Iterable[tuple[int, str]]) -> Iterator[Block]:
    """A game is held back until it is known whether it is its session's last.

    In a session that is cut short no game is the last, so none is given the session's result.
    """
    facts: dict[str, str] = {}
    game: list[_Tag] = []
    is_open = False
    for tag in _tags(lines):
        if tag.name in ("session", "/session"):
            if game:
                yield _block(game, facts, is_last=tag.name == "/session")
            facts, game, is_open = {}, [], False
        elif tag.name == "game" or (tag.name == "players" and not is_open):
            if game:
                yield _block(game, facts, is_last=False)
            game, is_open = [tag], True
        elif is_open:
            is_open = tag.name != "/game"
            if len(game) < MOST_LINES and not tag.name.startswith("/"):
                game.append(tag)
        elif not game and len(facts) < _MOST_FACTS:
            facts[tag.name] = tag.text
    if game:
        yield _block(game, facts, is_last=False)


def _block(game: list[_Tag], facts: dict[str, str], *, is_last: bool) -> Block:
    return Block(game[0].line, [], lambda lines, file: _read(game, facts, is_last))


def _read(tags: list[_Tag], facts: dict[str, str], is_last: bool) -> Draft:
    draft = Draft(SITE, id=tags[0].need("gamecode"))
    _heading(draft, facts)
    players = [tag for tag in tags if tag.name == "player" and tag.need("name")]
    for player in players:
        name = player.need("name")
        if stack := chips(player.need("chips")):
            draft.sit(name, Seat(player.number("seat"), stack))
        if won := chips(player.attributes.get("win") or "0"):
            draft.collected[name] = won
    if (hero := facts.get("nickname")) in draft.seats:
        draft.hero = hero
    _deal(draft, tags)
    _act(draft, tags)
    _check_bets(draft, players)
    # The session's own level is that of its first hand.
    own = {tag.name: tag.text for tag in tags}
    draft.time = time_in(own.get("startdate", ""))
    if own.get("smallblind") and own.get("bigblind"):
        draft.blinds = chips(own["smallblind"]), chips(own["bigblind"])
    else:
        draft.blinds = level_from_posts(draft)
    if is_last:
        _finish(draft, facts, players)
    return draft


def _heading(draft: Draft, facts: dict[str, str]) -> None:
    if not facts.get("gametype"):
        raise damaged("its session does not say which game it is")
    if not any(facts.get(key) for key in ("tournamentcode", "tournamentname", "totalbuyin")):
        raise cash_game()
    if not _NO_LIMIT.match(facts["gametype"]):
        raise other_game()
    in_table_name = "".join(re.findall(r", (\d+)$", facts.get("tablename", "")))
    draft.tournament = facts.get("tournamentcode") or in_table_name or None
    draft.title, draft.buy_in = facts.get("tournamentname", ""), facts.get("buyin", "")
    if not re.search(r"\d", draft.buy_in):  # a word for a ticket or an invitation
        draft.buy_in = facts.get("totalbuyin") or draft.buy_in
    if re.fullmatch(r"[0-9]{1,2}", size := facts.get("tablesize", "")):
        draft.table_size = int(size) or None


def _deal(draft: Draft, tags: list[_Tag]) -> None:
    for tag in (element for element in tags if element.name == "cards"):
        cards = "".join(rank_first(tag.text).split())
        if tag.need("type").lower() != "pocket":
            draft.board += cards
        elif cards and "X" not in cards.upper() and tag.need("player") in draft.seats:
            draft.cards[tag.need("player")] = cards


def _act(draft: Draft, tags: list[_Tag]) -> None:
    """Round 0 has the posts, and round 1 is before the flop. Actions are listed in any order."""
    actions, current = [], 0
    for tag in tags:
        if tag.name == "round":
            current = tag.number("no")
        elif tag.name == "action" and tag.need("type") not in _SITTING:
            actions.append((current, tag.number("no"), tag))
    actions.sort(key=lambda action: action[:2])
    draft.moves = [_move(draft, 0, tag) for at, _, tag in actions if not at]
    name_short_posts(draft)
    draft.moves += [_move(draft, at - 1, tag) for at, _, tag in actions if at]


def _move(draft: Draft, street: int, tag: _Tag) -> Move:
    name, kind, amount = tag.need("player"), tag.need("type"), chips(tag.need("sum") or "0")
    if name not in draft.seats:
        raise damaged(f"{quoted(name)} acts, but has no seat")
    if kind not in _VERBS or street > 3:
        raise damaged(f"an action of type {quoted(kind)} in round {street + 1} is not known")
    verb = _VERBS[kind]
    if kind == _RAISE_TO:
        return Move(street, name, verb, total=amount)
    added = None if verb in ("fold", "check") else amount
    return Move(street, name, verb, added, all_in=verb == ALL_CHIPS)


def _check_bets(draft: Draft, players: list[_Tag]) -> None:
    """The site states no pot, but what each player bet: with an uncalled bet, or without."""
    bets: dict[tuple[str, int], Chips] = {}
    for move in draft.moves:
        key = move.name, -1 if move.verb == "ante" else move.street
        bets[key] = move.total or bets.get(key, 0) + (move.added or 0)
    paid: dict[str, Chips] = dict.fromkeys(draft.seats, 0)
    for (name, _), bet in bets.items():
        paid[name] = min(paid[name] + bet, draft.seats[name].stack)
    second = sorted([0, 0, *paid.values()])[-2]
    for player in players:
        name, stated = player.need("name"), player.attributes.get("bet")
        own = paid.get(name, 0)
        if stated and chips(stated) not in (own, min(own, second)):
            raise damaged(f"the bets of {quoted(name)} are not the {stated} that the site states")


def _finish(draft: Draft, facts: dict[str, str], players: list[_Tag]) -> None:
    """The session has the owner's result, but may end with a move to another table."""
    if not (draft.hero and re.fullmatch(r"[1-9][0-9]{0,6}", facts.get("place", ""))):
        return
    out = {
        name
        for player in players
        if (name := player.need("name")) in draft.seats
        and name not in draft.collected
        and chips(player.attributes.get("bet") or "0") == draft.seats[name].stack
    }
    place = int(facts["place"])
    if draft.hero in out or (out and place <= len(draft.seats) - len(out)):
        draft.places[draft.hero] = place
        if re.search(r"\d", prize := facts.get("win", "")):
            draft.prizes[draft.hero] = prize
