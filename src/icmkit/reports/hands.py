"""The report of the hands in some files."""

from collections.abc import Iterator, Sequence
from itertools import islice

from icmkit.core.option_names import if_offered, option
from icmkit.core.words import counted
from icmkit.readers.histories.hand import Hand
from icmkit.readers.histories.reading import Hands, tournaments_in
from icmkit.readers.histories.sites import SITES
from icmkit.readers.histories.skipped import Skipped, reasons_by_file
from icmkit.reports.model import MOST_ROWS, Column, DataTable, Kind, Report, bar_chart, table_of
from icmkit.reports.rows import fields_of

_HANDS_AT_ONCE = 500


def report(hands: Hands, *, everything: bool = False) -> Report:
    """Count the hands. A row for each is kept in memory only if `everything` is to be listed."""
    rows = list(map(_row, hands)) if everything else []
    played, skipped = tournaments_in(hands), hands.skipped
    count = sum(tournament.hands for tournament in played)
    if not everything and count <= MOST_ROWS:
        rows = list(map(_row, islice(hands, count)))
    sections, chart = [], None
    if played:
        columns = [
            Column(
                "tournament", "Tournament", "text", [tournament.tournament for tournament in played]
            ),
            Column("site", "Site", "text", [tournament.site for tournament in played]),
            Column("hands", "Hands", "count", [tournament.hands for tournament in played]),
            Column(
                "net",
                "Hero's chips",
                "chips",
                [tournament.net for tournament in played],
                signed=True,
            ),
        ]
        sections.append(DataTable("", columns))
        chart = bar_chart(DataTable("Hands in each tournament", [columns[0], columns[2]]))
    with_bounties = {tournament.site for tournament in played if tournament.shows_bounties}
    notes = [
        f"These {site} hands show no bounties, so a review estimates any."
        for site in dict.fromkeys(tournament.site for tournament in played)
        if not SITES[site].shows_bounties and site not in with_bounties
    ]
    if len(rows) < count:
        notes.append(
            if_offered(f"To list each hand, add {option('all')} or {option('format', 'csv')}.")
        )
    elif rows:
        ids, blinds, players, cards, nets, pots = zip(*rows, strict=True)
        columns = [
            Column("id", "Hand", "text", ids, whole=True),
            Column("big_blind", "Big blind", "chips", blinds),
            Column("players", "Players", "count", players),
            Column("pot", "Pot", "chips", pots),
            Column("cards", "Hero", "text", cards),
            Column("net", "Net", "chips", nets, signed=True),
        ]
        sections.append(DataTable("Hands", columns))
    where: list[tuple[str, str, Kind]] = [("file", "File", "text"), ("line", "Line", "count")]
    left_out = (
        [table_of("Skipped", skipped, *where, ("reason", "Reason", "text"))] if skipped else []
    )
    counts = {
        "Hands": count,
        "Tournaments": len(played),
        "Summaries": len(hands.summaries),
        "Repeats": hands.duplicates,
        "Skipped": len(skipped),
    }
    return Report(
        title="Hands",
        verdict=f"Read {counted(count, 'hand')} whose chips add up"
        + (f", and skipped {len(skipped):,}." if skipped else "."),
        facts=[(label, f"{number:,}") for label, number in counts.items()],
        sections=[*sections, _skipped_files(skipped)] if skipped else sections,
        data=_players_table([]),
        notes=notes,
        attachments=left_out,
        chart=chart,
        covers=("skipped", "repeated_hands"),
    )


def _skipped_files(skipped: Sequence[Skipped]) -> DataTable:
    reasons = reasons_by_file(skipped)
    columns = [
        Column("file", "File", "text", list(reasons)),
        Column("reason", "Reason", "text", list(reasons.values())),
    ]
    return DataTable("Skipped", columns)


def _row(hand: Hand) -> tuple[str, float, int, str, float | None, float]:
    hero = next((player for player in hand.players if player.name == hand.hero), None)
    cards, net = (hero.cards or "", hero.net) if hero else ("", None)
    return hand.id, hand.big_blind, len(hand.players), cards, net, hand.pot


def as_json(hands: Hands) -> dict[str, object]:
    def skipped() -> Iterator[dict[str, object]]:
        # This is looked up only after the hands have been written, so that the files are read once.
        yield from map(skipped_json, hands.skipped)

    return {"hands": map(_hand_json, hands), "skipped": skipped()}


def _hand_json(hand: Hand) -> dict[str, object]:
    own = fields_of(hand, "id site tournament small_blind big_blind pot hero board file line")
    of_player = "seat name stack ante net cards bounty dealt_in place"
    return own | {"players": [fields_of(player, of_player) for player in hand.players]}


def skipped_json(skipped: Skipped) -> dict[str, object]:
    return fields_of(skipped, "file line reason code")


def data_in_parts(hands: Hands) -> Iterator[DataTable]:
    yield _players_table([])
    stream = iter(hands)
    while part := list(islice(stream, _HANDS_AT_ONCE)):
        yield _players_table(part)


def _players_table(hands: Sequence[Hand]) -> DataTable:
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
    return DataTable("Hands", [*about.columns, *own.columns])
