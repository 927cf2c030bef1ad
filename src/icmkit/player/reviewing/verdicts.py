"""From what each play is worth to a verdict: which play beats which, and at what cost."""

import numpy as np

from icmkit.core.checks import as_prizes
from icmkit.core.ladder import places_paid
from icmkit.player.reviewing.findings import UNKNOWN_STAGE, Alternative, Decision, stage_of
from icmkit.player.reviewing.judging import Job
from icmkit.player.reviewing.spots import Choice, Play
from icmkit.player.reviewing.turns import Turn
from icmkit.player.reviewing.weighing import Solved, Weighed
from icmkit.readers.histories.hand import Hand

# A play that the solver makes less often than this counts as never made, as in a printed range.
_SHOWN = 0.005


def decision_of(
    hand: Hand, spot: Choice | Turn, job: Job, solved: Solved, currency: str | None
) -> Decision:
    """Compare the hero's play with its strongest rival, and describe the outcome."""
    table, prizes, plays = job.table, job.objective.prizes, solved.plays
    unit = table.blinds[1] if prizes is None else 1
    made, passive = plays[solved.made], plays[0]
    # Of two plays that gain nearly the same, the one that the solver makes is named.
    others = (play for play in plays if play is not made)
    rival = max(others, key=lambda play: play.gain + solved.error * play.frequency / 4)
    better, worse = (rival, made) if rival.gain > made.gain else (made, rival)
    # To say that the hero's play is clearly best, it must stay so however the solve would go on.
    margin = solved.error + solved.doubt if better is made else solved.error
    is_clear = _costs(worse, better, margin)
    is_mistake = is_clear and better is rival
    if_looser = made.gain_if_looser - rival.gain_if_looser
    active = max(plays[1:], key=lambda play: play.gain)
    mistake = f"loose {made.play}" if rival is passive else f"missed {rival.play}"
    return Decision(
        hand_id=hand.id,
        cards=spot.cards,
        played=made.play,
        best=rival.play if is_mistake else made.play,
        loss=(rival.gain - made.gain) / unit if is_mistake else 0.0,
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
            Alternative(
                play.play,
                play.label,
                (better.gain - play.gain) / unit if _costs(play, better, solved.error) else 0.0,
                play.frequency,
                play.range,
            )
            for play in plays
        ),
        assumed=solved.assumed,
        flips=is_clear and (if_looser > 0 if is_mistake else if_looser < -solved.error),
        step=solved.step,
        look_ahead=job.objective.horizon,
        by_icm=solved.by_icm
        and decision_of(
            hand, spot, job._replace(objective=job.objective.at_once), solved.by_icm, currency
        ),
    )


def _costs(play: Weighed, best: Weighed, error: float) -> bool:
    """Whether `play` loses more than `error` against `best`.

    A play that the solver also makes, as part of a mixed strategy, never counts as losing.
    """
    return best.gain - play.gain > error and play.frequency < _SHOWN


def _doing(play: Play) -> str:
    return f"{play.removesuffix('e')}ing"
