"""One verdict from those of several plausible tournaments."""

from collections.abc import Sequence
from dataclasses import replace

from icmkit.core.words import listed
from icmkit.player.reviewing.findings import Decision
from icmkit.player.reviewing.judging import Job
from icmkit.player.reviewing.weighing import Solved
from icmkit.solvers.objective import worth_now

_FACTS = {
    "prizes": "the prizes",
    "players_left": "the players left",
    "chips_in_play": "the size of the field",
    "bounties": "the bounties",
    "mystery": "the bounties",
}
# An answer to an all-in is close if it is right by less than this share of the hero's worth.
_CLOSE = 0.05


def could_change(decision: Decision, job: Job, solved: Solved) -> bool:
    """Whether an estimated verdict is worth solving again in the other plausible tournaments.

    A mistake always is. So is a close answer to an all-in, which prizes sway far more than they
    sway other plays.
    """
    if decision.is_mistake:
        return True
    if not solved.facing or len(solved.plays) > 2:
        return False
    lead = solved.plays[solved.made].gain - solved.plays[1 - solved.made].gain
    return bool(lead < _CLOSE * worth_now(job.objective, job.table)[decision.seat])


def settled(likeliest: Decision, others: Sequence[tuple[str, Decision]]) -> Decision:
    """A play is a mistake only if it is one in every tournament.

    Each of the `others` comes with the option for the fact in which its tournament differs.
    """
    losses = [likeliest.loss, *(other.loss for _, other in others)]
    decision = replace(likeliest, loss_range=(min(losses), max(losses)))
    differing = (fact for fact, other in others if other.is_mistake != likeliest.is_mistake)
    if not (facts := tuple(dict.fromkeys(differing))):
        return decision
    return replace(
        decision,
        loss=0.0,
        mistake=None,
        best=decision.played,
        flips=False,
        depends_on=facts,
        verdict=f"depends on {listed(list(dict.fromkeys(_FACTS[fact] for fact in facts)))}",
    )
