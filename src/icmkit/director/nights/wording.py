"""A night's events and the advice to its director, in words."""

from decimal import Decimal

from icmkit.core.money import as_currency
from icmkit.core.words import counted, listed
from icmkit.director.nights.events import Event
from icmkit.director.nights.state import State
from icmkit.director.seating import Advice, Room
from icmkit.readers.names import tidy_name

_PLAIN = {
    "start": "The clock starts",
    "pause": "The clock is paused",
    "next": "The clock goes to the next level",
    "back": "The clock goes back a level",
    "hand": "A hand is dealt, hand for hand",
    "save": "A save is agreed",
    "deal": "A deal is agreed",
    "prizes": "The prizes are recorded",
}
_PURCHASES = {"entry": "enters", "rebuy": "rebuys", "add_on": "takes an add-on"}


class Wording:
    """Players go by their present names. One whose entry was undone goes by the name in it."""

    def __init__(self, state: State) -> None:
        self._state, self._show = state, as_currency(state.settings.currency).show
        self._entered: dict[int, str] = {}
        self._old_names: dict[str, str] = {}  # by the event that changed each
        for event in state.record.events:
            if event["kind"] == "rename":
                old = self._entered.get(event["player"], "A player")
                self._old_names[event["id"]] = tidy_name(old)
            is_renamed = event["kind"] == "rename" and event["id"] not in state.history.undone
            if is_renamed or event["kind"] == "entry":
                self._entered[event["player"]] = event["name"]

    def name(self, player: int) -> str:
        entrant = self._state.field.entrants.get(player)
        return entrant.name if entrant else tidy_name(self._entered.get(player, "A player"))

    def event(self, event: Event) -> str:
        history, kind = self._state.history, event["kind"]
        match kind:
            case "entry" | "rebuy" | "add_on":
                seats = [f", at {_seat(*seat[1:])}" for seat in event.get("seats", ())[:1]]
                return "".join([f"{self.name(event['player'])} {_PURCHASES[kind]}", *seats])
            case "bust":
                return self._bust(history.bust(event["id"]) or event)
            case "rename":
                return f"{self._old_names[event['id']]} is renamed {tidy_name(event['name'])}"
            case "paid":
                amount = Decimal(event["amount"])
                verb = "pays" if amount > 0 else "is refunded"
                return f"{self.name(event['player'])} {verb} {self._show(abs(amount))}"
            case "assign" | "share":
                who = self.name(history.by_id[event["event"]].get("player", 0))
                if kind == "assign":
                    return f"{who}'s bounty is assigned"
                return f"{who} {'shares' if event.get('with') else 'does not share'} places"
            case "draw" | "move" | "break_table":
                return self.seats(event)
            case "set_time":
                return "The clock is set"
            case "add_time":
                way = "put on" if event["ms"] > 0 else "taken off"
                return f"{_time(abs(event['ms']))} is {way} the clock"
            case "settings":
                keys = [key.replace("_", " ") for key in event["settings"]]
                return f"The settings change: {listed(keys)}" if keys else "The settings stand"
            case "undo":
                subject = history.subject_of(event)
                is_first = history.by_id[event["event"]] is subject
                return f"{'Undone' if is_first else 'Undo reversed'}: {self.event(subject)}"
        return _PLAIN[kind]

    def _bust(self, event: Event) -> str:
        words = f"{self.name(event['player'])} busts"
        if event.get("by"):
            words += f", knocked out by {listed(list(map(self.name, event['by'])), most=10)}"
        if worth := self._state.ledger.worth.get(event["id"]):
            is_mean = self._state.settings.bounty_kind == "mystery" and not event.get("envelope")
            words += (
                f", for {'the mean envelope' if is_mean else 'a bounty'} of {self._show(worth)}"
            )
        return f"{words}, in the same hand" if event.get("with") else words

    def seats(self, event: Event) -> str:
        seats = event.get("seats", [])
        if event["kind"] == "draw":
            is_one_table = len({table for _, table, _ in seats}) == 1
            is_final = is_one_table and len(seats) < len(self._state.field.entrants)
            return "The final table is drawn" if is_final else "The seats are drawn"
        moves = [f"{self.name(player)} moves to {_seat(*seat)}" for player, *seat in seats]
        broken = [f"Table {event['table']} breaks"] if event["kind"] == "break_table" else []
        return ". ".join([*broken, *moves])


def advice_words(advice: Advice, room: Room) -> str:
    if advice.kind == "final_table":
        words = f"Draw the final table, for the {len(room.seats)} players who are left."
    elif advice.kind == "break_table":
        moving = counted(len(room.tables[advice.table]), "player")
        words = f"Break table {advice.table}: the other tables have room for its {moving}."
    else:
        words = (
            f"Move one player from table {advice.table} to table {advice.target}: whoever is next "
            "to post the big blind. They take the worst free position, but never the small blind."
        )
    if waiting := room.waiting():
        tables = "Tables" if waiting[1:] else "Table"
        words += f" {tables} {listed(list(map(str, waiting)))} should wait until then."
    return words


def _seat(table: int, seat: int) -> str:
    return f"table {table}, seat {seat}"


def _time(ms: int) -> str:
    return "{}:{:02}".format(*divmod(round(ms / 1000), 60))
