"""The steps of a review: find the spots, work out the tournaments, solve, and settle."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from icmkit.core.errors import InputError, quoted
from icmkit.core.notices import Notice
from icmkit.core.result import distinct
from icmkit.player.reviewing.findings import Decision, Luck, Tournament
from icmkit.player.reviewing.hand_spots import FoundSpot, SpotFinder, left_out
from icmkit.player.reviewing.judging import Job, Outcome
from icmkit.player.reviewing.luck import Valued, luck_of
from icmkit.player.reviewing.notices import look_ahead_notices, need_notices
from icmkit.player.reviewing.result import Review
from icmkit.player.reviewing.running import Runner
from icmkit.player.reviewing.settling import could_change, settled
from icmkit.player.reviewing.spots import AllIn, Reason
from icmkit.player.reviewing.verdicts import decision_of
from icmkit.player.reviewing.weighing import Solved
from icmkit.player.tournaments.known import KnownTournament
from icmkit.player.tournaments.observed import ObservedFacts
from icmkit.player.tournaments.overrides import NO_ID, Overrides
from icmkit.player.tournaments.reconstruction import Reconstruction, Setting
from icmkit.readers.histories.hand import STREETS, Hand, Key, key_of, table_of
from icmkit.readers.histories.reading import Hands, summaries_beside, summaries_with
from icmkit.solvers.horizon import LookAhead
from icmkit.solvers.look_ahead.objective import looking_ahead
from icmkit.solvers.objective import Chips, Icm

_IN_CHIPS = (
    "Verdicts in chips ignore prizes and bounties. Near the money, or with a bounty at stake, the "
    "verdict in money can be the other way."
)
_NO_PRIZES = Reason("needs_prizes", "the prizes are unknown")
_FOR_CHIPS = Reason("chip_ev", "it is played for chips")


class _Task(NamedTuple):
    """A spot and the work for it. `differs_in` is as for the job's `Setting`."""

    found: FoundSpot
    job: Job
    differs_in: str = ""


