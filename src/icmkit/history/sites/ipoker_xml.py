"""iPoker's XML: a session at one table, with facts about the tournament and then its games.

Real files are often not well formed, or not in the encoding that they declare. So the tags are
scanned one by one, which also streams, and expands no entity that a file defines.
"""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from icmkit.errors import quoted
from icmkit.history.draft import (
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
from icmkit.history.posts import level_from_posts, name_short_posts
from icmkit.history.printed import as_printed
from icmkit.history.site import MOST_LINES, Block

SITE = "iPoker"
_LONGEST, _MOST_FACTS = 1000, 200
_NAME = re.compile(r"/?\w*")
_ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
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


class _Tag(NamedTuple):
    name: str
    attributes: dict[str, str]
    text: str

    def need(self, key: str) -> str:
        if key not in self.attributes:
            raise damaged(f"a tag {quoted(self.name)} has no {key}")
        return self.attributes[key]

    def number(self, key: str) -> int:
        if not re.fullmatch(r"[0-9]{1,6}", text := self.need(key)):
            raise damaged(f"{quoted(text)} is not a number")
        return int(text)


def _tag(piece: str) -> _Tag:
    inside, _, text = as_printed(piece).rpartition(">")
    found = _ATTRIBUTE.findall(inside)
    attributes = {key: html.unescape(double or single) for key, double, single in found}
    return _Tag(_name(piece), attributes, html.unescape(text).strip())


def _name(piece: str) -> str:
    return found[0] if (found := _NAME.match(piece)) else ""


def rank_first(text: str) -> str:
    """The site writes the ten of clubs as C10."""
    return _CARD.sub(lambda card: card[2].replace("10", "T") + card[1].lower(), text)


def detect(name: str, head: str) -> bool:
    return bool(re.search(r"<session\s+sessioncode\s*=", head[:500]))


def _pieces(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Each tag with the text after it, less its opening bracket."""
    piece, start, last = "", 0, 0
    for number, line in lines:
        rest, *others = line.split("<")
        # A very long line comes in parts under one number, and a space at a cut is lost.
        has_gap = number != last or (piece.isalpha() and _ATTRIBUTE.match(rest) is not None)
        piece, last = (piece + " " * has_gap + rest)[:_LONGEST], number
        for other in others:
            yield start, piece
            piece, start = other[:_LONGEST], number
    yield start, piece


def split(lines: Iterable[tuple[int, str]]) -> Iterator[Block]:
    """A game is held back until it is known whether it is its session's last."""
    facts: dict[str, str] = {}
    game, is_open = None, False

    def ready(game: Block, *, is_last: bool) -> Block:
        return game._replace(read=partial(_read, facts, is_last))

    for number, piece in _pieces(lines):
        name = _name(piece)
        if name in ("session", "/session"):
            if game:
                yield ready(game, is_last=True)
            facts, game, is_open = {}, None, False
        elif name == "game" or (name == "players" and not is_open):
            if game:
                yield ready(game, is_last=False)
            game, is_open = Block(number, [piece]), True
        elif game and is_open:
            is_open = name != "/game"
            if len(game.lines) < MOST_LINES and name[:1] != "/":
                game.lines.append(piece)
        elif not game and len(facts) < _MOST_FACTS:
            facts[name] = _tag(piece).text
    if game:
        yield ready(game, is_last=True)


def _read(facts: dict[str, str], is_last: bool, lines: Sequence[str], file: str) -> Draft:
    tags = list(map(_tag, lines))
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
    for tag in (one for one in tags if one.name == "cards"):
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
