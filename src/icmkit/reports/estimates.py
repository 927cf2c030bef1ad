"""What a review takes each tournament to be, and the verdicts that this leaves open."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from icmkit.core.money import unit_of
from icmkit.core.option_names import option
from icmkit.core.words import counted, listed
from icmkit.player.reviewing.findings import Decision, Tournament
from icmkit.player.reviewing.result import Review
from icmkit.reports.decisions import Link, hand_columns
from icmkit.reports.model import Column, DataTable, part_shown
from icmkit.reports.rows import fields_of

_UNSETTLED_LISTED, _TOURNAMENTS_LISTED = 3, 3
_FACTS = {
    "prizes": "the prizes",
    "players_left": "the players left",
    "chips_in_play": "the chips in play",
    "bounties": "the bounties",
    "mystery": "the mystery bounties",
}


def facts_words(names: Sequence[str]) -> str:
    """The facts that these options give, such as "the prizes and the players left"."""
    return listed([_FACTS[name] for name in names], most=len(_FACTS))


def unsettled_tables(
    decisions: Sequence[Decision], everything: bool, link: Link | None
) -> Iterator[DataTable]:
    """A table for each fact that is asked for, with the verdicts that wait on it first of all."""
    by_fact = defaultdict(list)
    unsettled = [decision for decision in decisions if not decision.settled]
    for decision in sorted(unsettled, key=lambda open: -open.loss_range[1] / (open.buy_in or 1)):
        by_fact[decision.depends_on[0]].append(decision)
    for fact, own in by_fact.items():
        shown = own if everything or link else own[:_UNSETTLED_LISTED]
        most = [unit_of(decision.currency).show(decision.loss_range[1]) for decision in shown]
        also = [facts_words(decision.depends_on[1:]) for decision in shown]
        labels = hand_columns(shown, link)
        columns = [
            *labels,
            Column("played", "Played", "text", [decision.played for decision in shown]),
            Column("most", "Cost, at most", "number", most),
            *([Column("also", "Also needs", "text", also)] if any(also) else []),
        ]
        yield DataTable(
            f"Not settled{part_shown(len(shown), len(own))}: {_question(fact, shown)}",
            columns,
            labels=len(labels),
            whole=True,
            links=list(map(link, shown)) if link else (),
        )


def _question(fact: str, decisions: Sequence[Decision]) -> str:
    ids = list(dict.fromkeys(decision.tournament or decision.site for decision in decisions))
    if fact == "players_left":
        how = f"for that hand, as {decisions[0].hand_id}=N"
    else:
        how = f"for {'tournaments' if ids[1:] else 'tournament'} {listed(ids)}"
    return f"the verdict depends on {_FACTS[fact]}. Give {option(fact)} {how}."


def kind_words(tournament: Tournament) -> str:
    """Such as "sit-and-go, 6 entrants"."""
    entrants = counted(tournament.entrants, "entrant") if tournament.entrants else ""
    return ", ".join(filter(None, [tournament.format, entrants]))


def account_of(tournament: Tournament) -> list[str]:
    """What the files showed of a tournament, and then what was made of that."""
    return list(dict.fromkeys([*tournament.evidence, *tournament.assumptions]))


def tournaments_table(result: Review, everything: bool) -> DataTable:
    """The tournaments with the most mistakes and open verdicts first."""
    at_stake = Counter(
        (decision.site, decision.tournament)
        for decision in result.decisions
        if decision.is_mistake or not decision.settled
    )
    told = sorted(
        filter(account_of, result.tournaments),
        key=lambda tournament: -at_stake[tournament.site, tournament.id],
    )
    shown = told if everything else told[:_TOURNAMENTS_LISTED]
    names = [tournament.id or tournament.site for tournament in shown]
    columns = [
        Column("tournament", "Tournament", "text", names),
        Column("account", "Evidence, and what is assumed", "text", list(map(_paragraph, shown))),
    ]
    return DataTable(f"Tournaments{part_shown(len(shown), len(told))}", columns, whole=True)


def _paragraph(tournament: Tournament) -> str:
    kind, account = kind_words(tournament), " ".join(account_of(tournament))
    return f"{kind[0].upper()}{kind[1:]}. {account}" if kind else account


def tournament_json(tournament: Tournament) -> dict[str, object]:
    own = fields_of(tournament, "id site hands reviewed needs assumptions buy_in title")
    prizes = list(map(float, tournament.prizes))  # They may be estimates, so none is to be paid.
    more = fields_of(tournament, "currency entrants format evidence is_spin chips_won")
    return own | {"prizes": prizes} | more