class Reviewer:
    """Give it each hand with `read`, then call `reconstruct`, `solve` and `review` in turn."""

    def __init__(
        self, finder: SpotFinder, hero: str | None, look_ahead: LookAhead | None, chip_ev: bool
    ) -> None:
        self._finder, self._hero, self._hero_seen = finder, hero, False
        self._look_ahead, self._chip_ev = look_ahead, chip_ev
        self._facts: dict[Key, ObservedFacts] = {}
        self._tournaments: dict[Key, Reconstruction] = {}
        self._files: set[str] = set()
        self._spots: list[FoundSpot] = []
        self._decisions: list[Decision] = []
        self._all_ins: list[Luck] = []
        self._chip_all_ins: list[Luck] = []
        self._reviewed: Counter[Key] = Counter()
        self._chips_won: defaultdict[Key, float] = defaultdict(float)
        self._without_prizes: set[Key] = set()
        self._misfits: dict[Key, Notice] = {}
        # For each notice from the look-ahead, the ids of the hands that it applies to.
        self._looked: dict[Notice, list[str]] = defaultdict(list)

    def read(self, hand: object) -> None:
        if not isinstance(hand, Hand):
            raise InputError(
                f"hands holds {quoted(hand)}. Give the result of read_hands.", field="hands"
            )
        key = key_of(hand)
        if key not in self._facts:
            self._facts[key] = ObservedFacts(hand.site, hand.tournament)
        self._facts[key].add(hand)
        self._files.add(hand.file)
        hero = hand.index_of(self._hero or hand.hero)
        if hero is None:
            words = "the hero is not at the table" if self._hero else "the hand shows no hero"
            self._finder.not_reviewed.append(left_out(hand, STREETS[0], Reason("no_hero", words)))
            return
        self._hero_seen = True
        self._chips_won[key] += hand.players[hero].net
        self._spots += self._finder.spots_in(hand, hero)

    def reconstruct(self, overrides: Overrides, hands: Iterable[Hand]) -> None:
        """Work out each tournament from its hands, its summaries and the overrides."""
        if self._hero and self._facts and not self._hero_seen:
            raise InputError(f"no hand has a player named {quoted(self._hero)}.", field="hero")
        every = self._facts.values()
        hand_ids = (seen.moment.id for facts in every for seen in facts.sightings())
        overrides.check_ids({facts.id for facts in every}, hand_ids)
        summaries = defaultdict(list)
        found = summaries_with(hands) if isinstance(hands, Hands) else summaries_beside(self._files)
        for summary in found:
            summaries[summary.site, summary.tournament].append(summary)
        for key, facts in self._facts.items():
            given, own = overrides.of(facts.id or NO_ID), summaries[facts.site, facts.id or ""]
            self._tournaments[key] = Reconstruction(KnownTournament(facts, given, own))

    def solve(self, runner: Runner) -> None:
        """Judge each spot in the likeliest tournament, and the doubtful ones in the others too."""
        tasks = [self._first_task(found) for found in self._spots]
        doubtful: dict[int, list[_Task]] = {}  # by the index of the decision
        for task, outcome in zip(tasks, _run(runner, tasks), strict=True):
            hand, spot, street = task.found
            tournament = self._tournaments[key_of(hand)]
            if isinstance(outcome, Valued):
                assert isinstance(spot, AllIn)
                if task.job.objective.prizes is None:
                    self._chip_all_ins.append(luck_of(hand, spot, outcome, None))
                else:
                    self._all_ins.append(luck_of(hand, spot, outcome, tournament.currency))
            elif isinstance(outcome, Reason):
                self._finder.not_reviewed.append(left_out(hand, street, outcome))
            else:
                decision = self._decision(task, outcome)
                if decision.estimated and could_change(decision, task.job, outcome):
                    doubtful[len(self._decisions)] = [
                        _Task(task.found, self._job(task.found, other), other.differs_in)
                        for other in tournament.others(hand)
                    ]
                self._decisions.append(decision)
                self._reviewed[key_of(hand)] += 1
        self._settle(runner, doubtful)

    def _settle(self, runner: Runner, doubtful: dict[int, list[_Task]]) -> None:
        outcomes = iter(_run(runner, [task for tasks in doubtful.values() for task in tasks]))
        for at, tasks in doubtful.items():
            likeliest, others = self._decisions[at], []
            # Where another tournament gives no verdict, the play is not shown to be a mistake.
            no_verdict = replace(likeliest, loss=0.0, mistake=None)
            for task, outcome in zip(tasks, outcomes, strict=False):
                other = self._decision(task, outcome) if isinstance(outcome, Solved) else no_verdict
                others.append((task.differs_in, other))
            self._decisions[at] = settled(likeliest, others)

    def _first_task(self, found: FoundSpot) -> _Task:
        """The work for a spot, in money if that is possible, and otherwise in chips."""
        setting = _FOR_CHIPS if self._chip_ev else self._likeliest(found.hand)
        if isinstance(setting, Setting):
            return _Task(found, self._job(found, setting))
        table = table_of(found.hand, bounties=0, progressive=None)
        return _Task(found, Job(table, Chips(), found.spot, found.hand.board))

    def _likeliest(self, hand: Hand) -> Setting | Reason:
        key = key_of(hand)
        try:
            setting = self._tournaments[key].likeliest(hand)
        except InputError as error:
            if error.code == "missing":
                raise
            words = f"the table does not fit the field: {str(error).rstrip('.')}"
            said = f"Hand {hand.id}, and any like it, is not valued in money, as {words}."
            self._misfits.setdefault(key, Notice("field_does_not_fit", said, "field"))
            return Reason("field_does_not_fit", words)
        if setting is None:
            self._without_prizes.add(key)
        return setting or _NO_PRIZES

    def _job(self, found: FoundSpot, setting: Setting) -> Job:
        icm = Icm(setting.prizes)
        ahead = looking_ahead(icm, setting.table, self._look_ahead)
        if ahead and not setting.differs_in:
            for notice in ahead.notices(setting.table):
                self._looked[notice].append(found.hand.id)
        return Job(setting.table, ahead or icm, found.spot, found.hand.board)

    def _decision(self, task: _Task, solved: Solved) -> Decision:
        hand, spot, street = task.found
        assert not isinstance(spot, AllIn)
        tournament = self._tournaments[key_of(hand)]

        def in_context(decision: Decision) -> Decision:
            return replace(
                decision,
                street=street,
                time=hand.time,
                estimated=not decision.in_chips and tournament.is_estimated(hand),
                loss_range=(decision.loss, decision.loss),
                buy_in=None if decision.in_chips else tournament.buy_in,
                by_icm=decision.by_icm and in_context(decision.by_icm),
            )

        return in_context(decision_of(hand, spot, task.job, solved, tournament.currency))

    def review(self, hands: Iterable[Hand], overrides: Overrides, model: str) -> Review:
        """`model` says what the solvers assume."""
        decisions = sorted(self._decisions, key=lambda decision: -decision.loss)
        in_chips = tuple(decision for decision in decisions if decision.in_chips)
        tournaments = tuple(self._described())
        notices = [*overrides.notices, *need_notices(tournaments), *self._misfits.values()]
        notices += look_ahead_notices(self._looked)
        for tournament in [] if self._chip_ev else self._tournaments.values():
            known = tournament.known
            # A possible deal needs no notice here, since the verdicts allow for it.
            notices += [note for note in known.prize_notices if note.code != "prizes_after_a_deal"]
            notices += known.field_notices
        if isinstance(hands, Hands):
            notices += [notice for notice in hands.notices if notice.code != "repeated_hands"]
        return Review(
            decisions=tuple(decision for decision in decisions if not decision.in_chips),
            chip_decisions=in_chips,
            more_with_raises=self._finder.more_with_raises,
            not_reviewed=tuple(self._finder.not_reviewed),
            all_ins=tuple(self._all_ins),
            chip_all_ins=tuple(self._chip_all_ins),
            all_ins_not_valued=tuple(self._finder.all_ins_not_valued),
            tournaments=tournaments,
            skipped=tuple(hands.skipped) if isinstance(hands, Hands) else (),
            assumptions=(model, _IN_CHIPS) if in_chips else (model,),
            inputs=None,
            notices=distinct(notices),
        )

    def _described(self) -> Iterator[Tournament]:
        for key, tournament in self._tournaments.items():
            facts, prizes = self._facts[key], tournament.prizes
            assumptions = list(tournament.prize_assumptions)
            if prizes:
                assumptions += [*tournament.field_assumptions, *tournament.bounties.assumptions]
            yield Tournament(
                id=facts.id,
                site=facts.site,
                hands=facts.hands,
                reviewed=self._reviewed[key],
                needs=("prizes",) if key in self._without_prizes else (),
                assumptions=() if self._chip_ev else tuple(assumptions),
                buy_in=facts.buy_in,
                title=facts.title,
                prizes=prizes or (),
                currency=tournament.currency,
                entrants=tournament.entrants if prizes or tournament.known.summary else None,
                format=tournament.format,
                evidence=tuple(tournament.evidence),
                is_spin=tournament.is_spin,
                chips_won=self._chips_won[key],
            )


def _run(runner: Runner, tasks: list[_Task]) -> list[Outcome]:
    return runner.run([(key_of(task.found.hand), task.job) for task in tasks])
