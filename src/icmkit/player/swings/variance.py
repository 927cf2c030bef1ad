"""`variance`: how a season of tournaments can go, for a player and for a backer."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from icmkit.core.arrays import Floats, Number, Numbers, Progress
from icmkit.core.checks import as_count, as_fraction, as_number, as_prizes
from icmkit.core.errors import InputError, quoted
from icmkit.core.ladder import Ladder
from icmkit.core.money import as_currency, as_rounding, exactly, known_code
from icmkit.core.notices import Notice
from icmkit.core.option_names import if_offered, option
from icmkit.core.result import Result, distinct
from icmkit.player.results.finishes import FinishReport, finish_report
from icmkit.player.swings.figures import Asked, Swings, swings_of
from icmkit.player.swings.from_results import Doubt, doubt_about, finishes_in
from icmkit.player.swings.outcomes import Stake
from icmkit.player.swings.past_games import outcomes_like
from icmkit.player.swings.plan import (
    Batch,
    as_return,
    check_games,
    ladders_in,
    typed_batches,
    values_of,
)
from icmkit.player.swings.season import Season

OneOrEach: TypeAlias = Number | str | Sequence[Number | str | None] | None
_MOST_MARKUP, _LEAST_RISK = 5, 0.005
# These notices of results are about places and the bubble, so a forecast of money leaves them out.
_ABOUT_FINISHES = (
    "bounties_in_prize",
    "odd_result",
    "paid_does_not_fit",
    "places_paid_differ",
    "places_paid_unknown",
)


@dataclass(frozen=True, eq=False)
class Forecast:
    """What a forecast is made from. `played` is the profit after each of the player's results."""

    batches: Sequence[Batch]
    currency: str | None
    doubt: Doubt | None = None
    played: Floats | None = None

    def season(self, stake: Stake) -> Season:
        batches, doubt = self.batches, self.doubt
        return Season(
            profits=[batch.outcomes.profits(stake) for batch in batches],
            chances=[
                np.array(list(map(batch.outcomes.chances, doubt.returns if doubt else [batch.roi])))
                for batch in batches
            ],
            counts=np.array([batch.games for batch in batches]),
            weights=doubt.chances if doubt else np.ones(1),
        )


@dataclass(frozen=True)
class Variance(Swings, Result[Forecast]):
    """The `Swings` of the whole action and, if some is sold, of the `player` and the `backer`.

    At `fair_markup` the backer breaks even. A return that is measured from results has a standard
    error, `roi_error`, and a 95% `roi_interval`, and every figure allows for them.
    """

    games: int
    roi: float
    fair_markup: float
    roi_error: float | None = field(repr=False)
    roi_interval: tuple[float, float] | None = field(repr=False)
    bankroll: float | None = field(repr=False)
    risk: float = field(repr=False)
    sell: float | None = field(repr=False)
    markup: float | None = field(repr=False)
    player: Swings | None = field(repr=False)
    backer: Swings | None = field(repr=False)
    seed: int = field(repr=False)


