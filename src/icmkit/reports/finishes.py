"""The report of a player's finishes."""

from collections import Counter
from collections.abc import Sequence

from icmkit.core.money import show_number, show_percent, unit_of
from icmkit.core.option_names import option
from icmkit.core.words import counted, ordinal, ordinals
from icmkit.player.results.finishes import FinishGroup, FinishReport, Money
from icmkit.reports.hands import skipped_json
from icmkit.reports.model import Column, DataTable, Report, table_of
from icmkit.reports.rows import fields_of

_CHARTS, _MOST_BARS = 6, 45
_METHOD = (
    "Chance means that every place is equally likely. A bar is taller than chance if so many "
    "bubbles would come less than 5% of the time (one-sided binomial test)."
)


def report(result: FinishReport, *, everything: bool = False) -> Report:
    most_played = sorted(result.groups, key=lambda group: -group.tournaments)
    # A large field that was played once or twice makes no picture of its own.
    charted = [group for group in most_played if group.entrants <= 10 or group.tournaments > 2][
        :_CHARTS
    ]
    charted = most_played if everything or len(most_played) == 1 else charted
    sections = [_chart(group) for group in charted]
    if rest := [group for group in most_played if group not in charted]:
        title = f"Other sizes, {counted(sum(group.tournaments for group in rest), 'tournament')}"
        sections.append(_by_tenth(title, rest, None))
    facts = [("Tournaments", f"{result.tournaments:,}")]
    if result.cash_rate is not None:
        facts.append(("Cashed", show_percent(result.cash_rate)))
    for money in result.money:
        show = unit_of(money.currency).show
        unit = f" ({money.currency or 'no currency'})" if result.money[1:] else ""
        facts += [(f"Buy-ins{unit}", show(money.buy_ins)), (f"Won{unit}", show(money.prizes))]
        if money.roi is not None:
            facts.append((f"Return{unit}", show_percent(money.roi, signed=True)))
    if result.roi_interval:
        low, high = (show_percent(end, 0, signed=True) for end in result.roi_interval)
        facts.append(("95% interval", f"{low} to {high}"))
    return Report(
        title="Results",
        verdict=_verdict(result),
        facts=facts,
        sections=[*sections, _groups(result.groups)],
        data=_data(result.groups),
        notes=[_METHOD],
        attachments=[_groups(result.groups)],
        chart=sections[0] if sections else None,
        frame=table_of(
            "",
            result.groups,
            ("entrants", "Players", "count"),
            ("tournaments", "Played", "count"),
            ("cash_rate", "Cashed", "percent"),
            ("roi", "Return", "percent"),
            ("bubble_place", "Bubble", "count"),
            ("bubble_chance", "Chance of so many", "percent"),
        ),
    )


def as_json(result: FinishReport) -> dict[str, object]:
    return {
        "groups": map(_group_json, result.groups),
        **fields_of(result, "tournaments cash_rate roi roi_interval"),
        "bubble": result.bubble
        and fields_of(result.bubble, "tournaments finishes expected chance is_tall"),
        "money": map(_money_json, result.money),
        "questions": [
            fields_of(question, "key answers") | {"message": question.notice.message}
            for question in result.questions
        ],
        "skipped": map(skipped_json, result.skipped),
    }


def _group_json(group: FinishGroup) -> dict[str, object]:
    own = "entrants tournaments bubble_place cash_rate roi bubble_chance bubble_is_tall finishes"
    return fields_of(group, f"{own} last_bubble_place") | {
        "money": list(map(_money_json, group.money))
    }


def _money_json(money: Money) -> dict[str, object]:
    return fields_of(money, "currency tournaments buy_ins prizes roi")


def _bubbles(group: FinishGroup) -> int:
    return sum(place in group.bubble_places for place in group.places)


def _verdict(result: FinishReport) -> str:
    if not result.questions:
        return _bubble_verdict(result)
    until = f"until you settle {counted(len(result.questions), 'question')}"
    if any(question.affects_finishes for question in result.questions):
        return f"There is no return, cash rate or bubble test {until}. Results may be missing."
    return f"There is no return {until}. {_bubble_verdict(result)}"


