"""`review`: the hero's push/fold decisions, ranked by the money that they lost."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from typing import NamedTuple, TypeAlias, TypeVar

from icmkit.arrays import Number, Numbers, Progress
from icmkit.checks import as_count, as_number, as_prizes
from icmkit.cores import core_count
from icmkit.errors import InputError, quoted
from icmkit.history.hand import STREETS, Hand, Key, key_of, table_of
from icmkit.history.reading import Hands, read_hands, summaries_beside, summaries_with
from icmkit.history.skipped import skip_notices
from icmkit.ladder import as_ladder
from icmkit.notices import Notice
from icmkit.play.objective import Icm
from icmkit.result import completed
from icmkit.reviewing import spots
from icmkit.reviewing.findings import Decision, Luck, NotReviewed, Review, Tournament, stage_of
from icmkit.reviewing.judging import Job, Solved, Valued, judge
from icmkit.reviewing.overrides import Overrides
from icmkit.reviewing.spots import AllIn, Choice, Reason
from icmkit.reviewing.tournaments import ObservedFacts, TournamentContext, places_paid
from icmkit.spelling import option
from icmkit.words import listed
from icmkit.workers import on_cluster, on_processes

Value = TypeVar("Value")
ById: TypeAlias = Value | Mapping[str | int | None, Value] | None

MAX_BIG_BLINDS = 15
_MIXED = 0.05  # the solver makes both plays only when they are worth the same
_SOLVER_ERROR, _TRIFLE = 5e-4, 5e-5  # of the table's equity
_WORTH_A_WORKER = 4  # solves, against the half second that starting one takes
_ASSUMPTIONS = (
    "Opponents are taken to play the equilibrium ranges of push/fold, and calling an all-in counts "
    "as being all in. A play that the solver also makes, as part of a mix, costs nothing.",
)


# For each thing that a tournament can lack: the reason, and how to supply it.
_NEEDS = {
    "prizes": (
        "the prizes are unknown",
        f"Add a finished summary to the folder, or give {option('prizes')}.",
    ),
    "field": (
        "the rest of the field is unknown",
        f"A table is not the field: say that it is ({option('single_table')}), or give "
        f"{option('chips_in_play')}, with {option('players_left')} for hands before the final "
        "table.",
    ),
}


class _Spot(NamedTuple):
    key: Key
    hand: Hand
    spot: Choice | AllIn


def review(
    hands: Iterable[Hand] | str | os.PathLike[str],
    *,
    prizes: ById[Numbers] = None,
    currency: ById[str] = None,
    single_table: bool = False,
    field: ById[Numbers] = None,
    players_left: ById[int] = None,
    chips_in_play: ById[Number] = None,
    hero: str | None = None,
    max_big_blinds: Number = MAX_BIG_BLINDS,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Review:
    """Solve each push/fold spot in `hands`, which come from `read_hands`, and value each all-in.

    `prizes`, `currency`, `field`, `players_left` and `chips_in_play` are each one value for every
    tournament, or a mapping from tournament ids, with None for the rest. Without prizes, a finished
    summary in the same folder gives them. A hand is reviewed only if its field is known.

    It uses every core, or `workers` processes, or the Dask cluster at `scheduler`.
    """
    overrides = Overrides(
        prizes=prizes,
        currency=currency,
        single_table=single_table,
        field=field,
        players_left=players_left,
        chips_in_play=chips_in_play,
    )
    depth = as_number(max_big_blinds, field="max_big_blinds")
    if workers is not None:
        workers = as_count(workers, field="workers")
        if scheduler is not None:
            raise InputError(
                "a cluster has its own workers. Give one or the other.", field="workers"
            )
    hands = read_hands(hands) if isinstance(hands, str | os.PathLike) else hands
    if not isinstance(hands, Iterable):
        raise InputError(f"hands is {quoted(hands)}. Give the result of read_hands.", field="hands")
    reviewer = _Reviewer(hero, depth)
    for hand in hands:
        reviewer.read(hand)
    reviewer.settle(overrides, hands)

    ready = [(one, job) for one in reviewer.spots if (job := reviewer.job_for(one))]
    jobs = [job for _, job in ready]
    solves = sum(isinstance(job.spot, Choice) for job in jobs)
    if scheduler is not None:
        results = on_cluster(judge, jobs, str(scheduler))
    else:
        useful = solves if workers else solves // _WORTH_A_WORKER
        results = on_processes(judge, jobs, min(workers or core_count(), useful))
    with closing(results):
        for done, (result, (one, job)) in enumerate(zip(results, ready, strict=True), 1):
            reviewer.record(one, job, result)
            if progress:
                progress(done, len(ready))
    return reviewer.review(hands, overrides)


class _Reviewer:
    def __init__(self, hero: str | None, depth: float) -> None:
        self.hero, self.depth, self.hero_seen = hero, depth, False
        self.facts: dict[Key, ObservedFacts] = {}
        self.contexts: dict[Key, TournamentContext] = {}
        self.files: set[str] = set()
        self.spots: list[_Spot] = []
        self.decisions: list[Decision] = []
        self.all_ins: list[Luck] = []
        self.not_reviewed: list[NotReviewed] = []
        self.not_valued: list[NotReviewed] = []
        self.needs: defaultdict[Key, set[str]] = defaultdict(set)
        self.reviewed: Counter[Key] = Counter()

    def read(self, hand: object) -> None:
        if not isinstance(hand, Hand):
            raise InputError(
                f"hands holds {quoted(hand)}. Give the result of read_hands.", field="hands"
            )
        key = key_of(hand)
        if key not in self.facts:
            self.facts[key] = ObservedFacts(hand.site, hand.tournament)
        self.facts[key].add(hand)
        self.files.add(hand.file)
        hero = hand.index_of(self.hero or hand.hero)
        if hero is None:
            reason = "the hero is not at the table" if self.hero else "the hand shows no hero"
            self.not_reviewed.append(_left_out(hand, STREETS[0], Reason("no_hero", reason)))
            return
        self.hero_seen = True
        for street, choice in spots.decisions(hand, hero, self.depth):
            if isinstance(choice, Reason):
                self.not_reviewed.append(_left_out(hand, STREETS[street], choice))
            else:
                self.spots.append(_Spot(key, hand, choice))
        all_in = spots.all_in(hand, hero)
        if isinstance(all_in, Reason):
            self.not_valued.append(_left_out(hand, _all_in_street(hand), all_in))
        elif all_in:
            self.spots.append(_Spot(key, hand, all_in))

    def settle(self, overrides: Overrides, hands: Iterable[Hand]) -> None:
        if self.hero and self.facts and not self.hero_seen:
            raise InputError(f"no hand has a player named {quoted(self.hero)}.", field="hero")
        overrides.check_ids({one.id for one in self.facts.values()})
        summaries = defaultdict(list)
        found = summaries_with(hands) if isinstance(hands, Hands) else summaries_beside(self.files)
        for summary in found:
            summaries[summary.site, summary.tournament].append(summary)
        for key, facts in self.facts.items():
            own = summaries[facts.site, facts.id or ""]
            self.contexts[key] = TournamentContext(facts, overrides.of(facts.id), own)

    def job_for(self, one: _Spot) -> Job | None:
        """None for a spot that has to be left out, which is noted with the reason."""
        context = self.contexts[one.key]
        prizes, others = context.prizes, context.field_options(one.hand)
        if prizes is None or others is None:
            lacks = ["prizes"] * (prizes is None) + ["field"] * (others is None)
            self.needs[one.key].update(lacks)
            words = " and ".join(_NEEDS[need][0] for need in lacks)
            self._leave(one, Reason(f"needs_{'_and_'.join(lacks)}", words))
            return None
        try:
            table = table_of(one.hand, **others, **context.bounty_options(one.hand))
        except InputError as error:
            words = f"the table does not fit the field: {str(error).rstrip('.')}"
            self._leave(one, Reason("field_does_not_fit", words))
            return None
        return Job(table, Icm(prizes), one.spot, one.hand.board)

    def _leave(self, one: _Spot, reason: Reason) -> None:
        left = self.not_reviewed if isinstance(one.spot, Choice) else self.not_valued
        street = STREETS[0] if isinstance(one.spot, Choice) else _all_in_street(one.hand)
        left.append(_left_out(one.hand, street, reason))

    def record(self, one: _Spot, job: Job, result: Solved | Valued) -> None:
        hand, spot, currency = one.hand, one.spot, self.contexts[one.key].currency
        if isinstance(spot, AllIn) and isinstance(result, Valued):
            against = tuple(cards for seat, cards in spot.cards.items() if seat != spot.seat)
            luck = result.actual - result.expected
            self.all_ins.append(
                Luck(hand.id, spot.cards[spot.seat], against, spot.board, *result, luck, currency)
            )
        elif isinstance(spot, Choice) and isinstance(result, Solved) and result.converged:
            self.decisions.append(_decision(hand, spot, job, result, currency))
            self.reviewed[one.key] += 1
        else:
            self._leave(one, Reason("not_converged", "the solver did not converge"))

    def review(self, hands: Iterable[Hand], overrides: Overrides) -> Review:
        result = Review(
            decisions=tuple(sorted(self.decisions, key=lambda one: -one.loss)),
            not_reviewed=tuple(self.not_reviewed),
            all_ins=tuple(self.all_ins),
            all_ins_not_valued=tuple(self.not_valued),
            tournaments=tuple(self._tournaments()),
            skipped=tuple(hands.skipped) if isinstance(hands, Hands) else (),
            assumptions=_ASSUMPTIONS,
        )
        notices = [*overrides.notices, *_need_notices(result.tournaments)]
        for context in self.contexts.values():
            notices += [*context.prize_notices, *context.field_notices]
        return completed(result, None, [*notices, *skip_notices(result.skipped)])

    def _tournaments(self) -> Iterator[Tournament]:
        for key, facts in self.facts.items():
            context = self.contexts[key]
            yield Tournament(
                facts.id,
                facts.site,
                facts.hands,
                self.reviewed[key],
                tuple(sorted(self.needs[key], reverse=True)),
                (
                    *context.prize_assumptions,
                    *context.field_assumptions,
                    *context.bounty_assumptions,
                ),
                facts.buy_in,
                facts.title,
            )


def _need_notices(tournaments: Iterable[Tournament]) -> Iterator[Notice]:
    for need, (_, cure) in _NEEDS.items():
        if ids := [one.id or "one without an id" for one in tournaments if need in one.needs]:
            which = f"{'tournaments' if ids[1:] else 'tournament'} {listed(ids)}"
            said = f"Some hands are not reviewed without the {need} of {which}. {cure}"
            yield Notice(f"needs_{need}", said, need)


def _left_out(hand: Hand, street: str, reason: Reason) -> NotReviewed:
    return NotReviewed(hand.id, reason.words, street, hand.tournament, reason.code)


def _all_in_street(hand: Hand) -> str:
    return STREETS[max(action.street for action in hand.actions if action.all_in)]


def _decision(
    hand: Hand, choice: Choice, job: Job, solved: Solved, currency: str | None
) -> Decision:
    folded = choice.played == "fold"
    cost, alike = (
        (solved.gain, 1 - solved.frequency) if folded else (-solved.gain, solved.frequency)
    )
    is_mistake = cost > solved.table_equity * (_SOLVER_ERROR if alike >= _MIXED else _TRIFLE)
    other = choice.all_in if folded else "fold"
    prizes = as_ladder(job.objective.prizes)
    return Decision(
        hand_id=hand.id,
        cards=choice.cards,
        played=choice.played,
        best=other if is_mistake else choice.played,
        loss=cost if is_mistake else 0.0,
        gain=solved.gain,
        mistake=f"{'missed' if folded else 'loose'} {choice.all_in}" if is_mistake else None,
        currency=currency,
        site=hand.site,
        tournament=hand.tournament,
        stage=stage_of(job.table.players_left, places_paid(prizes)),
        big_blinds=choice.big_blinds,
        seat=choice.seat,
        facing=choice.facing,
        range=solved.range,
        table=job.table,
        prizes=as_prizes(prizes),
    )
