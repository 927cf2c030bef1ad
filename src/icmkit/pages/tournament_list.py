"""The tournaments in a review's files, and what is typed for each of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b

from icmkit.commands.by_tournament import ById, by_tournament
from icmkit.core.money import unit_of
from icmkit.core.words import counted, listed
from icmkit.pages.links import as_typed
from icmkit.player.reviewing.findings import Decision, Tournament
from icmkit.player.reviewing.result import Review
from icmkit.player.tournaments.overrides import NO_ID
from icmkit.readers.histories.hand import Hand, Key, key_of
from icmkit.reports.estimates import account_of, facts_words, kind_words

_VALUES = (
    "prizes",
    "chips_in_play",
    "players_left",
    "progressive",
    "bounties",
    "mystery",
    "mystery_from",
)
FIELDS = (*_VALUES, "no_bounties", "single_table")
_PRIZES_SHOWN = 4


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
        typed = {entry.id: value for entry in entries if (value := values.get(entry.field(name)))}
        if name != "players_left":
            return typed
        # This field may also hold lines of HAND=N, each for one hand of the tournament.
        return {
            hand or id: count
            for id, value in typed.items()
            for hand, count in by_tournament(value, name).items()
        }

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
    kind: str
    needs: Sequence[str]  # the facts that would settle a verdict, or value a hand in money
    standing: str
    notes: Sequence[str]


def rows_of(entries: Sequence[ListEntry], result: Review | None) -> list[Row]:
    """The rows, with those that ask for a fact first. There is no `result` after a refusal."""
    tournaments, decisions = defaultdict(list), defaultdict(list)
    for tournament in result.tournaments if result else ():
        tournaments[tournament.id or NO_ID].append(tournament)
    for decision in result.decisions if result else ():
        decisions[decision.tournament or NO_ID].append(decision)
    rows = (_row(entry, tournaments[entry.id], decisions[entry.id]) for entry in entries)
    return sorted(rows, key=lambda row: not row.needs)


def _row(entry: ListEntry, found: Sequence[Tournament], decisions: Sequence[Decision]) -> Row:
    about: Sequence[Tournament | Hand] = found or entry.first_hands
    title = listed(_distinct(source.title for source in about), most=2)
    number = f"#{entry.id}" if entry.first_hands[0].tournament else "No id"
    facts = [
        listed(_distinct(source.site for source in about)),
        listed(_distinct(source.buy_in for source in about)) or "buy-in not shown",
        counted(entry.hands, "hand"),
    ]
    notes = _distinct(line for tournament in found for line in account_of(tournament))
    if entry.first_hands[1:]:
        notes.insert(
            0,
            f"No id tells these {len(entry.first_hands)} tournaments apart, so what you type is "
            "for all of them. To give each its own, review their files one at a time.",
        )
    kind = "; ".join(_distinct(map(_kind, found)))
    needs, standing = _standing(found, decisions)
    return Row(entry, f"{number} {title}".strip(), " · ".join(facts), kind, needs, standing, notes)


def _kind(tournament: Tournament) -> str:
    """Its format, entrants and prizes."""
    prizes = list(map(unit_of(tournament.currency).show, tournament.prizes))
    pays = f"pays {listed(prizes, most=_PRIZES_SHOWN)}" if prizes else ""
    return " · ".join(filter(None, [kind_words(tournament), pays]))


def _standing(found: Sequence[Tournament], decisions: Sequence[Decision]) -> tuple[list[str], str]:
    """The facts to ask for, and how far the review could go without them."""
    if needs := _distinct(need for tournament in found for need in tournament.needs):
        return needs, f"Judged in chips: give {listed([f'the {need}' for need in needs])}"
    if asked := [decision.depends_on[0] for decision in decisions if not decision.settled]:
        needs, verdicts = _distinct(asked), counted(len(asked), "verdict")
        return needs, f"Estimated. To settle {verdicts}, give {facts_words(needs)}"
    if any(decision.estimated for decision in decisions):
        return [], "Estimated from the files"
    if decisions:
        return [], "The prizes and the field are known"
    is_idle = found and not any(tournament.reviewed for tournament in found)
    return [], "No decision reviewed" if is_idle else ""


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, texts)))