def _bubble_verdict(result: FinishReport) -> str:
    if (bubble := result.bubble) is None:
        if not result.groups:
            return "No tournament has a finishing place yet."
        if all(group.entrants == 2 for group in result.groups):
            return "Heads-up has no bubble."
        return (
            "No bubble is marked: either the winner takes all, or the results do not show how many "
            f"places are paid. {option('paid')} gives that number."
        )
    known = [group for group in result.groups if group.bubble_place]
    where = "You finished on the bubble"
    if len(known) == 1 and (first := known[0]).tournaments == bubble.tournaments:
        place = ordinals(first.bubble_places[0], first.bubble_places[-1])
        where = f"With {first.entrants:,} players you finished {place}, on the bubble,"
    found = (
        f"{where} in {bubble.finishes:,} of {counted(bubble.tournaments, 'tournament')}; chance "
        f"gives {show_number(bubble.expected, 1)}."
    )
    if bubble.is_tall:
        how_often = "under 0.1%" if bubble.chance < 0.001 else show_percent(bubble.chance)
        luck = f"luck alone does it {how_often} of the time"
        return f"{found} That is taller than chance would explain: {luck}."
    return f"{found} Chance can explain that."


def _chart(group: FinishGroup) -> DataTable:
    title = f"{group.entrants:,} players, {counted(group.tournaments, 'tournament')}"
    if group.entrants > _MOST_BARS:
        return _by_tenth(title, [group], group.bubble_place)
    places = [ordinal(place) for place in range(1, group.entrants + 1)]
    for place in group.bubble_places[1:]:
        places[place - 1] += " (bubble)"
    return _bars(
        title, places, group.finishes, group.bubble_place and group.bubble_place - 1, "bubble"
    )


def _by_tenth(title: str, groups: list[FinishGroup], bubble: int | None) -> DataTable:
    tenths = Counter(
        10 * (place - 1) // group.entrants for group in groups for place in group.places
    )
    labels = [f"{10 * tenth}-{10 * tenth + 10}%" for tenth in range(10)]
    marked = bubble and 10 * (bubble - 1) // groups[0].entrants
    counts = [tenths[tenth] for tenth in range(10)]
    return _bars(f"{title}, from the top of the field", labels, counts, marked, "has the bubble")


def _bars(
    title: str, labels: list[str], counts: Sequence[int], marked: int | None, mark: str
) -> DataTable:
    if marked is not None:
        labels[marked] += f" ({mark})"
    columns = [
        Column("place", "Place", "text", labels),
        Column("finishes", "Finishes", "count", counts, bar=max(counts)),
    ]
    return DataTable(title, columns, picture="bars", marked=marked)


def _groups(groups: Sequence[FinishGroup]) -> DataTable:
    bubbles = [_bubbles(group) if group.bubble_place else None for group in groups]
    tall = [{True: "yes", False: "no", None: None}[group.bubble_is_tall] for group in groups]
    columns = [
        Column("entrants", "Players", "count", [group.entrants for group in groups]),
        Column("tournaments", "Played", "count", [group.tournaments for group in groups]),
        Column("cash_rate", "Cashed", "percent", [group.cash_rate for group in groups]),
        Column("roi", "Return", "percent", [group.roi for group in groups], signed=True),
        Column("bubble_place", "Bubble", "count", [group.bubble_place for group in groups]),
        Column("bubbles", "Times", "count", bubbles),
        Column("bubble_is_tall", "Over chance", "count", tall),
    ]
    return DataTable("By size", columns)


def _data(groups: Sequence[FinishGroup]) -> DataTable:
    """One row for each place that was taken, with its group's figures."""
    rows = [(group, *found) for group in groups for found in Counter(group.places).items()]
    about = table_of(
        "",
        [group for group, _, _ in rows],
        ("entrants", "Players", "count"),
        ("tournaments", "Played", "count"),
        ("bubble_place", "Bubble", "count"),
        ("cash_rate", "Cashed", "percent"),
        ("roi", "Return", "percent"),
    )
    own = [
        Column("place", "Place", "count", [place for _, place, _ in rows]),
        Column("finishes", "Finishes", "count", [count for _, _, count in rows]),
    ]
    return DataTable("Finishes", [*about.columns, *own])
