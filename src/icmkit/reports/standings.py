"""The players and prizes that a report is about, and the columns and facts that show them."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

import numpy as np

from icmkit.arrays import Floats
from icmkit.checks import as_ladder
from icmkit.money import Currency, show_chips
from icmkit.prizes.ladders import rise_warnings
from icmkit.reports.export import whole_if_so
from icmkit.reports.model import Column, Table, ladder_table
from icmkit.words import as_names, counted, ordinal

MODEL_LIMITS = "ICM counts only chips and prizes: it ignores blinds, position and skill."


@dataclass(frozen=True)
class Standings:
    """What was read. `elsewhere` are the stacks at the other tables."""

    stacks: Floats
    given_names: list[str] | None
    prizes: Floats | None
    currency: Currency
    elsewhere: Floats | None = None
    filled_in: bool = False  # the prizes were worked out from a pool

    @cached_property
    def names(self) -> list[str]:
        return as_names(self.given_names, len(self.stacks))

    @property
    def players(self) -> int:
        return len(self.stacks) + (0 if self.elsewhere is None else len(self.elsewhere))

    @property
    def total_chips(self) -> float:
        return float(self.stacks.sum() + (0 if self.elsewhere is None else self.elsewhere.sum()))

    @cached_property
    def ladder(self) -> Floats:
        return as_ladder(self.prizes, players=self.players)

    @property
    def paid(self) -> Floats:
        """The ladder down to its last prize."""
        return np.trim_zeros(self.ladder, "b")

    @property
    def attachments(self) -> list[Table]:
        return [] if self.prizes is None else [ladder_table(self.paid)]

    @property
    def places_paid(self) -> int:
        return int(np.count_nonzero(self.ladder))

    @property
    def display(self) -> Currency:
        """Prizes given as shares of 1 need more than two decimals."""
        shares = self.prizes is not None and not self.currency.code and self.ladder.sum() < 1.001
        return replace(self.currency, digits=4) if shares else self.currency

    def facts(self, pool: Decimal | None = None) -> list[tuple[str, str]]:
        facts = [("Players", f"{self.players:,}"), ("Total chips", show_chips(self.total_chips))]
        if self.prizes is not None:
            shown = self.display.show(float(self.ladder.sum()) if pool is None else pool)
            facts += [("Places paid", f"{self.places_paid:,}"), ("Pool", shown)]
        if self.filled_in:
            prizes = [self.display.show(prize) for prize in self.paid[:10]]
            facts.append(("Prizes", " / ".join(prizes + ["..."] * (len(self.paid) > 10))))
        return facts

    def summary(self) -> dict[str, object]:
        """The same facts, for JSON."""
        total = whole_if_so(np.array([self.total_chips]))[0]
        summary: dict[str, object] = {"player_count": self.players, "total_chips": total}
        if self.prizes is not None:
            summary |= {
                "places_paid": self.places_paid,
                "prize_pool": float(self.ladder.sum()),
                "currency": self.currency.code,
                "prizes": self.paid,
            }
        return summary

    def warnings(self) -> list[str]:
        if self.prizes is None:
            return []
        warnings, show = [], self.display.show
        if surplus := int(np.count_nonzero(self.prizes[self.players :])):
            warnings.append(
                f"There are more prizes than players: {counted(surplus, 'prize')} below "
                f"{ordinal(self.players)} place, worth {show(self.prizes[self.players :].sum())}, "
                f"{'is' if surplus == 1 else 'are'} taken as already paid."
            )
        return warnings + rise_warnings(self.ladder, self.display)

    def identity(self) -> list[Column]:
        """Seat, name and stack: how every table of data starts."""
        return [
            Column("seat", "Seat", "count", range(1, len(self.stacks) + 1)),
            Column("name", "Player", "text", self.names),
            Column("stack", "Stack", "chips", whole_if_so(self.stacks), float(self.stacks.sum())),
        ]

    def table(self, title: str, columns: list[Column], *, stack: bool = True) -> Table:
        """A table to show, one row a player. Names that nobody gave would only take up room."""
        seat, name, chips = self.identity()
        labels = [replace(seat, title="#"), name] if self.given_names else [seat]
        if any(column.total is not None for column in columns):
            labels[-1] = replace(labels[-1], total="Total")
        else:
            chips = replace(chips, total=None)
        return Table(title, [*labels, *[chips][:stack], *columns], len(labels), self.stacks)

    def data(self, columns: list[Column]) -> Table:
        return Table("Players", [*self.identity(), *columns], labels=2)
