"""What tournament poker chips are worth in money, by the Independent Chip Model."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

_HOMES = {
    "errors": ["InputError"],
    "history.findings": ["Decision", "Review"],
    "history.finishes": ["FinishGroup", "FinishReport", "finish_report"],
    "history.hand": ["Hand"],
    "history.reading": ["Hands", "read_hands"],
    "history.review": ["review"],
    "holdem.odds": ["Odds", "hand_odds"],
    "holdem.ranges": ["Range"],
    "play.bubble": ["BubbleFactors", "bubble_factors"],
    "play.call": ["Call", "Outcome", "call_or_fold"],
    "play.pushfold": ["Node", "PushFold", "push_fold"],
    "play.table": ["Table"],
    "icm.model": ["equity", "finish_probabilities"],
    "prizes.deals": ["Deal", "deal"],
    "prizes.ladders": ["Ladder", "payout_ladder"],
    "prizes.saves": ["Save", "save"],
}

__all__ = [
    "BubbleFactors",
    "Call",
    "Deal",
    "Decision",
    "FinishGroup",
    "FinishReport",
    "Hand",
    "Hands",
    "InputError",
    "Ladder",
    "Node",
    "Odds",
    "Outcome",
    "PushFold",
    "Range",
    "Review",
    "Save",
    "Table",
    "bubble_factors",
    "call_or_fold",
    "deal",
    "equity",
    "finish_probabilities",
    "finish_report",
    "hand_odds",
    "payout_ladder",
    "push_fold",
    "read_hands",
    "review",
    "save",
]

if TYPE_CHECKING:
    from icmkit.errors import InputError
    from icmkit.history.findings import Decision, Review
    from icmkit.history.finishes import FinishGroup, FinishReport, finish_report
    from icmkit.history.hand import Hand
    from icmkit.history.reading import Hands, read_hands
    from icmkit.history.review import review
    from icmkit.holdem.odds import Odds, hand_odds
    from icmkit.holdem.ranges import Range
    from icmkit.icm.model import equity, finish_probabilities
    from icmkit.play.bubble import BubbleFactors, bubble_factors
    from icmkit.play.call import Call, Outcome, call_or_fold
    from icmkit.play.pushfold import Node, PushFold, push_fold
    from icmkit.play.table import Table
    from icmkit.prizes.deals import Deal, deal
    from icmkit.prizes.ladders import Ladder, payout_ladder
    from icmkit.prizes.saves import Save, save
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
