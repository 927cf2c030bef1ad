"""Who is in, where they sit and who is out, after a night's events."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby, zip_longest

from icmkit.core.words import listed
from icmkit.director.nights.events import PURCHASES, Event, refuse
from icmkit.director.nights.history import History
from icmkit.director.seating import Room, Seating
from icmkit.readers.names import key_of, tidy_name

__all__ = ["Agreed", "Bust", "Entrant", "Field", "key_of"]


@dataclass
class Entrant:
    name: str
    bought: dict[str, int] = field(default_factory=lambda: dict.fromkeys(PURCHASES, 0))
    paid: Decimal = Decimal(0)


@dataclass(frozen=True)
class Agreed:
    """A deal. `amounts` are by player, most chips first."""

    amounts: dict[int, Decimal]
    reserve: Decimal
    tip: Decimal
    stacks: dict[int, Decimal]  # empty if they were not recorded


@dataclass(frozen=True)
class Bust:
    """Busts with the same `tie` share their places. `hand` is set only hand for hand."""

    id: str
    player: int
    tie: tuple[str, bool]
    hand: str | None
    table: int | None
    players: int  # how many were left, with this one
    players_dealt: int  # how many began the hand


class Field:
    """The players of a night, by their ids. Events that do not fit together are refused.

    Seats are the exception. An undo can leave two players with one seat, and then the later keeps
    it. The undo's own event seats the other.
    """

    def __init__(self, history: History) -> None:
        self.entrants: dict[int, Entrant] = {}
        self.ids: dict[str, int] = {}  # by the key of each name
        self.left: dict[int, None] = {}
        self.out: dict[int, Bust] = {}  # the earliest first
        self.busts: dict[str, Bust] = {}  # also those of players who came back
        self.bought: Counter[str] = Counter()
        self.deal: Agreed | None = None
        self.agreement: Event | None = None  # the last save or deal
        self.room: Room | None = None  # until the draw
        self.hands: list[str] = []  # of the spell of hand for hand that is under way
        self._history, self._ties = history, history.ties()
        self._last: Bust | None = None
        # Where each player sat when the last hand was dealt. They may move before it is recorded.
        self._dealt_in: dict[int, Seating] = {}
        for event in history.events:
            self._apply(event)

    @property
    def is_over(self) -> bool:
        is_dealt = self.deal is not None and not self.deal.reserve
        return is_dealt or (len(self.left) == 1 and bool(self.out))

    def name(self, player: int) -> str:
        return self.entrants[player].name

    def seat_of(self, player: int) -> Seating | None:
        return self.room.seats.get(player) if self.room else None

    @property
    def players_dealt(self) -> int:
        """How many began the hand in which the next player busts."""
        last = self._last
        is_same_hand = last and self.hands and last.hand == self.hands[-1]
        return last.players_dealt if last and is_same_hand else len(self.left)

    def leaders(self) -> list[list[int]]:
        """The players who are left. Those with equal chips at a final deal share their places."""
        if not (self.deal and self.deal.stacks and not self.deal.reserve):
            return [[player] for player in self.left]
        return [list(equal) for _, equal in groupby(self.left, self.deal.stacks.get)]

    def finishers(self) -> list[list[int]]:
        """The players who are out, in groups that share places, from the best group down.

        In one hand at several tables, the last to be recorded at each table had the most chips
        there. Those share the best places, the next at each table share the next, and so on.
        """
        ties = [list(tie) for _, tie in groupby(self.out.values(), lambda bust: bust.tie)]
        groups = []
        for _, hand in groupby(reversed(ties), lambda tie: tie[0].hand or tie[0].id):
            by_table: dict[int | None, list[list[Bust]]] = {}
            for tie in hand:
                by_table.setdefault(tie[0].table, []).append(tie)
            for rank in zip_longest(*reversed(by_table.values()), fillvalue=()):
                groups.append([bust.player for tie in rank for bust in tie])
        return groups

    def _apply(self, event: Event) -> None:
        match event["kind"]:
            case "entry" | "rebuy" | "add_on":
                self._buy(event)
            case "bust":
                self._bust(event)
            case "save" | "deal":
                self._agree(event)
            case "rename":
                del self.ids[key_of(self._entrant(event).name)]
                self._entrant(event).name = self._claim(event)
            case "paid":
                self._entrant(event).paid += Decimal(event["amount"])
            case "draw":
                self.room = Room(event["size"])
            case "break_table" if self.room:
                self.room.close(event["table"])
            case "hand":
                self.hands.append(event["id"])
                self._dealt_in = dict(self.room.seats) if self.room else {}
            case "start":
                self.hands = []
        if self.room:
            for player, table, seat in event.get("seats", ()):
                if player in self.left and seat <= self.room.size:
                    self.room.sit(Seating(player, table, seat))

    def _entrant(self, event: Event) -> Entrant:
        if event["player"] not in self.entrants:
            refuse(f"{self._name_in(event)} has not entered")
        return self.entrants[event["player"]]

    def _name_in(self, event: Event) -> str:
        """The name of an event's player, even if their entry has been undone."""
        if entrant := self.entrants.get(event["player"]):
            return entrant.name
        names = (
            other.get("name")
            for other in self._history.by_id.values()
            if other.get("player") == event["player"]
        )
        return next((tidy_name(name) for name in names if isinstance(name, str)), "a player")

    def _claim(self, event: Event) -> str:
        name = tidy_name(event["name"])
        if self.ids.setdefault(key_of(name), event["player"]) != event["player"]:
            refuse(f"another player is called {name}. Tell the two apart, like {name} B")
        return name

    def _buy(self, event: Event) -> None:
        """A player who has busted comes back by entering again, or by a rebuy."""
        kind, player = event["kind"], event["player"]
        if self.agreement:
            refuse(f"the {self.agreement['kind']} has fixed the pool. Undo it first")
        if kind == "entry" and player in self.left:
            name = tidy_name(event["name"])
            refuse(f"{name} is already playing. Tell two of that name apart, like {name} B")
        if kind == "entry" and player not in self.entrants:
            self.entrants[player] = Entrant(self._claim(event))
        entrant = self._entrant(event)
        if kind == "add_on" and player not in self.left:
            refuse(f"{entrant.name} is out, and can take no add-on")
        entrant.bought[kind] += 1
        self.bought[kind] += 1
        self.out.pop(player, None)
        self.left[player] = None

    def _bust(self, event: Event) -> None:
        player = event["player"]
        if player not in self.left:
            refuse(f"{self._name_in(event)} is not playing, and cannot bust")
        if self.is_over or len(self.left) == 1:
            refuse(f"{self.name(player)} has nobody left to lose to")
        winners = event.get("by") or []
        for winner in winners:
            if winner == player or winner not in self.left:
                who = self._name_in({"player": winner})
                refuse(f"{who} cannot have knocked out {self.name(player)}")
        if len(set(winners)) < len(winners):
            refuse(f"someone is named twice for knocking out {self.name(player)}")
        # Those who bust after a deal never share places with those who were not in it.
        tie = (self._ties[event["id"]], self.deal is not None)
        hand = event.get("hand") if self.deal is None else None
        hand = None if hand in self._history.undone else hand
        last, seating, dealt = self._last, self.seat_of(player), len(self.left)
        if last and (last.tie == tie or (hand and last.hand == hand)):
            dealt = last.players_dealt
        seating = self._dealt_in.get(player, seating) if hand else seating
        table = seating.table if seating else None
        self._last = Bust(event["id"], player, tie, hand, table, len(self.left), dealt)
        self.out[player] = self.busts[event["id"]] = self._last
        del self.left[player]
        if self.room:
            self.room.leave(player)

    def _agree(self, event: Event) -> None:
        if self.deal or self.is_over:
            refuse("this night is settled already. Undo that first")
        self.agreement = event
        if event["kind"] == "save":
            return
        if len(self.left) < 2 or sorted(event["players"]) != sorted(self.left):
            names = listed(list(map(self.name, self.left)), most=10)
            refuse(f"the deal is not between the players who are left: {names}")
        amounts = dict(zip(event["players"], map(Decimal, event["amounts"]), strict=True))
        stacks = dict(zip(event["players"], map(Decimal, event.get("stacks") or ()), strict=False))
        self.deal = Agreed(amounts, Decimal(event["reserve"]), Decimal(event["tip"]), stacks)
        self.left = dict.fromkeys(amounts)
