"""The report of what a late entry, a rebuy or an add-on is worth."""

from icmkit.core.money import as_currency, rounded, show_chips, show_percent
from icmkit.player.entries.entry import EntryValue
from icmkit.reports.model import Column, Curve, DataTable, LinePlot, Report
from icmkit.reports.rows import fields_of

_FIGURES = "value cost gain roi break_even_cost prize_value bounty_value skill_value"


def report(result: EntryValue) -> Report:
    purchase = result.inputs
    field, currency = purchase.field, as_currency(purchase.field.currency)
    facts = [
        ("Players", f"{purchase.players_left:,}"),
        ("Total chips", show_chips(rounded(field.chips_in_play, 4))),
        ("Pool", currency.show(purchase.prize_pool)),
    ]
    if purchase.bounties.pool:
        facts.append(("Bounties left", currency.show(purchase.bounties.pool)))
    curve = _curve(result)
    return Report(
        title="Late entry" if purchase.player is None else "Rebuy or add-on",
        verdict=_verdict(result),
        facts=facts,
        sections=[_account(result), curve],
        data=curve,
        currency=currency,
        notes=_notes(result),
        chart=curve,
    )


def as_json(result: EntryValue) -> dict[str, object]:
    purchase = result.inputs
    return fields_of(result, _FIGURES) | {
        "currency": purchase.field.currency,
        "player": None if purchase.player is None else purchase.player + 1,
        "chips": purchase.chips,
        "added_to_pool": purchase.added_to_pool,
        "curve": [fields_of(point, "players_left stack value gain roi") for point in result.curve],
    }


def _verdict(result: EntryValue) -> str:
    purchase = result.inputs
    currency = as_currency(purchase.field.currency)
    show, chips = currency.show, f"{show_chips(purchase.chips)} chips"
    if purchase.player is None:
        worth = f"A new entry with {chips} is worth {show(result.value)}"
    else:
        worth = (
            f"To {purchase.field.names[purchase.player]}, {chips} are worth {show(result.value)}"
        )
    if result.roi is None:
        return f"{worth}."
    if not rounded(result.gain, currency.digits):
        return f"{worth}, which is just the cost."
    side = "more" if result.gain > 0 else "less"
    return (
        f"{worth}. That is {show(abs(result.gain))} {side} than the cost "
        f"({show_percent(result.roi, signed=True)}), and it breaks even at "
        f"{show(result.break_even_cost)}."
    )


def _account(result: EntryValue) -> DataTable:
    rows = {"Prizes": result.prize_value}
    if result.bounty_value:
        rows["Bounties"] = result.bounty_value
    rows["Cost"] = -result.cost
    columns = [
        Column("item", "Item", "text", list(rows), "Gain"),
        Column("amount", "On average", "money", list(rows.values()), result.gain, signed=True),
    ]
    return DataTable("", columns)


def _curve(result: EntryValue) -> DataTable:
    points, is_new = result.curve, result.inputs.player is None
    axis = "Players left" if is_new else "Stack before"
    positions = [point.players_left if is_new else point.stack for point in points]
    values = [point.value for point in points]
    columns = [
        Column("players_left" if is_new else "stack", axis, "chips", positions),
        Column("value", "Worth", "money", values),
        Column("gain", "Gain", "money", [point.gain for point in points], signed=True),
        Column("roi", "Return", "percent", [point.roi for point in points], signed=True),
    ]
    curves = [
        Curve("Worth", positions, values),
        Curve("Cost", positions, [result.cost] * len(points)),
    ]
    title = "As the field shrinks" if is_new else "With other stacks"
    return DataTable(title, columns, plot=LinePlot(axis, curves, is_descending=is_new))


def _notes(result: EntryValue) -> list[str]:
    purchase = result.inputs
    show = as_currency(purchase.field.currency).show
    added = purchase.added_to_pool
    growth = (
        f"The prizes grow in proportion by {show(added)}"
        if added
        else "The prizes stay as they are"
    )
    notes = [f"{growth}, and nobody else is taken to buy chips."]
    if purchase.edges:
        plain = show(result.value - result.skill_value)
        notes.append(f"With no edge, the chips are worth {plain}.")
    else:
        notes.append("ICM takes all players to be equally good, and leaves out the blinds.")
    if purchase.bounties.pool:
        notes.append("The bounties that are left are shared by chips.")
    if purchase.is_made_up:
        notes.append("The stacks that are not given are made up from the two totals.")
    if purchase.player is None:
        notes.append(
            "The smaller fields have the same chips and prizes, and the usual spread of stacks."
        )
    return notes
