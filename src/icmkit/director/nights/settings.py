"""A night's settings, read from the text that was typed."""

from collections.abc import Mapping
from decimal import Decimal

from icmkit.core.buy_ins import as_buy_in
from icmkit.core.errors import InputError, quoted
from icmkit.core.money import as_rounding, split_buy_in
from icmkit.core.structure import LEVEL_MINUTES, Structure
from icmkit.core.words import listed
from icmkit.director.blinds import blind_structure
from icmkit.director.seating import TABLE_SIZE, as_table_size
from icmkit.readers.amounts import read_amount_or_share, read_number
from icmkit.readers.signs import currency_of, signs_in
from icmkit.readers.structures import structure_from_text

_MONEY = ("buy_in", "fee", "bounty", "rebuy", "add_on", "staff", "guarantee", "unit", "save")
# The settings that make the pool and the prizes, which a save or a deal fixes.
POOL = (*_MONEY, "currency", "places", "shares")
# The settings that decide the bounties, which a deal fixes too.
BOUNTY_RULES = ("bounty_kind", "mystery_from", "rebuy_bounty")
STRUCTURE = ("structure", "entries", "stack", "hours", "level", "smallest_chip", "bb_ante")
PLURALS = {"entry": "entries", "rebuy": "rebuys", "add_on": "add-ons"}
_CLOSES = {"entry": "entries_close", "rebuy": "rebuys_close", "add_on": "add_ons_close"}
_MOST = {"entry": "most_entries", "rebuy": "most_rebuys", "add_on": "most_add_ons"}
KEYS = (
    *("title", "date", "rebuy_chips", "add_on_chips", "table_size"),
    *BOUNTY_RULES,
    *POOL,
    *STRUCTURE,
    *_CLOSES.values(),
    *_MOST.values(),
)
_BOUNTY_KINDS = ("fixed", "progressive", "mystery")


class Settings:
    """Money is 0 where it is not set. By default a rebuy costs what a buy-in puts in the pool."""

    def __init__(self, typed: Mapping[str, str]) -> None:
        self._typed = {key: text.strip() for key, text in typed.items() if text.strip()}
        signs = [sign for key in _MONEY for sign in signs_in(self._typed.get(key, "")[:200])]
        self.currency = currency_of(signs, self._typed.get("currency"), field="currency")
        self.title, self.date = (self._typed.get(key, "") for key in ("title", "date"))
        self.buy_in, self.fee, self.bounty = self._buy_in()
        self.rebuy = self._money("rebuy", self.buy_in - self.fee - self.bounty)
        self.add_on = self._money("add_on", self.rebuy)
        self.guarantee, self.unit, self.save = map(self._money, ("guarantee", "unit", "save"))
        self.staff = self._amount_or_share("staff")
        self.stack = self._number("stack", Decimal(0))
        self.rebuy_chips = self._number("rebuy_chips", self.stack)
        self.add_on_chips = self._number("add_on_chips", self.stack)
        self.shares = self._shares()
        self.places = self._count("places")
        self.table_size = as_table_size(self._count("table_size") or TABLE_SIZE)
        self.bounty_kind = self._choice("bounty_kind", _BOUNTY_KINDS)
        self.mystery_from = self._count("mystery_from", least=2)
        self.rebuy_bounty = self._choice("rebuy_bounty", ("false", "true")) == "true"
        # By the kind of purchase: all that it costs, its chips, its last level and its limit.
        rebuy = self.rebuy + self.bounty if self.rebuy_bounty else self.rebuy
        self.costs = {"entry": self.buy_in, "rebuy": rebuy, "add_on": self.add_on}
        self.chips = {"entry": self.stack, "rebuy": self.rebuy_chips, "add_on": self.add_on_chips}
        self.closes = {kind: self._count(key) for kind, key in _CLOSES.items()}
        self.most = {
            kind: self._count(key, least=1 if kind == "entry" else 0) for kind, key in _MOST.items()
        }

    def closed_at(self, level: int) -> list[str]:
        """The kinds of purchase that are closed in this level, and in any break after it."""
        return [kind for kind, last in self.closes.items() if last and level > last]

    def allows(self, kind: str, bought: int) -> bool:
        """Whether a player who has bought so many of a kind may buy another."""
        most = self.most[kind]
        return most is None or bought < most

    def _choice(self, key: str, choices: tuple[str, ...]) -> str:
        """One of the choices, and by default the first."""
        if (choice := self._typed.get(key, choices[0]).lower()) not in choices:
            raise InputError(
                f"{key.replace('_', ' ')} is {quoted(self._typed[key])}. "
                f"Choose {listed(choices, last='or')}.",
                field=key,
            )
        return choice

    def _buy_in(self) -> tuple[Decimal, Decimal, Decimal]:
        """All that an entry pays, and the fee and the bounty in it."""
        parts = [
            read_number(part, field="buy_in", currency=self.currency)
            for part in split_buy_in(self._typed.get("buy_in", "0"))
        ]
        fee, bounty = (
            self._money(key) if key in self._typed else None for key in ("fee", "bounty")
        )
        rounding = as_rounding(self.currency, None)
        found = as_buy_in("+".join(f"{part:f}" for part in parts), fee, bounty, rounding)
        price, fee = (
            rounding.amount(amount, field="buy_in") for amount in (found.price, found.fee)
        )
        return price, fee, found.bounty

    def structure(self, *, is_in_play: bool = False) -> Structure:
        """The one that was pasted, or else one designed for the entries that are expected."""
        minutes = self._count("level") or LEVEL_MINUTES
        if "structure" in self._typed:
            typed = self._typed["structure"]
            return structure_from_text(typed, minutes=minutes, is_in_play=is_in_play)
        return blind_structure(
            self._count("entries") or 0,
            stack=self.stack,
            hours=self._number("hours", Decimal(0)),
            level=minutes,
            smallest_chip=self._number("smallest_chip", Decimal(0)) or None,
            bb_ante="bb_ante" in self._typed,
        )

    def _number(self, key: str, default: Decimal) -> Decimal:
        if key not in self._typed:
            return default
        currency = self.currency if key in _MONEY else None
        return read_number(self._typed[key], field=key, locale=None, currency=currency)

    def _money(self, key: str, default: Decimal = Decimal(0)) -> Decimal:
        return as_rounding(self.currency, None).amount(
            self._number(key, max(default, Decimal(0))), field=key
        )

    def _count(self, key: str, *, least: int = 1) -> int | None:
        if key not in self._typed:
            return None
        if (number := self._number(key, Decimal(0))) % 1 or number < least:
            raise InputError(
                f"{key.replace('_', ' ')} is {quoted(self._typed[key])}. "
                f"Give a whole number, {least} or more.",
                field=key,
            )
        return int(number)

    def _amount_or_share(self, key: str) -> Decimal | str | None:
        if key not in self._typed:
            return None
        return read_amount_or_share(self._typed[key], field=key, currency=self.currency)

    def _shares(self) -> list[str] | None:
        if "shares" not in self._typed:
            return None
        parts = self._typed["shares"].replace("%", " ").replace("/", " ").replace(",", " ").split()
        return [
            f"{read_number(part, field='shares', locale='en', currency=None)}%" for part in parts
        ]
