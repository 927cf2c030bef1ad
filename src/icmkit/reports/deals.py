"""Reports of a deal and of a save."""

from dataclasses import replace

import numpy as np

from icmkit.prizes.deals import SPLITS, Deal
from icmkit.prizes.saves import Save
from icmkit.reports.model import Column, Report, Table
from icmkit.reports.standings import MODEL_LIMITS, Standings
from icmkit.words import ordinal

_HOW = (
    "Chip chop is the pool by chip share. Floor + chips first pays everyone the last prize "
    "left, then shares the rest by chips."
)


def deal_report(standings: Standings, deal: Deal) -> Report:
    currency, paid = standings.currency, deal.prize_pool - deal.reserve
    splits = [
        Column(key, SPLITS[key], "money", amounts, paid) for key, amounts in deal.splits.items()
    ]
    gains = [
        Column(
            f"{split.key}_less_icm",
            split.title,
            "money",
            [amount - icm for amount, icm in zip(split.values, deal.icm, strict=True)],
            signed=True,
        )
        for split in splits[1:]
    ]
    sections = [
        standings.table("", splits),
        standings.table("Gain or loss against ICM", gains, stack=False),
    ]
    facts, reserve = standings.facts(deal.prize_pool), []
    if deal.reserve:
        facts.append(("Reserve", currency.show(deal.reserve)))
        reserve = [
            Column("reserve_share", "Expected share", "money", deal.reserve_share, deal.reserve)
        ]
        sections.append(standings.table("The reserve goes to the winner", reserve, stack=False))
    if deal.unit != currency.smallest:
        facts.append(("Unit", currency.show(deal.unit)))
    leader = int(standings.stacks.argmax())
    offer = (
        f"ICM pays the chip leader, {standings.names[leader]}, {currency.show(deal.icm[leader])}"
    )
    if deal.reserve:
        offer += f", and leaves {currency.show(deal.reserve)} to play for"
    return Report(
        title="Deal",
        verdict=offer + ".",
        facts=facts,
        sections=sections,
        data=standings.data(splits + gains + reserve),
        currency=currency,
        notes=[_HOW, MODEL_LIMITS],
        attachments=standings.attachments,
    )


def save_report(standings: Standings, save: Save) -> Report:
    pool, show = sum(save.prizes[1:], save.prizes[0]), standings.currency.show
    moves = [new - old for new, old in zip(save.prizes, save.prizes_before, strict=True)]
    places = range(1, len(save.prizes) + 1)
    before = Column("ladder_before", "Before", "money", save.prizes_before, pool)
    after = Column("prize", "After", "money", save.prizes, pool)
    ladder = [
        Column("place", "Place", "text", [ordinal(place) for place in places], "Total"),
        before,
        after,
        Column("change", "Change", "money", moves, signed=True),
    ]
    change = np.subtract(save.equity_after, save.equity_before)
    equities = [
        Column("equity_before", "Before", "money", save.equity_before, pool),
        Column("equity_after", "After", "money", save.equity_after, pool),
        Column("change", "Change", "money", change, signed=True),
    ]
    # CSV is one table, and there is one place for each player, so the ladder rides beside them.
    beside = [Column("place", "Place", "count", places), replace(after, title="Prize")]
    return Report(
        title="Save",
        verdict=(
            f"Everyone left is sure of {show(save.amount)}, and first prize goes from "
            f"{show(save.prizes_before[0])} to {show(save.prizes[0])}."
        ),
        facts=standings.facts(pool),
        sections=[Table("Prizes", ladder), standings.table("ICM equity", equities)],
        data=standings.data(equities + beside),
        currency=standings.currency,
        notes=[MODEL_LIMITS],
    )


def sheet_report(standings: Standings, deal: Deal, split: str) -> Report:
    """The one split that was agreed, to sign."""
    show, paid = standings.currency.show, deal.prize_pool - deal.reserve
    amounts = [Column("amount", "Receives", "money", deal.splits[split], paid)]
    prizes = deal.prizes[: len(standings.paid)]
    places = Column("place", "Place", "text", [ordinal(at + 1) for at in range(len(prizes))])
    facts = standings.facts(deal.prize_pool)
    verdict = f"Split: {SPLITS[split]}."
    if deal.reserve:
        verdict += f" A further {show(deal.reserve)} goes to the winner."
    return Report(
        title="Final-table deal",
        verdict=verdict,
        facts=facts,
        sections=[
            replace(standings.table("", amounts), whole=True),
            Table("Prizes without a deal", [places, Column("prize", "Prize", "money", prizes)]),
        ],
        data=standings.data(amounts),
        currency=standings.currency,
        notes=["These figures are an aid, and bind no one until all agree.", MODEL_LIMITS],
    )
