"""What a deal's report and its sheet both say of the reserve, the save, the tip and busts."""

from collections.abc import Container
from dataclasses import replace
from decimal import Decimal

import numpy as np

from icmkit.core.money import as_currency
from icmkit.core.words import listed, ordinal
from icmkit.director.deals import Deal
from icmkit.reports.model import Column, DataTable

# Busts are the usual course of a game, so the reports account for their prizes and do not warn.
ALREADY_PAID = "prizes_already_paid"


def dealt(deal: Deal) -> Decimal:
    """The total that is dealt to the players, which is the same for every split."""
    return deal.prize_pool - deal.reserve - deal.tip


def up_to_the_pool(table: DataTable, deal: Deal, splits: Container[str]) -> DataTable:
    """The players' table with rows for the reserve and the tip, so that it adds up to the pool.

    `splits` has the keys of the columns that share out the pool.
    """
    parts = {"Reserve": deal.reserve, "Tip": deal.tip}
    if not (parts := {label: amount for label, amount in parts.items() if amount}):
        return table

    def extended(at: int, column: Column) -> Column:
        if column.key == "with_bounty":
            whole = deal.prize_pool + deal.bounty_pool
            return replace(column, values=[*column.values, *parts.values()], total=whole)
        if column.key in splits:
            return replace(column, values=[*column.values, *parts.values()], total=deal.prize_pool)
        added = list(parts) if at == table.labels - 1 else [""] * len(parts)
        return replace(column, values=[*column.values, *added])

    columns = [extended(at, column) for at, column in enumerate(table.columns)]
    return replace(table, columns=columns, closing=len(parts))


def bounty_columns(deal: Deal) -> list[Column]:
    """Each player's bounty, and their total with the agreed split. Without bounties, nothing."""
    if not deal.bounty_pool:
        return []
    return [
        Column("bounty", "Bounty", "money", deal.bounty, deal.bounty_pool),
        Column("with_bounty", "Total", "money", deal.total, dealt(deal) + deal.bounty_pool),
    ]


def places_column(count: int) -> Column:
    return Column("place", "Place", "text", [ordinal(at + 1) for at in range(count)])


def _span(first: int, last: int) -> str:
    between = " and " if last == first + 1 else " to "
    return ordinal(first) + (f"{between}{ordinal(last)}" if last > first else "")


def terms(deal: Deal) -> list[str]:
    standings, said = deal.inputs, []
    show = as_currency(standings.currency).show
    if save := deal.save:
        source = "first prize" if save.save_from == "first" else "the higher prizes"
        said.append(
            f"A save of {show(save.amount)} is agreed down to {ordinal(save.places)} place, "
            f"and comes off {source}."
        )
    if deal.tip:
        said.append(
            f"The amounts are after a tip of {show(deal.tip)}, taken from each in proportion"
            f"{', locked ones too' if deal.locked else ''}."
            + (" None is taken from the reserve." if deal.reserve else "")
        )
    if deal.bounty_pool:
        how = (
            "The mystery bounties go by chips"
            if deal.is_mystery
            else "Each player keeps their own bounty"
        )
        said.append(
            f"{how}, {show(deal.bounty_pool)} in all{', with no tip taken' if deal.tip else ''}."
        )
        if not (deal.is_mystery or standings.stacks.all()):
            said.append("A busted player's bounty has been won already, and is not counted.")
    if out := [standings.names[seat] for seat in np.flatnonzero(standings.stacks == 0)]:
        places = _span(len(standings) - len(out) + 1, len(standings))
        how = (
            f"busted together, and share the prizes for {places} equally"
            if out[1:]
            else f"has busted, and takes the prize for {places}"
        )
        said.append(f"{listed(out, most=10)} {how}{', with no tip taken' if deal.tip else ''}.")
    return said


def saved_tables(deal: Deal) -> list[DataTable]:
    if not deal.save:
        return []
    columns = [
        places_column(len(deal.ladder)),
        Column("saved", "With the save", "money", deal.ladder),
        Column("unsaved", "Without", "money", deal.save.prizes_before),
    ]
    return [DataTable("Prizes after the save", columns)]


def account_tables(deal: Deal, *, has_rows: bool = True) -> list[DataTable]:
    """A table of where the whole pool goes, if the players' table does not add up to it.

    That table usually `has_rows` for the reserve and the tip, but a workbook's has only players.
    """
    if not (deal.already_paid or (not has_rows and (deal.save or deal.tip or deal.reserve))):
        return []
    parts = {"These players": dealt(deal), "Tip": deal.tip, "Left for the winner": deal.reserve}
    if deal.already_paid:
        last = max(place for place, prize in enumerate(deal.ladder, 1) if prize)
        parts[f"Already paid, {_span(len(deal.icm) + 1, last)}"] = deal.already_paid
    parts = {label: amount for label, amount in parts.items() if amount}
    whole = deal.prize_pool + deal.already_paid
    columns = [
        Column("part", "Part", "text", list(parts), "Total"),
        Column("amount", "Amount", "money", list(parts.values()), whole),
    ]
    return [DataTable("The whole pool", columns)]
