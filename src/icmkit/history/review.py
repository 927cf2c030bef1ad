"""`review`: the hero's push/fold decisions, ranked by the money that they lost."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from typing import NamedTuple, TypeAlias, TypeVar

from icmkit.arrays import Number, Numbers, Progress
from icmkit.checks import as_count, as_number
from icmkit.cores import core_count
from icmkit.errors import InputError, quoted
from icmkit.history import spots
from icmkit.history.findings import Decision, Luck, NotReviewed, Review, Tournament, stage_of
from icmkit.history.given import Wishes
from icmkit.history.hand import STREETS, Hand
from icmkit.history.judging import Job, Solved, Valued, judge
from icmkit.history.reading import Hands, read_hands, summaries_beside, summaries_with
from icmkit.history.spots import AllIn, Choice
from icmkit.history.tournaments import NO_FIELD, NO_PRIZES, Evidence, Key, Setting, key_of
from icmkit.play.table import Table
from icmkit.workers import on_cluster, on_processes

Value = TypeVar("Value")
ById: TypeAlias = Value | Mapping[str | int | None, Value] | None

_MIXED = 0.05  # the solver makes both plays only when they are worth the same
_SOLVER_ERROR, _TRIFLE = 5e-4, 5e-5  # of the table's equity
_WORTH_A_WORKER = 4  # solves, against the half second that starting one takes
_ASSUMPTIONS = (
    "Opponents are taken to play the equilibrium ranges of push/fold, and calling an all-in counts "
    "as being all in. A play that the solver also makes, as part of a mix, costs nothing.",
)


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
    max_big_blinds: Number = 15,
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
    wishes = Wishes(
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
    work = _Work(hero, depth)
    for hand in hands:
        work.read(hand)
    work.settle(wishes, hands)

    ready = [(one, job) for one in work.spots if (job := work.job_for(one))]
    jobs = [job for _, job in ready]
    solves = sum(isinstance(job.spot, Choice) for job in jobs)
    if scheduler is not None:
        results = on_cluster(judge, jobs, str(scheduler))
    else:
        useful = solves if workers else solves // _WORTH_A_WORKER
        results = on_processes(judge, jobs, min(workers or core_count(), useful))
    with closing(results):
        for done, (result, (one, job)) in enumerate(zip(results, ready, strict=True), 1):
            work.record(one, job, result)
            if progress:
                progress(done, len(ready))
    return work.review(hands)


class _Work:
    def __init__(self, hero: str | None, depth: float) -> None:
        self.hero, self.depth, self.hero_seen = hero, depth, False
        self.evidence: dict[Key, Evidence] = {}
        self.settings: dict[Key, Setting] = {}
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
        if key not in self.evidence:
            self.evidence[key] = Evidence(hand.site, hand.tournament)
        self.evidence[key].add(hand)
        self.files.add(hand.file)
        hero = hand.index_of(self.hero or hand.hero)
        if hero is None:
            reason = "the hero is not at the table" if self.hero else "the hand shows no hero"
            self.not_reviewed.append(NotReviewed(hand.id, reason, STREETS[0], hand.tournament))
            return
        self.hero_seen = True
        for street, choice in spots.decisions(hand, hero, self.depth):
            if isinstance(choice, str):
                self.not_reviewed.append(
                    NotReviewed(hand.id, choice, STREETS[street], hand.tournament)
                )
            else:
                self.spots.append(_Spot(key, hand, choice))
        all_in = spots.all_in(hand, hero)
        if isinstance(all_in, str):
            self.not_valued.append(
                NotReviewed(hand.id, all_in, _all_in_street(hand), hand.tournament)
            )
        elif all_in:
            self.spots.append(_Spot(key, hand, all_in))

    def settle(self, wishes: Wishes, hands: Iterable[Hand]) -> None:
        if self.hero and self.evidence and not self.hero_seen:
            raise InputError(f"no hand has a player named {quoted(self.hero)}.", field="hero")
        wishes.check_ids({one.id for one in self.evidence.values()})
        summaries = defaultdict(list)
        found = summaries_with(hands) if isinstance(hands, Hands) else summaries_beside(self.files)
        for summary in found:
            summaries[summary.site, summary.tournament].append(summary)
        for key, evidence in self.evidence.items():
            own = summaries[evidence.site, evidence.id or ""]
            self.settings[key] = Setting(evidence, wishes.of(evidence.id), own)

    def job_for(self, one: _Spot) -> Job | None:
        """None for a spot that has to be left out, which is noted with the reason."""
        setting = self.settings[one.key]
        prizes, others = setting.prizes, setting.field_options(one.hand)
        if prizes is None or others is None:
            lacks = {"prizes": NO_PRIZES} if prizes is None else {}
            lacks |= {"field": NO_FIELD} if others is None else {}
            self.needs[one.key].update(lacks)
            self._leave(one, " and ".join(lacks.values()))
            return None
        try:
            table = Table(**spots.table_options(one.hand), **others)
        except InputError as error:
            self._leave(one, f"the table does not fit the field: {str(error).rstrip('.')}")
            return None
        return Job(table, prizes, one.spot, one.hand.board)

    def _leave(self, one: _Spot, reason: str) -> None:
        left = self.not_reviewed if isinstance(one.spot, Choice) else self.not_valued
        street = STREETS[0] if isinstance(one.spot, Choice) else _all_in_street(one.hand)
        left.append(NotReviewed(one.hand.id, reason, street, one.hand.tournament))

    def record(self, one: _Spot, job: Job, result: Solved | Valued) -> None:
        hand, spot, currency = one.hand, one.spot, self.settings[one.key].currency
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
            self._leave(one, "the solver did not converge")

    def review(self, hands: Iterable[Hand]) -> Review:
        return Review(
            decisions=tuple(sorted(self.decisions, key=lambda one: -one.loss)),
            not_reviewed=tuple(self.not_reviewed),
            all_ins=tuple(self.all_ins),
            all_ins_not_valued=tuple(self.not_valued),
            tournaments=tuple(self._tournaments()),
            skipped=tuple(hands.skipped) if isinstance(hands, Hands) else (),
            assumptions=_ASSUMPTIONS,
            warnings=tuple(line for one in self.settings.values() for line in one.warnings),
        )

    def _tournaments(self) -> Iterator[Tournament]:
        for key, evidence in self.evidence.items():
            setting = self.settings[key]
            yield Tournament(
                evidence.id,
                evidence.site,
                evidence.hands,
                self.reviewed[key],
                tuple(sorted(self.needs[key], reverse=True)),
                (*setting.prize_words, *setting.field_words, *setting.bounty_words),
            )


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
    paid = int(job.prizes.nonzero()[0][-1]) + 1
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
        stage=stage_of(job.table.players_left, paid),
        big_blinds=choice.big_blinds,
        seat=choice.seat,
        facing=choice.facing,
        range=solved.range,
        table=job.table,
        prizes=job.prizes,
    )
