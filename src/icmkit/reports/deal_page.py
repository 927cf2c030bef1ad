"""A deal as its page shows it: the agreed split, and then every split against ICM."""

from dataclasses import replace

from icmkit.director.deals import Deal
from icmkit.director.splits import SPLITS
from icmkit.reports.deal import HOW_CHOPS_PAY, offer_words, split_columns
from icmkit.reports.deal_sheet import received_columns, sheet_report
from icmkit.reports.deal_terms import account_tables, saved_tables, terms, up_to_the_pool
from icmkit.reports.model import Column, Report, percent_digits
from icmkit.reports.standings import player_table
from icmkit.solvers.equities.valuation import valuation

_SHARES = "ICM share is of the whole pool, with no deal. The difference is that less chip share."
_GAINS = "Under each amount is the gain or loss against ICM."


def page_report(deal: Deal) -> Report:
    standings, sheet = deal.inputs, sheet_report(deal)
    amount, *parts = received_columns(deal)
    notes = [HOW_CHOPS_PAY]
    if not deal.bounty_pool:  # With bounties, the prize and the bounty take the shares' room.
        parts, notes = [*_shares(deal), *parts], [_SHARES, *notes]
    agreed = player_table(standings, "", [*parts, replace(amount, is_main=True)])
    splits = [replace(split, is_main=split.key == deal.split) for split in split_columns(deal)]
    compared = player_table(standings, "ICM against each chop", splits, stack=False)
    # Notices about the agreed split are warnings. Those about the others only explain the table.
    about_others = [
        notice.message for notice in deal.notices if notice.split not in (None, deal.split)
    ]
    has_terms = deal.locked or deal.adjustment or terms(deal)
    agreed = up_to_the_pool(agreed, deal, ["amount"])
    return replace(
        sheet,
        title="The deal",
        verdict=offer_words(deal, deal.split),
        sections=[
            replace(agreed, note=sheet.verdict if has_terms else ""),
            replace(up_to_the_pool(compared, deal, SPLITS), note=" ".join([_GAINS, *about_others])),
            *saved_tables(deal),
            *account_tables(deal),
        ],
        notes=[" ".join(notes), *sheet.notes],
    )


def _shares(deal: Deal) -> list[Column]:
    values = valuation(deal.inputs, prizes=deal.inputs)
    chips, money = values.chip_share, values.equity_share
    digits = percent_digits(chips)
    return [
        Column("chip_share", "Chip share", "percent", chips, digits=digits),
        Column("equity_share", "ICM share", "percent", money, digits=digits),
        Column("difference", "Difference", "percent", money - chips, signed=True, digits=digits),
    ]
