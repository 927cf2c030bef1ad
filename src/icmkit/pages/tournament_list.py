"""The tournaments in a review's files, and what is typed for each of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b

from icmkit.commands.by_tournament import ById, by_tournament
from icmkit.core.words import counted, listed
from icmkit.pages.links import as_typed
from icmkit.player.reviewing.findings import Tournament
from icmkit.player.reviewing.overrides import NO_ID
from icmkit.readers.histories.hand import Hand, Key, key_of

_VALUES = ("prizes", "chips_in_play", "players_left", "progressive")
FIELDS = (*_VALUES, "no_bounties", "single_table")


@dataclass(frozen=True)
class Entry:
    """The tournaments that one id stands for: anonymised files give many the same.

    Its fields are named after `key`, which no other tournaments have, so that what is typed in
    them never reaches those of a later file.
    """

    id: str
    key: str
    firsts: Sequence[Hand]  # of each tournament
    hands: int
    most_chips: str  # at one table, as it would be typed

    def field(self, name: str) -> str:
        return f"{name}_{self.key}"


def entries_in(hands: Iterable[Hand]) -> list[Entry]:
    firsts: defaultdict[str, dict[Key, Hand]] = defaultdict(dict)
    counts, chips = Counter[str](), defaultdict[str, float](float)
    for hand in hands:
        id = hand.tournament or NO_ID
        firsts[id].setdefault(key_of(hand), hand)
        counts[id] += 1
        chips[id] = max(chips[id], hand.chips)
    return [
        Entry(
            id,
            _digest(map(_identity, own.values())),
            list(own.values()),
            counts[id],
            as_typed([chips[id]])[0],
        )
        for id, own in firsts.items()
    ]


def _identity(first: Hand) -> str:
    # Without an id it goes by its file, whose name can come again with other hands.
    return repr(key_of(first) if first.tournament else (first.site, first.id, first.players))


def _digest(parts: Iterable[str]) -> str:
    return blake2b(repr(sorted(parts)).encode(), digest_size=5).hexdigest()


def key_of_all(entries: Iterable[Entry]) -> str:
    return _digest(entry.key for entry in entries)


def only_for(
    for_all: Mapping[str, object], covered: Sequence[Entry], waiting: Sequence[Entry]
) -> dict[str, object]:
    """The fields for every tournament, given by id so that they reach none of the `waiting`."""
    if not (covered and waiting):
        return {} if waiting else dict(for_all)
    found, barred = dict[str, ById](), {"", *(one.id for one in waiting)}
    for name in _VALUES:
        given = by_tournament(for_all.get(name), name)
        shared = {one.id: given[""] for one in covered if "" in given}
        found[name] = ById(shared | {id: one for id, one in given.items() if id not in barred})
    if for_all.get("single_table"):  # which the command takes only for all
        found["chips_in_play"] |= {one.id: one.most_chips for one in covered}
    return {**found, "no_bounties": [one.id for one in covered if for_all.get("no_bounties")]}


def typed_options(
    for_all: Mapping[str, object], values: Mapping[str, object], entries: Sequence[Entry]
) -> dict[str, object]:
    """The command's options: those `for_all`, and each entry's own fields among the `values`."""

    def own(name: str) -> dict[str, object]:
        return {one.id: value for one in entries if (value := values.get(one.field(name)))}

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
    entry: Entry
    title: str
    facts: str
    needs: Sequence[str]
    standing: str
    notes: Sequence[str]


def rows_of(entries: Sequence[Entry], found: Sequence[Tournament]) -> list[Row]:
    """Those that lack something come first. `found` is empty if the review was refused."""
    by_id = defaultdict(list)
    for one in found:
        by_id[one.id or NO_ID].append(one)
    return sorted((_row(one, by_id[one.id]) for one in entries), key=lambda row: not row.needs)


def _row(entry: Entry, found: Sequence[Tournament]) -> Row:
    about: Sequence[Tournament | Hand] = found or entry.firsts
    title = listed(_distinct(one.title for one in about), most=2)
    number = f"#{entry.id}" if entry.firsts[0].tournament else "No id"
    facts = [
        listed(_distinct(one.site for one in about)),
        listed(_distinct(one.buy_in for one in about)) or "buy-in not shown",
        counted(entry.hands, "hand"),
    ]
    needs = _distinct(need for one in found for need in one.needs)
    notes = _distinct(line for one in found for line in one.assumptions)
    if entry.firsts[1:]:
        notes.insert(
            0,
            f"No id tells these {len(entry.firsts)} tournaments apart, so what you type is for all "
            "of them. To give each its own, review their files one at a time.",
        )
    if needs:
        standing = f"Lacks {listed([f'the {need}' for need in needs])}"
    else:  # what it lacks shows only once a decision asks for it
        standing = "Lacks nothing" if any(one.reviewed for one in found) else "No decision reviewed"
    return Row(
        entry, f"{number} {title}".strip(), " · ".join(facts), needs, standing * bool(found), notes
    )


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, texts)))
