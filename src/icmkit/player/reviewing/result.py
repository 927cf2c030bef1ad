"""The result of a review: its findings, and their totals."""

from collections.abc import Iterable
from dataclasses import dataclass

from icmkit.core.result import Result
from icmkit.player.reviewing.findings import (
    MISTAKES,
    STAGES,
    Decision,
    Luck,
    NotReviewed,
    Total,
    Tournament,
)
from icmkit.player.reviewing.leaks import Leak, costliest_pattern, leaks_in
from icmkit.player.reviewing.progress import Spins, Week, spins_of, weeks_of
from icmkit.readers.histories.skipped import Skipped


@dataclass(frozen=True, repr=False)
class Review(Result[None]):
    """`decisions` come costliest first. Amounts in different currencies are never added.

    `chip_decisions` are those that cannot be valued in money, with their costs in big blinds.
    Likewise `chip_all_ins` have all their figures in chips.
    """

    decisions: tuple[Decision, ...]
    chip_decisions: tuple[Decision, ...]
    not_reviewed: tuple[NotReviewed, ...]
    more_with_raises: int  # decisions that only the raise solver can judge
    all_ins: tuple[Luck, ...]
    all_ins_not_valued: tuple[NotReviewed, ...]
    tournaments: tuple[Tournament, ...]
    skipped: tuple[Skipped, ...]
    assumptions: tuple[str, ...]
    chip_all_ins: tuple[Luck, ...] = ()

    def __repr__(self) -> str:
        names = ("decisions", "chip_decisions", "not_reviewed", "all_ins", "tournaments")
        return f"Review({', '.join(f'{len(getattr(self, name))} {name}' for name in names)})"

    @property
    def chip_loss(self) -> float:
        return sum(decision.loss for decision in self.chip_decisions)

    @property
    def currencies(self) -> list[str | None]:
        every: list[Decision | Luck] = [*self.decisions, *self.all_ins]
        return list(dict.fromkeys(finding.currency for finding in every))

    @property
    def leaks(self) -> list[Leak]:
        """Verdicts in chips can be wrong in money, so they count only if there are no others."""
        return leaks_in(self.decisions or self.chip_decisions)

    @property
    def pattern(self) -> Leak | None:
        """The costliest habit, if any wrong play was repeated."""
        return costliest_pattern(self.decisions or self.chip_decisions)

    @property
    def by_week(self) -> list[Week]:
        return weeks_of(self.decisions)

    @property
    def luck_in_big_blinds(self) -> float:
        """The luck in chips of every all-in, each in its own hand's big blinds."""
        every = *self.all_ins, *self.chip_all_ins
        return sum(all_in.chip_luck / all_in.big_blind for all_in in every if all_in.big_blind)

    @property
    def spins(self) -> list[Spins]:
        return spins_of(self.tournaments, [*self.all_ins, *self.chip_all_ins])

    @property
    def by_stage(self) -> list[Total]:
        return self._totals("stage", STAGES)

    @property
    def by_mistake(self) -> list[Total]:
        return self._totals("mistake", MISTAKES)

    def _totals(self, key: str, labels: Iterable[str]) -> list[Total]:
        totals = []
        for currency in self.currencies:
            for label in labels:
                own = [
                    d for d in self.decisions if (d.currency, getattr(d, key)) == (currency, label)
                ]
                mistakes = sum(decision.mistake is not None for decision in own)
                totals.append(Total(label, currency, len(own), mistakes, sum(d.loss for d in own)))
        return [total for total in totals if total.decisions]