@exactly
def variance(
    buy_in: OneOrEach = None,
    *,
    entries: int | Sequence[int] | None = None,
    roi: OneOrEach = None,
    games: int | Sequence[int] | None = None,
    prizes: Numbers | Sequence[Numbers | None] | None = None,
    paid: OneOrEach = None,
    fee: OneOrEach = None,
    bounty: OneOrEach = None,
    progressive: OneOrEach = None,
    currency: str | None = None,
    from_results: object = None,
    bankroll: Number | None = None,
    risk: Number | str = 0.05,
    sell: Number | str | None = None,
    markup: Number | str | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Variance:
    """The spread of the profit over so many `games`, by default 1,000, and the dips on the way.

    `buy_in` is as for `payout_ladder`, and `roi` is a fraction or text like "10%". `prizes` are
    amounts, or percentages that add up to 100. Without them the ladder is a usual one, of `paid`
    places. For a mix, give a list with a value for each tournament, wherever they differ.

    `from_results` is what `finish_report` takes, or its answer. It stands for the tournaments, and
    gives the games and the return unless those are given.

    `bankroll_needed` has at most this `risk` of ruin. A backer buys the share `sell` of each game,
    and pays `markup` times its face value.
    """
    notices: list[Notice] = []
    each = {"buy_in": buy_in, "entries": entries, "fee": fee, "bounty": bounty, "paid": paid}
    each |= {"progressive": progressive, "roi": roi, "games": games}
    sold, price = _sale(sell, markup)
    accepted = as_fraction(risk, field="risk")
    if not _LEAST_RISK <= accepted <= 0.5:
        raise InputError(f"risk is {quoted(risk)}. Give one from 0.5% to 50%.", field="risk")
    if from_results is None:
        known = (ladder.currency for ladder in ladders_in(prizes) if isinstance(ladder, Ladder))
        rounding = as_rounding(currency or next(known, None), None)
        forecast = Forecast(typed_batches(each, prizes, rounding, notices), rounding.currency.code)
    else:
        forecast = _from_results(from_results, each, prizes, currency, notices)
    batches, coin = forecast.batches, float(as_currency(forecast.currency).smallest)
    check_games(batches)
    costs = [batch.games * batch.outcomes.cost for batch in batches]
    in_all = sum(batch.games for batch in batches)
    whole_return = (
        float(np.average([batch.roi for batch in batches], weights=costs))
        if batches[1:]
        else batches[0].roi
    )
    asked = Asked(
        buy_in=sum(costs) / in_all,
        bankroll=None if bankroll is None else as_number(bankroll, field="bankroll"),
        risk=accepted,
        seed=as_count(seed, field="seed", least=0),
        progress=progress,
    )

    def side(stake: Stake) -> Swings:
        season = forecast.season(stake)
        return swings_of(season, stake.price * asked.buy_in, coin * (stake.share or 1), asked)

    return Variance(
        **vars(side(Stake())),
        games=in_all,
        roi=whole_return,
        fair_markup=1 + whole_return,
        roi_error=forecast.doubt.standard_error if forecast.doubt else None,
        roi_interval=forecast.doubt.interval if forecast.doubt else None,
        bankroll=asked.bankroll,
        risk=accepted,
        sell=sold or None,
        markup=price if sold else None,
        player=side(Stake(1 - sold, 1 - sold * price)) if sold else None,
        backer=side(Stake(sold, sold * price)) if sold else None,
        seed=asked.seed,
        inputs=forecast,
        notices=distinct(notices),
    )


def _sale(sell: object, markup: object) -> tuple[float, float]:
    if sell is None:
        if markup is not None:
            raise InputError(
                f"a markup is for selling a share. Add {option('sell')}.",
                field="sell",
                code="missing",
            )
        return 0, 1
    # A percentage under 100 could be the price, or what is added to it.
    is_percentage = isinstance(markup, str) and re.fullmatch(r"\d+(\.\d+)?%", markup)
    given = float(str(markup)[:-1]) / 100 if is_percentage else markup
    price = 1.0 if given is None else as_number(given, field="markup")
    if not (1 if is_percentage else 0.5) <= price <= _MOST_MARKUP:
        raise InputError(
            f"markup is {quoted(markup)}. Give a multiple of the face value, from 0.5 to "
            f"{_MOST_MARKUP}: 1.1 is 10% above it.",
            field="markup",
        )
    return as_fraction(sell, field="sell"), price


def _from_results(
    source: object,
    given: Mapping[str, Any],
    prizes: object,
    currency: str | None,
    notices: list[Notice],
) -> Forecast:
    for name, value in given.items():
        if value is not None and name not in ("roi", "games", "paid"):
            raise InputError(
                f"the results give the tournaments. Leave out {option(name)}, or the results.",
                field=name,
            )
        if values_of(value)[1:]:
            raise InputError(f"with results, give {option(name)} once.", field=name)
    if isinstance(source, FinishReport):
        report = source
    else:
        report = finish_report(source, paid=given["paid"])
    finishes = finishes_in(report)
    assert report.roi is not None
    notices += [notice for notice in report.notices if notice.code not in _ABOUT_FINISHES]
    own = known_code(report.money[0].currency)
    if own and as_currency(currency).code not in (None, own):
        raise InputError(f"the results are in {own}. Leave out the currency.", field="currency")
    ladder = None if prizes is None else np.trim_zeros(as_prizes(prizes), "b")
    outcomes = outcomes_like(finishes, None if ladder is None else ladder / ladder.sum(), notices)
    games = len(finishes) if given["games"] is None else as_count(given["games"], field="games")
    if given["roi"] is None:
        if any(notice.code == "jackpot_left_out" for notice in notices):
            raise InputError(
                "these results hold a jackpot, so their return says little about your play. Give "
                f"the return that you expect{if_offered(' as ' + option('roi'))}.",
                field="roi",
                code="missing",
            )
        roi, doubt = report.roi, doubt_about(report.roi, finishes, outcomes)
    else:
        roi, doubt = as_return(given["roi"], outcomes), None
    played = np.cumsum([float(finish.won - finish.buy_in) for finish in finishes])
    batch = Batch(outcomes, games, roi, has_usual_prizes=prizes is None)
    return Forecast([batch], own or as_currency(currency).code, doubt, played)
