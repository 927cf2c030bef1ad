"""The report of a deal, and the sheet to sign."""

from dataclasses import replace

from icmkit.money import as_currency
from icmkit.notices import Notice
from icmkit.prizes.deals import SPLITS, Deal
from icmkit.reports.model import Column, DataTable, Report
from icmkit.reports.standings import (
    MODEL_LIMITS,
    ladder_sheets,
    paid,
    player_chart,
    player_data,
    player_rows,
    player_table,
    standings_facts,
    standings_json,
)
from icmkit.words import listed, ordinal

_HOW = (
    "Chip chop is the pool by chip share. Floor + chips first pays everyone the last prize "
    "left, then shares the rest by chips."
)


def report(deal: Deal) -> Report:
    standings = deal.inputs
    currency, shared = as_currency(standings.currency), deal.prize_pool - deal.reserve
    splits = [
        Column(key, SPLITS[key], "money", amounts, shared) for key, amounts in deal.splits.items()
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
        player_table(standings, "", splits),
        player_table(standings, "Gain or loss against ICM", gains, stack=False),
    ]
    facts, reserve = standings_facts(standings, deal.prize_pool), []
    if deal.reserve:
        facts.append(("Reserve", currency.show(deal.reserve)))
        reserve = [
            Column("reserve_share", "Expected share", "money", deal.reserve_share, deal.reserve)
        ]
        sections.append(
            player_table(standings, "The reserve goes to the winner", reserve, stack=False)
        )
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
        data=player_data(
            standings,
            [*splits, *(replace(one, title=f"{one.title} less ICM") for one in gains), *reserve],
        ),
        currency=currency,
        notes=[_HOW, MODEL_LIMITS],
        attachments=ladder_sheets(standings),
        chart=player_chart(standings, "What each split pays", splits),
    )


def as_json(deal: Deal) -> dict[str, object]:
    nobody = [None] * len(deal.icm)
    splits = {name: deal.splits.get(name, nobody) for name in SPLITS}
    return {
        **standings_json(deal.inputs),
        "prize_pool": deal.prize_pool,
        "reserve": deal.reserve,
        "unit": deal.unit,
        "prizes": deal.prizes,
        "players": player_rows(deal.inputs, **splits, reserve_share=deal.reserve_share),
    }


def agreed_notices(deal: Deal, split: str) -> list[Notice]:
    """Those that concern the split that was agreed."""
    notices = [notice for notice in deal.notices if notice.split in (None, split)]
    if deal.negotiated and split != "negotiated":
        said = f"A locked amount is no part of {SPLITS[split]}. Only Negotiated pays it."
        notices.insert(0, Notice("lock_not_used", said, "lock", split=split))
    return notices


def agreed_table(deal: Deal, split: str) -> DataTable:
    return player_table(deal.inputs, "", _received(deal, split))


def _received(deal: Deal, split: str) -> list[Column]:
    shared = deal.prize_pool - deal.reserve
    return [Column("amount", "Receives", "money", deal.splits[split], shared)]


def sheet_report(deal: Deal, split: str) -> Report:
    """The one split that was agreed, to sign."""
    standings = deal.inputs
    show = as_currency(standings.currency).show
    prizes = deal.prizes[: len(paid(standings))]
    places = Column("place", "Place", "text", [ordinal(at + 1) for at in range(len(prizes))])
    facts = standings_facts(standings, deal.prize_pool)
    verdict = f"Split: {SPLITS[split]}."
    if split == "negotiated":
        whose = listed([standings.names[seat] for seat in deal.locked], most=10)
        others = ", and the rest is shared in line with ICM" * (len(deal.locked) < len(deal.icm))
        verdict += f" The amount for {whose} is locked{others}."
    if deal.reserve:
        verdict += f" A further {show(deal.reserve)} goes to the winner."
    return Report(
        title="Final-table deal",
        verdict=verdict,
        facts=facts,
        sections=[
            replace(agreed_table(deal, split), whole=True),
            DataTable("Prizes without a deal", [places, Column("prize", "Prize", "money", prizes)]),
        ],
        data=player_data(standings, _received(deal, split)),
        currency=as_currency(standings.currency),
        notes=["These figures are an aid, and bind no one until all agree.", MODEL_LIMITS],
    )
