"""`review`: the hero's decisions before the flop, ranked by what they lost."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from typing import NamedTuple, TypeAlias, TypeVar

from icmkit.core.arrays import Number, Numbers, Progress
from icmkit.core.checks import as_count, as_number
from icmkit.core.cores import core_count
from icmkit.core.errors import InputError, quoted
from icmkit.core.notices import Notice
from icmkit.core.result import distinct
from icmkit.core.workers import on_cluster, on_processes
from icmkit.player.reviewing.findings import Decision, Luck, Review, Tournament
from icmkit.player.reviewing.hand_spots import DecisionSpot, SpotFinder, left_out
from icmkit.player.reviewing.judging import Job, judge
from icmkit.player.reviewing.luck import Valued, luck_of
from icmkit.player.reviewing.notices import NEEDS, look_ahead_notices, need_notices
from icmkit.player.reviewing.spots import AllIn, Reason
from icmkit.player.reviewing.verdicts import decision_of
from icmkit.player.reviewing.weighing import Solved
from icmkit.player.tournaments.known import ObservedFacts, TournamentContext
from icmkit.player.tournaments.overrides import NO_ID, Overrides
from icmkit.readers.histories.hand import STREETS, Hand, Key, key_of, table_of
from icmkit.readers.histories.reading import Hands, read_hands, summaries_beside, summaries_with
from icmkit.solvers.horizon import Hands as HandsAhead
from icmkit.solvers.horizon import LookAhead, as_look_ahead
from icmkit.solvers.look_ahead.objective import looking_ahead
from icmkit.solvers.objective import Chips, Icm

Value = TypeVar("Value")
ById: TypeAlias = Value | Mapping[str | int | None, Value] | None


class _Default(int):
    """An int of its own type, so that `is` can tell the default from the same number given.

    The default depth becomes deeper with `raises`, but a depth that the caller gave does not.
    """


_PUSH_FOLD_DEPTH = _Default(15)
# Starting a worker takes half a second, which pays off only if it gets this many solves.
_WORTH_A_WORKER = 4
_PUSH_FOLD = (
    "Opponents are taken to play the equilibrium ranges of push/fold, and calling an all-in counts "
    "as being all in. A play that the solver also makes, as part of a mix, costs nothing."
)
_RAISES = (
    "Opponents are taken to play the equilibrium ranges for the sizes that were played. Play after "
    "the flop is a small model: a cost within its error, 0.1 to 0.5 big blinds by the pot, is no "
    "mistake."
)
_IN_CHIPS = (
    "Verdicts in chips ignore prizes and bounties. Near the money, or with a bounty at stake, the "
    "verdict in money can be the other way."
)


class _FoundSpot(NamedTuple):
    """A decision or an all-in that was found in a hand. `key` names its tournament."""

    key: Key
    hand: Hand
    spot: DecisionSpot | AllIn
    street: str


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
    raises: bool = False,
    look_ahead: HandsAhead | None = None,
    progressive: ById[Number | str] = None,
    bounties: ById[bool] = True,
    max_big_blinds: Number | None = _PUSH_FOLD_DEPTH,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    encoding: str | None = None,
) -> Review:
    """Solve each push/fold spot in `hands`, which come from `read_hands`, and value each all-in.

    With `raises`, solve every decision before the flop. `max_big_blinds` is then 40, and else 15.
    `look_ahead` values each ending in money by playing that many more hands, or "auto".

    `prizes`, `currency`, `field`, `players_left`, `chips_in_play`, `progressive` and `bounties` are
    each one value for every tournament, or a mapping from tournament ids, with None for the rest.
    Without them, the files tell what they can. A hand whose prizes or field stay unknown is judged
    in chips.

    It uses every core, or `workers` processes, or the Dask cluster at `scheduler`.
    """
    overrides = Overrides(
        prizes=prizes,
        currency=currency,
        single_table=single_table,
        field=field,
        players_left=players_left,
        chips_in_play=chips_in_play,
        progressive=progressive,
        bounties=bounties,
    )
    is_given = max_big_blinds is not None and max_big_blinds is not _PUSH_FOLD_DEPTH
    depth = as_number(max_big_blinds, field="max_big_blinds") if is_given else None
    if workers is not None:
        workers = as_count(workers, field="workers")
        if scheduler is not None:
            raise InputError(
                "a cluster has its own workers. Give one or the other.", field="workers"
            )
    hands = read_hands(hands, encoding=encoding) if isinstance(hands, str | os.PathLike) else hands
    if not isinstance(hands, Iterable):
        raise InputError(f"hands is {quoted(hands)}. Give the result of read_hands.", field="hands")
    asked = as_look_ahead(look_ahead)
    if asked and asked.next_blinds:
        raise InputError(
            "each hand has blinds of its own, so a review takes no rise. Give a number of hands.",
            field="look_ahead",
        )
    reviewer = _Reviewer(hero, depth, bool(raises), asked)
    for hand in hands:
        reviewer.read(hand)
    reviewer.settle(overrides, hands)

    ready = [(found, job) for found in reviewer.spots if (job := reviewer.job_for(found))]
    jobs = [job for _, job in ready]
    solves = sum(not isinstance(job.spot, AllIn) for job in jobs)
    if scheduler is not None:
        results = on_cluster(judge, jobs, str(scheduler))
    else:
        useful = solves if workers else solves // _WORTH_A_WORKER
        results = on_processes(judge, jobs, min(workers or core_count(), useful))
    if progress:
        progress(0, len(ready))
    with closing(results):
        for done, (result, (found, job)) in enumerate(zip(results, ready, strict=True), 1):
            reviewer.record(found, job, result)
            if progress:
                progress(done, len(ready))
    return reviewer.review(hands, overrides)


class _Reviewer:
    """Collects a review in four steps.

    `read` finds the spots in each hand. Once all are read, `settle` works out each tournament's
    prizes and field. `job_for` then turns a spot into work for a solver, and `record` keeps the
    answer.
    """

    def __init__(
        self, hero: str | None, depth: float | None, raises: bool, look_ahead: LookAhead | None
    ) -> None:
        self.hero, self.hero_seen, self.raises = hero, False, raises
        self.finder = SpotFinder(depth, raises)
        self.look_ahead = look_ahead
        # For each notice from the look-ahead, the ids of the hands that it applies to.
        self.looked: dict[Notice, list[str]] = defaultdict(list)
        self.misfits: dict[Key, Notice] = {}
        self.facts: dict[Key, ObservedFacts] = {}
        self.contexts: dict[Key, TournamentContext] = {}
        self.files: set[str] = set()
        self.spots: list[_FoundSpot] = []
        self.decisions: list[Decision] = []
        self.all_ins: list[Luck] = []
        self.not_reviewed, self.not_valued = (
            self.finder.not_reviewed,
            self.finder.all_ins_not_valued,
        )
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
            self.not_reviewed.append(left_out(hand, STREETS[0], Reason("no_hero", reason)))
            return
        self.hero_seen = True
        self.spots += [_FoundSpot(key, *found) for found in self.finder.spots_in(hand, hero)]

    def settle(self, overrides: Overrides, hands: Iterable[Hand]) -> None:
        """Work out each tournament's prizes and field from the hands, summaries and overrides."""
        if self.hero and self.facts and not self.hero_seen:
            raise InputError(f"no hand has a player named {quoted(self.hero)}.", field="hero")
        overrides.check_ids({facts.id for facts in self.facts.values()})
        summaries = defaultdict(list)
        found = summaries_with(hands) if isinstance(hands, Hands) else summaries_beside(self.files)
        for summary in found:
            summaries[summary.site, summary.tournament].append(summary)
        for key, facts in self.facts.items():
            own = summaries[facts.site, facts.id or ""]
            self.contexts[key] = TournamentContext(facts, overrides.of(facts.id or NO_ID), own)

    def job_for(self, found: _FoundSpot) -> Job | None:
        """The work for a spot, in money if that is possible.

        Otherwise a decision is judged in chips. An all-in is not: it is noted with the reason, and
        gives None.
        """
        job = self._in_money(found)
        if isinstance(job, Job):
            return job
        if isinstance(found.spot, AllIn):
            self.not_valued.append(left_out(found.hand, found.street, job))
            return None
        table = table_of(found.hand, bounties=0, progressive=None)
        return Job(table, Chips(), found.spot, found.hand.board)

    def _in_money(self, found: _FoundSpot) -> Job | Reason:
        context, hand = self.contexts[found.key], found.hand
        prizes, others = context.prizes_for(hand), context.field_options(hand)
        if prizes is None or others is None:
            known = {"prizes": prizes, "field": others}
            lacks = [need for need, value in known.items() if value is None]
            self.needs[found.key].update(lacks)
            words = " and ".join(NEEDS[need][0] for need in lacks)
            return Reason(f"needs_{'_and_'.join(lacks)}", words)
        try:
            table = table_of(hand, **others, **context.bounty_options(hand))
        except InputError as error:
            words = f"the table does not fit the field: {str(error).rstrip('.')}"
            said = f"Hand {hand.id}, and any like it, is not valued in money, as {words}."
            self.misfits.setdefault(found.key, Notice("field_does_not_fit", said, "field"))
            return Reason("field_does_not_fit", words)
        icm = Icm(prizes)
        ahead = looking_ahead(icm, table, self.look_ahead)
        for notice in ahead.notices(table) if ahead else ():
            self.looked[notice].append(hand.id)
        return Job(table, ahead or icm, found.spot, hand.board)

    def record(self, found: _FoundSpot, job: Job, result: Solved | Valued | Reason) -> None:
        hand, spot, currency = found.hand, found.spot, self.contexts[found.key].currency
        if isinstance(spot, AllIn):
            assert isinstance(result, Valued)
            self.all_ins.append(luck_of(hand, spot, result, currency))
        elif isinstance(result, Solved):
            self.decisions.append(decision_of(hand, spot, job, result, currency))
            self.reviewed[found.key] += 1
        else:
            assert isinstance(result, Reason)
            self.not_reviewed.append(left_out(hand, found.street, result))

    def review(self, hands: Iterable[Hand], overrides: Overrides) -> Review:
        decisions = sorted(self.decisions, key=lambda decision: -decision.loss)
        in_chips = tuple(decision for decision in decisions if decision.in_chips)
        tournaments = tuple(self._tournaments())
        assumptions = [_RAISES if self.raises else _PUSH_FOLD]
        if in_chips:
            assumptions.append(_IN_CHIPS)
        notices = [*overrides.notices, *need_notices(tournaments), *self.misfits.values()]
        notices += look_ahead_notices(self.looked)
        for context in self.contexts.values():
            notices += [*context.prize_notices, *context.field_notices, *context.bounty_notices]
        if isinstance(hands, Hands):
            notices += [notice for notice in hands.notices if notice.code != "repeated_hands"]
        return Review(
            decisions=tuple(decision for decision in decisions if not decision.in_chips),
            chip_decisions=in_chips,
            more_with_raises=self.finder.more_with_raises,
            not_reviewed=tuple(self.not_reviewed),
            all_ins=tuple(self.all_ins),
            all_ins_not_valued=tuple(self.not_valued),
            tournaments=tournaments,
            skipped=tuple(hands.skipped) if isinstance(hands, Hands) else (),
            assumptions=tuple(assumptions),
            inputs=None,
            notices=distinct(notices),
        )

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
                prizes=context.prizes or (),
                currency=context.currency,
                entrants=None,
                format="",
                evidence=(),
                is_spin=False,
            )
