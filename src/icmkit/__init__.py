"""What tournament poker chips are worth in money, by the Independent Chip Model."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

_HOMES = {
    "errors": ["InputError"],
    "notices": ["Notice"],
    "lines": ["Line", "Word"],
    "ladder": ["AccountLine", "Ladder"],
    "standings": ["Standings"],
    "readers": ["read_prizes", "read_stacks", "read_structure"],
    "icm.model": ["equity", "finish_probabilities"],
    "equities.valuation": ["Valuation", "valuation"],
    "icm.paths": ["FinishPath", "Working"],
    "equities.adjustment": ["Adjustment"],
    "equities.chances": ["FinishChances", "finish_chances"],
    "prizes.blinds": ["blind_structure"],
    "prizes.structure": ["Level", "Structure"],
    "prizes.charts": ["PayoutChart", "payout_chart"],
    "prizes.deals": ["Deal", "deal"],
    "prizes.ladders": ["payout_ladder"],
    "prizes.saves": ["AgreedSave", "Save", "save"],
    "nights.night": ["Night", "NightPlayer", "read_night"],
    "nights.standings": ["League", "LeaguePlayer", "league"],
    "holdem.odds": ["Odds", "hand_odds"],
    "holdem.ranges": ["Range"],
    "play.table": ["Table"],
    "play.horizon": ["Horizon", "LookAhead"],
    "equities.future": ["future_equity"],
    "play.bubble": ["BubbleFactors", "bubble_factors"],
    "play.call.decision": ["Call", "Outcome", "call_or_fold"],
    "play.preflop.node": ["PreflopAction", "PreflopNode"],
    "play.preflop.solution": ["Preflop", "preflop"],
    "play.pushfold.chart": ["ChartNode", "PushFoldChart", "push_fold_chart"],
    "play.pushfold.node": ["Node"],
    "play.pushfold.solution": ["PushFold", "push_fold"],
    "history.hand": ["Action", "Hand", "Player"],
    "history.reading": ["Hands", "read_hands"],
    "history.skipped": ["Skipped"],
    "history.summary": ["Finisher", "Summary"],
    "reviewing.findings": [
        "Alternative",
        "AssumedRange",
        "Decision",
        "Luck",
        "NotReviewed",
        "Review",
        "Total",
        "Tournament",
    ],
    "reviewing.loading": ["Spot", "read_spot"],
    "reviewing.review": ["review"],
    "results.bubbles": ["Bubbles"],
    "results.questions": ["Question"],
    "results.finishes": ["FinishGroup", "FinishReport", "Money", "finish_report"],
}
__all__ = [
    "AccountLine",
    "Action",
    "Adjustment",
    "AgreedSave",
    "Alternative",
    "AssumedRange",
    "BubbleFactors",
    "Bubbles",
    "Call",
    "ChartNode",
    "Deal",
    "Decision",
    "FinishChances",
    "FinishGroup",
    "FinishPath",
    "FinishReport",
    "Finisher",
    "Hand",
    "Hands",
    "Horizon",
    "InputError",
    "Ladder",
    "League",
    "LeaguePlayer",
    "Level",
    "Line",
    "LookAhead",
    "Luck",
    "Money",
    "Night",
    "NightPlayer",
    "Node",
    "NotReviewed",
    "Notice",
    "Odds",
    "Outcome",
    "PayoutChart",
    "Player",
    "Preflop",
    "PreflopAction",
    "PreflopNode",
    "PushFold",
    "PushFoldChart",
    "Question",
    "Range",
    "Review",
    "Save",
    "Skipped",
    "Spot",
    "Standings",
    "Structure",
    "Summary",
    "Table",
    "Total",
    "Tournament",
    "Valuation",
    "Word",
    "Working",
    "blind_structure",
    "bubble_factors",
    "call_or_fold",
    "deal",
    "equity",
    "finish_chances",
    "finish_probabilities",
    "finish_report",
    "future_equity",
    "hand_odds",
    "league",
    "payout_chart",
    "payout_ladder",
    "preflop",
    "push_fold",
    "push_fold_chart",
    "read_hands",
    "read_night",
    "read_prizes",
    "read_spot",
    "read_stacks",
    "read_structure",
    "review",
    "save",
    "valuation",
]

if TYPE_CHECKING:
    from icmkit.equities.adjustment import Adjustment
    from icmkit.equities.chances import FinishChances, finish_chances
    from icmkit.equities.future import future_equity
    from icmkit.equities.valuation import Valuation, valuation
    from icmkit.errors import InputError
    from icmkit.history.hand import Action, Hand, Player
    from icmkit.history.reading import Hands, read_hands
    from icmkit.history.skipped import Skipped
    from icmkit.history.summary import Finisher, Summary
    from icmkit.holdem.odds import Odds, hand_odds
    from icmkit.holdem.ranges import Range
    from icmkit.icm.model import equity, finish_probabilities
    from icmkit.icm.paths import FinishPath, Working
    from icmkit.ladder import AccountLine, Ladder
    from icmkit.lines import Line, Word
    from icmkit.nights.night import Night, NightPlayer, read_night
    from icmkit.nights.standings import League, LeaguePlayer, league
    from icmkit.notices import Notice
    from icmkit.play.bubble import BubbleFactors, bubble_factors
    from icmkit.play.call.decision import Call, Outcome, call_or_fold
    from icmkit.play.horizon import Horizon, LookAhead
    from icmkit.play.preflop.node import PreflopAction, PreflopNode
    from icmkit.play.preflop.solution import Preflop, preflop
    from icmkit.play.pushfold.chart import ChartNode, PushFoldChart, push_fold_chart
    from icmkit.play.pushfold.node import Node
    from icmkit.play.pushfold.solution import PushFold, push_fold
    from icmkit.play.table import Table
    from icmkit.prizes.blinds import blind_structure
    from icmkit.prizes.charts import PayoutChart, payout_chart
    from icmkit.prizes.deals import Deal, deal
    from icmkit.prizes.ladders import payout_ladder
    from icmkit.prizes.saves import AgreedSave, Save, save
    from icmkit.prizes.structure import Level, Structure
    from icmkit.readers import read_prizes, read_stacks, read_structure
    from icmkit.results.bubbles import Bubbles
    from icmkit.results.finishes import FinishGroup, FinishReport, Money, finish_report
    from icmkit.results.questions import Question
    from icmkit.reviewing.findings import (
        Alternative,
        AssumedRange,
        Decision,
        Luck,
        NotReviewed,
        Review,
        Total,
        Tournament,
    )
    from icmkit.reviewing.loading import Spot, read_spot
    from icmkit.reviewing.review import review
    from icmkit.standings import Standings
else:
    # Names load on first use, so that a command pays only for the code that it runs.
    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(_import_module(f"icmkit.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'icmkit' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
