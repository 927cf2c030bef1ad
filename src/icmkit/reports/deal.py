"""The report of a deal: every split, side by side."""

from dataclasses import replace

from icmkit.core.money import as_currency
from icmkit.director.deals import Deal
from icmkit.director.splits import SPLITS
from icmkit.reports.adjustment import adjustment_facts, adjustment_json, adjustment_notes
from icmkit.reports.deal_terms import (
    ALREADY_PAID,
    account_tables,
    bounty_columns,
    dealt,
    saved_tables,
    terms,
    up_to_the_pool,
)
from icmkit.reports.model import Column, Report
from icmkit.reports.standings import (
    MODEL_LIMITS,
    ladder_sheets,
    player_chart,
    player_data,
    player_rows,
    player_table,
    standings_facts,
    standings_json,
)
from icmkit.solvers.equities.skill import SKILL_CLAIMED

HOW_CHOPS_PAY = (
    "Chip chop is the pool by chip share. Floor + chips first pays everyone the last prize "
    "left, then shares the rest by chips."
)


def split_columns(deal: Deal) -> list[Column]:
    """What each split pays. Each but ICM has its gain or loss against ICM beneath it."""
    icm, *others = [
        Column(key, SPLITS[key], "money", amounts, dealt(deal))
        for key, amounts in deal.splits.items()
    ]

    def against_icm(split: Column) -> Column:
        gains = [amount - fair for amount, fair in zip(split.values, deal.icm, strict=True)]
        return Column(f"{split.key}_less_icm", split.title, "money", gains, signed=True)

    return [icm, *(replace(split, beneath=against_icm(split)) for split in others)]


def offer_words(deal: Deal, split: str) -> str:
    standings = deal.inputs
    leader, show = int(standings.stacks.argmax()), as_currency(standings.currency).show
    offer = (
        f"{SPLITS[split]} pays the chip leader, {standings.names[leader]}, "
        f"{show(deal.splits[split][leader])}{' after the tip' if deal.tip else ''}"
    )
    if deal.bounty[leader]:
        offer += f", plus {show(deal.bounty[leader])} in bounties"
    return f"{offer}, and leaves {show(deal.reserve)} to play for." if deal.reserve else f"{offer}."


def report(deal: Deal) -> Report:
    standings = deal.inputs
    currency, paying = as_currency(standings.currency), split_columns(deal)
    splits = [replace(split, beneath=None) for split in paying]
    gains = [split.beneath for split in paying if split.beneath]
    sections = [
        up_to_the_pool(player_table(standings, "", splits), deal, SPLITS),
        player_table(standings, "Gain or loss against ICM", gains, stack=False),
    ]
    facts, reserve = standings_facts(standings, deal.prize_pool), []
    facts += adjustment_facts(deal.adjustment)
    if bounties := bounty_columns(deal):
        facts.append(("Bounties", currency.show(deal.bounty_pool)))
        prize = Column("amount", "Prize", "money", deal.splits[deal.split], dealt(deal))
        title = f"{SPLITS[deal.split]}, with the bounties"
        sections.append(player_table(standings, title, [prize, *bounties], stack=False))
    if deal.reserve:
        facts.append(("Reserve", currency.show(deal.reserve)))
        reserve = [
            Column("reserve_share", "Expected share", "money", deal.reserve_share, deal.reserve)
        ]
        sections.append(
            player_table(standings, "The reserve goes to the winner", reserve, stack=False)
        )
    tips = [
        Column(f"{key}_tip", SPLITS[key], "money", amounts, deal.tip)
        for key, amounts in (deal.tips.items() if deal.tip else ())
    ]
    if deal.save:
        facts.append(("Save", currency.show(deal.save.amount)))
    if deal.tip:
        facts.append(("Tip", currency.show(deal.tip)))
        sections.append(player_table(standings, "Taken for the tip", tips, stack=False))
    sections += [*saved_tables(deal), *account_tables(deal)]
    if deal.unit != currency.smallest:
        facts.append(("Unit", currency.show(deal.unit)))
    # A lock adds a split to compare, and ICM is still what it is measured against.
    lead = "icm" if deal.split == "negotiated" else deal.split
    return Report(
        title="Deal",
        verdict=offer_words(deal, lead),
        facts=facts,
        sections=sections,
        data=player_data(
            standings,
            [
                *splits,
                *(replace(gain, title=f"{gain.title} less ICM") for gain in gains),
                *reserve,
                *bounties[:1],
                # A column headed Total could be taken for the stacks when the file is read back.
                *(replace(total, title="With bounty") for total in bounties[1:]),
                *(replace(tip, title=f"{tip.title}: tip") for tip in tips),
            ],
        ),
        currency=currency,
        notes=[
            *terms(deal),
            HOW_CHOPS_PAY,
            MODEL_LIMITS,
            *adjustment_notes(deal.adjustment, standings),
        ],
        covers=[SKILL_CLAIMED, ALREADY_PAID],
        attachments=[
            *ladder_sheets(standings),
            *saved_tables(deal),
            *account_tables(deal, has_rows=False),
        ],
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
        "split": deal.split,
        **adjustment_json(deal.adjustment),
        "tip": deal.tip,
        "already_paid": deal.already_paid,
        "save": deal.save
        and {
            "amount": deal.save.amount,
            "places": deal.save.places,
            "from": deal.save.save_from,
            "ladder_before": deal.save.prizes_before,
            "ladder_after": deal.ladder,
        },
        "players": player_rows(
            deal.inputs,
            **splits,
            reserve_share=deal.reserve_share,
            tip=deal.tips[deal.split],
            bounty=deal.bounty,
        ),
    }
