"""The tournaments in a review's files, and what is typed for each of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b

from icmkit.commands.by_tournament import ById, by_tournament
from icmkit.core.words import counted, listed
from icmkit.pages.links import as_typed
from icmkit.player.reviewing.findings import Tournament
from icmkit.player.tournaments.overrides import NO_ID
from icmkit.readers.histories.hand import Hand, Key, key_of

_VALUES = ("prizes", "chips_in_play", "players_left", "progressive")
FIELDS = (*_VALUES, "no_bounties", "single_table")


@dataclass(frozen=True)
class ListEntry:
    """One item of the page's list: all the tournaments with one id.

    That is usually one tournament, but anonymised files give many the same id. The item's fields
    are named after `key`, a digest of its tournaments, so that what is typed in them never applies
    to a later file that happens to use the id again.
    """

    id: str
    key: str
    first_hands: Sequence[Hand]  # the first hand of each tournament
    hands: int
    most_chips: str  # the most chips seen at one table, as text for a field

    def field(self, name: str) -> str:
        return f"{name}_{self.key}"


def entries_in(hands: Iterable[Hand]) -> list[ListEntry]:
    first_hands: defaultdict[str, dict[Key, Hand]] = defaultdict(dict)
    counts, chips = Counter[str](), defaultdict[str, float](float)
    for hand in hands:
        id = hand.tournament or NO_ID
        first_hands[id].setdefault(key_of(hand), hand)
        counts[id] += 1
        chips[id] = max(chips[id], hand.chips)
    return [
        ListEntry(
            id,
            _digest(map(_identity, own.values())),
            list(own.values()),
            counts[id],
            as_typed([chips[id]])[0],
        )
        for id, own in first_hands.items()
    ]


def _identity(first: Hand) -> str:
    # A tournament with no id is keyed by its file's name, which a later file may have too. So its
    # first hand identifies it here.
    return repr(key_of(first) if first.tournament else (first.site, first.id, first.players))


def _digest(parts: Iterable[str]) -> str:
    return blake2b(repr(sorted(parts)).encode(), digest_size=5).hexdigest()


def key_of_all(entries: Iterable[ListEntry]) -> str:
    return _digest(entry.key for entry in entries)


def only_for(
    for_all: Mapping[str, object], covered: Sequence[ListEntry], waiting: Sequence[ListEntry]
) -> dict[str, object]:
    """Rewrite the fields for all tournaments by id, so that they apply only to the `covered`."""
    if not (covered and waiting):
        return {} if waiting else dict(for_all)
    found, barred = dict[str, ById](), {"", *(entry.id for entry in waiting)}
    for name in _VALUES:
        given = by_tournament(for_all.get(name), name)
        shared = {entry.id: given[""] for entry in covered if "" in given}
        found[name] = ById(shared | {id: value for id, value in given.items() if id not in barred})
    if for_all.get("single_table"):
        # The command cannot take this flag by id, but giving the table's chips has the same effect.
        found["chips_in_play"] |= {entry.id: entry.most_chips for entry in covered}
    return {**found, "no_bounties": [entry.id for entry in covered if for_all.get("no_bounties")]}


def typed_options(
    for_all: Mapping[str, object], values: Mapping[str, object], entries: Sequence[ListEntry]
) -> dict[str, object]:
    """The command's options: those `for_all`, and each entry's own fields among the `values`."""

    def own(name: str) -> dict[str, object]:
        return {entry.id: value for entry in entries if (value := values.get(entry.field(name)))}

    plain = for_all.get("no_bounties") or []
    if isinstance(plain, list):
        plain = [*plain, *own("no_bounties")]
    return {
        **{
            name: ById(by_tournament(for_all.get(name), name) | own(name)) or None
            for name in _VALUES
        },
        "no_bounties": plain or None,
        "single_table": for_all.get("single_table"),
    }


@dataclass(frozen=True)
class Row:
    entry: ListEntry
    title: str
    facts: str
    needs: Sequence[str]
    standing: str
    notes: Sequence[str]


def rows_of(entries: Sequence[ListEntry], found: Sequence[Tournament]) -> list[Row]:
    """The rows, with those that lack a fact first. `found` is empty after a refusal."""
    by_id = defaultdict(list)
    for tournament in found:
        by_id[tournament.id or NO_ID].append(tournament)
    return sorted(
        (_row(entry, by_id[entry.id]) for entry in entries), key=lambda row: not row.needs
    )


def _row(entry: ListEntry, found: Sequence[Tournament]) -> Row:
    about: Sequence[Tournament | Hand] = found or entry.first_hands
    title = listed(_distinct(source.title for source in about), most=2)
    number = f"#{entry.id}" if entry.first_hands[0].tournament else "No id"
    facts = [
        listed(_distinct(source.site for source in about)),
        listed(_distinct(source.buy_in for source in about)) or "buy-in not shown",
        counted(entry.hands, "hand"),
    ]
    needs = _distinct(need for tournament in found for need in tournament.needs)
    notes = _distinct(line for tournament in found for line in tournament.assumptions)
    if entry.first_hands[1:]:
        notes.insert(
            0,
            f"No id tells these {len(entry.first_hands)} tournaments apart, so what you type is "
            "for all of them. To give each its own, review their files one at a time.",
        )
    if not found:
        standing = ""
    elif needs:
        standing = f"Lacks {listed([f'the {need}' for need in needs])}"
    elif any(tournament.reviewed for tournament in found):
        standing = "Lacks nothing"
    else:  # A missing fact is noticed only when a decision needs it.
        standing = "No decision reviewed"
    return Row(entry, f"{number} {title}".strip(), " · ".join(facts), needs, standing, notes)


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, texts)))
