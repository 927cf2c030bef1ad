"""The luck of a review's all-ins, and the chips won in Spins without it."""

from collections.abc import Sequence

from icmkit.player.reviewing.findings import Luck
from icmkit.player.reviewing.progress import Spins
from icmkit.reports.decisions import cards_words
from icmkit.reports.model import Column, DataTable, part_shown
from icmkit.reports.rows import fields_of

_LISTED = 3


def luck_table(
    all_ins: Sequence[Luck], everything: bool, *, in_chips: bool = False, by_cards: bool = False
) -> DataTable:
    """The all-ins whose luck was largest, either way. `by_cards` leaves out the hands' ids."""
    shown = sorted(all_ins, key=lambda all_in: -abs(all_in.luck))[: None if everything else _LISTED]
    shares = [all_in.pot_share for all_in in shown]
    chips = [round(all_in.chip_luck) for all_in in shown]
    columns = [
        Column("hand_id", "Hand", "text", [all_in.hand_id for all_in in shown], whole=True),
        Column("cards", "Cards", "text", list(map(_cards, shown))),
        Column("pot_share", "Equity", "percent", shares, digits=0),
        Column("chip_luck", "In chips", "chips", chips, signed=True),
    ]
    if not in_chips:
        columns.append(Column("luck", "Luck", "money", [a.luck for a in shown], signed=True))
    if everything and not in_chips:
        columns[3:3] = [
            Column("expected", "Expected", "money", [all_in.expected for all_in in shown]),
            Column("actual", "Actual", "money", [all_in.actual for all_in in shown]),
        ]
    title = f"Luck in all-ins{' in chips' if in_chips else ''}"
    title += part_shown(len(shown), len(all_ins))
    if by_cards:
        names = Column("cards", "Hand", "text", list(map(cards_words, columns[1].values)))
        return DataTable(title, [names, *columns[2:]], whole=True)
    return DataTable(title, columns, labels=2, whole=True)


def _cards(all_in: Luck) -> str:
    hands = " v ".join([all_in.cards, *all_in.against])
    return f"{hands} on {all_in.board}" if all_in.board else hands


def spins_table(spins: Sequence[Spins]) -> DataTable:
    def chips(key: str, title: str, digits: int) -> Column:
        values = [getattr(played, key) for played in spins]
        return Column(key, title, "number", values, signed=True, digits=digits)

    columns = [
        Column("site", "Site", "text", [played.site for played in spins]),
        Column("games", "Games", "count", [played.games for played in spins]),
        chips("chips_won", "Chips won", 0),
        chips("chip_luck", "Luck", 0),
        chips("chips_per_game", "A game, without luck", 1),
    ]
    return DataTable("Spins", columns)


def luck_json(all_in: Luck) -> dict[str, object]:
    names = "hand_id cards against board pot_share expected actual luck currency"
    return fields_of(all_in, f"{names} chip_luck big_blind site tournament")


def spins_json(spins: Spins) -> dict[str, object]:
    return fields_of(spins, "site games chips_won chip_luck chips_per_game")
