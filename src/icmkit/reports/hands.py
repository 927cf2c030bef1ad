"""The report of the hands in some files."""

from collections.abc import Sequence
from dataclasses import dataclass

from icmkit.history.hand import Hand, Skipped
from icmkit.history.reading import Hands
from icmkit.history.tournaments import Key, key_of
from icmkit.reports.model import MOST_ROWS, Column, Kind, Report, Table, table_of
from icmkit.words import counted


@dataclass
class _Played:
    tournament: str | None
    site: str
    hands: int = 0
    net: float | None = None


class Tally:
    """What the report needs, without holding every hand unless all are to be listed."""

    def __init__(self, everything: bool) -> None:
        self.count, self._everything = 0, everything
        self.tournaments: dict[Key, _Played] = {}
        self.rows: list[tuple[str, float, int, str, float | None, float]] = []

    def add(self, hand: Hand) -> None:
        self.count += 1
        played = self.tournaments.setdefault(key_of(hand), _Played(hand.tournament, hand.site))
        played.hands += 1
        hero = next((player for player in hand.players if player.name == hand.hero), None)
        if hero:
            played.net = (played.net or 0) + hero.net
        if self._everything or self.count <= MOST_ROWS:
            cards, net = (hero.cards or "", hero.net) if hero else ("", None)
            self.rows.append((hand.id, hand.big_blind, len(hand.players), cards, net, hand.pot))


def hands_report(tally: Tally, hands: Hands) -> Report:
    played, skipped = list(tally.tournaments.values()), hands.skipped
    sections, notes = [], []
    if played:
        columns = [
            Column("tournament", "Tournament", "text", [one.tournament for one in played]),
            Column("site", "Site", "text", [one.site for one in played]),
            Column("hands", "Hands", "count", [one.hands for one in played]),
            Column("net", "Hero's chips", "chips", [one.net for one in played], signed=True),
        ]
        sections.append(Table("", columns))
    if any(one.site == "GGPoker" for one in played):
        notes.append("GGPoker shows no bounties, so any are unknown.")
    if len(tally.rows) < tally.count:
        notes.append("To list each hand, add --all or --format csv.")
    elif tally.rows:
        ids, blinds, players, cards, nets, pots = zip(*tally.rows, strict=True)
        columns = [
            Column("id", "Hand", "text", ids, whole=True),
            Column("big_blind", "Big blind", "chips", blinds),
            Column("players", "Players", "count", players),
            Column("pot", "Pot", "chips", pots),
            Column("cards", "Hero", "text", cards),
            Column("net", "Net", "chips", nets, signed=True),
        ]
        sections.append(Table("Hands", columns))
    where: list[tuple[str, str, Kind]] = [("file", "File", "text"), ("line", "Line", "count")]
    left_out = (
        [table_of("Skipped", skipped, *where, ("reason", "Reason", "text"))] if skipped else []
    )
    counts = {
        "Hands": tally.count,
        "Tournaments": len(played),
        "Summaries": len(hands.summaries),
        "Repeats": hands.duplicates,
        "Skipped": len(skipped),
    }
    return Report(
        title="Hands",
        verdict=f"Read {counted(tally.count, 'hand')} whose chips add up"
        + (f", and skipped {len(skipped):,}." if skipped else "."),
        facts=[(label, f"{count:,}") for label, count in counts.items()],
        sections=[*sections, *left_out],
        data=players_table([]),
        notes=notes,
        attachments=left_out,
    )


def players_table(hands: Sequence[Hand]) -> Table:
    """One row for each player in each hand."""
    about = table_of(
        "",
        [hand for hand in hands for _ in hand.players],
        ("id", "Hand", "text"),
        ("site", "Site", "text"),
        ("tournament", "Tournament", "text"),
        ("small_blind", "Small blind", "chips"),
        ("big_blind", "Big blind", "chips"),
    )
    own = table_of(
        "",
        [player for hand in hands for player in hand.players],
        ("seat", "Seat", "count"),
        ("name", "Player", "text"),
        ("stack", "Stack", "chips"),
        ("ante", "Ante", "chips"),
        ("net", "Net", "chips"),
        ("cards", "Cards", "text"),
    )
    return Table("Hands", [*about.columns, *own.columns])


def skip_warnings(skipped: Sequence[Skipped], most: int = 20) -> list[str]:
    lines = [f"Skipped {one.file}, line {one.line:,}: {one.reason}." for one in skipped[:most]]
    return lines + [f"Skipped {len(skipped) - most:,} more. The JSON lists them all."] * (
        len(skipped) > most
    )
