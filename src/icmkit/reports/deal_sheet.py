"""The sheet that the players sign, which shows only the split that they agreed."""

from dataclasses import replace

from icmkit.core.money import as_currency
from icmkit.core.notices import Notice
from icmkit.core.words import listed
from icmkit.director.deals import Deal
from icmkit.director.splits import SPLITS
from icmkit.reports.adjustment import adjustment_facts, adjustment_notes, counted_in
from icmkit.reports.deal_terms import (
    ALREADY_PAID,
    account_tables,
    bounty_columns,
    dealt,
    places_column,
    saved_tables,
    terms,
    up_to_the_pool,
)
from icmkit.reports.model import Column, DataTable, Report
from icmkit.reports.standings import MODEL_LIMITS, paid, player_data, player_table, standings_facts
from icmkit.solvers.equities.skill import SKILL_CLAIMED


def agreed_notices(deal: Deal) -> list[Notice]:
    """The deal's notices that concern the split that was agreed."""
    split = deal.split
    # The sheet itself states a claim of skill, and what was paid already.
    notices = [
        notice
        for notice in deal.notices
        if notice.split in (None, split) and notice.code not in (SKILL_CLAIMED, ALREADY_PAID)
    ]
    if deal.negotiated and split != "negotiated":
        said = f"A locked amount is no part of {SPLITS[split]}. Only Negotiated pays it."
        notices.insert(0, Notice("lock_not_used", said, "lock", split=split))
    return notices


def received_columns(deal: Deal) -> list[Column]:
    """What each player is handed, and then what went into that."""
    title = "Prize" if deal.bounty_pool else "Receives"
    columns = [Column("amount", title, "money", deal.splits[deal.split], dealt(deal))]
    if deal.bounty_pool:
        bounty, total = bounty_columns(deal)
        columns = [total, *columns, bounty]
    if deal.tip:
        columns.append(Column("tip", "Tip taken", "money", deal.tips[deal.split], deal.tip))
    return columns


def sheet_report(deal: Deal) -> Report:
    standings = deal.inputs
    players = player_table(standings, "", received_columns(deal))
    show = as_currency(standings.currency).show
    prizes = deal.prizes[: len(paid(standings))]
    ladder = [places_column(len(prizes)), Column("prize", "Prize", "money", prizes)]
    verdict = f"Split: {SPLITS[deal.split]}."
    if deal.split == "negotiated":
        whose = listed([standings.names[seat] for seat in deal.locked], most=10)
        others = (
            ", and the rest is shared in line with ICM" if len(deal.locked) < len(deal.icm) else ""
        )
        verdict += f" The amount for {whose} is locked{others}."
    adjustment = deal.adjustment if deal.split == "adjusted" else None
    if adjustment:
        verdict = f"Split: Adjusted, for {counted_in(adjustment)}."
    if deal.reserve:
        verdict += f" A further {show(deal.reserve)} goes to the winner."
    return Report(
        title="Final-table deal",
        verdict=" ".join([verdict, *terms(deal)]),
        facts=standings_facts(standings, deal.prize_pool) + adjustment_facts(adjustment),
        sections=[
            replace(up_to_the_pool(players, deal, ["amount"]), whole=True),
            *(saved_tables(deal) or [DataTable("Prizes without a deal", ladder)]),
            *account_tables(deal),
        ],
        data=player_data(standings, received_columns(deal)),
        currency=as_currency(standings.currency),
        notes=[
            "These figures are an aid, and bind no one until all agree.",
            *(adjustment_notes(adjustment, standings) or [MODEL_LIMITS]),
        ],
    )
