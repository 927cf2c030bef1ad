"""From what each play is worth to a verdict: which play beats which, and at what cost."""

import numpy as np

from icmkit.core.checks import as_prizes
from icmkit.core.ladder import places_paid
from icmkit.player.reviewing.after_flop import FlopCall
from icmkit.player.reviewing.findings import UNKNOWN_STAGE, Alternative, Decision, stage_of
from icmkit.player.reviewing.hand_spots import DecisionSpot
from icmkit.player.reviewing.judging import Job
from icmkit.player.reviewing.spots import Play
from icmkit.player.reviewing.weighing import Solved
from icmkit.readers.histories.hand import STREETS, Hand


def decision_of(
    hand: Hand, spot: DecisionSpot, job: Job, solved: Solved, currency: str | None
) -> Decision:
    """Compare the hero's play with its strongest rival, and describe the outcome.

    One rule gives the sentence and every cost: a play loses if, and only if, it is more than the
    margin behind the best. How often the solver makes it plays no part.
    """
    table, prizes, plays = job.table, job.objective.prizes, solved.plays
    unit = table.blinds[1] if prizes is None else 1
    made, passive = plays[solved.made], plays[0]
    rival = max((play for play in plays if play is not made), key=lambda play: play.gain)
    better, worse = (rival, made) if rival.gain > made.gain else (made, rival)
    is_clear = better.gain - worse.gain > solved.error
    is_mistake = is_clear and better is rival
    if_looser = made.gain_if_looser - rival.gain_if_looser
    active = max(plays[1:], key=lambda play: play.gain)
    mistake = f"loose {made.play}" if rival is passive else f"missed {rival.play}"
    behind = [better.gain - play.gain for play in plays]
    costs = [gap / unit if gap > solved.error else 0.0 for gap in behind]
    return Decision(
        hand_id=hand.id,
        cards=spot.cards,
        played=made.play,
        best=rival.play if is_mistake else made.play,
        loss=costs[solved.made],
        gain=active.gain / unit,
        mistake=mistake if is_mistake else None,
        currency=None if prizes is None else currency,
        site=hand.site,
        tournament=hand.tournament,
        stage=UNKNOWN_STAGE
        if prizes is None
        else stage_of(table.players_left, places_paid(prizes)),
        big_blinds=spot.big_blinds,
        seat=spot.seat,
        facing=solved.facing,
        range=active.range,
        table=table,
        prizes=np.zeros(0) if prizes is None else as_prizes(prizes),
        line=solved.line,
        verdict=f"{_doing(better.play)} beats {_doing(worse.play)}"
        if is_clear
        else f"{_doing(made.play)} is as good as {_doing(rival.play)}",
        alternatives=tuple(
            Alternative(play.play, play.label, cost, play.frequency, play.range)
            for play, cost in zip(plays, costs, strict=True)
        ),
        margin=solved.error / unit,
        faced=spot.faced if isinstance(spot, FlopCall) else None,
        assumed=solved.assumed,
        flips=is_clear and (if_looser > 0 if is_mistake else if_looser < -solved.error),
        step=solved.step,
        street=spot.street if isinstance(spot, FlopCall) else STREETS[0],
        look_ahead=job.objective.horizon,
        by_icm=solved.by_icm
        and decision_of(
            hand, spot, job._replace(objective=job.objective.at_once), solved.by_icm, currency
        ),
    )


def _doing(play: Play) -> str:
    return f"{play.removesuffix('e')}ing"
