"""Each result as a `Report` and as JSON, from the result alone.

Each kind of result has one module here, with a `report` and an `as_json`. Programs rely on the
JSON's fields, so each is written out by name and does not follow the dataclass.
"""

from collections.abc import Iterable, Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

from icmkit.core.result import Result
from icmkit.reports.model import DataTable, Report

# A module loads only when its result is shown.
_MODULES = {
    "Standings": "standings",
    "Ladder": "payouts",
    "PayoutChart": "payout_chart",
    "Valuation": "valuation",
    "FinishChances": "chances",
    "Deal": "deal",
    "Save": "save",
    "Structure": "blinds",
    "SeatDraw": "seats",
    "Night": "night",
    "League": "league",
    "Call": "call",
    "BubbleFactors": "bubble",
    "Odds": "odds",
    "PushFold": "pushfold",
    "PushFoldChart": "pushfold_chart",
    "Node": "pushfold_node",
    "Preflop": "preflop",
    "PreflopNode": "preflop_node",
    "Hands": "hands",
    "Review": "review",
    "FinishReport": "finishes",
    "EntryValue": "entry",
    "Variance": "variance",
}


def _module(result: Result[Any]) -> ModuleType:
    name = next(kind.__name__ for kind in type(result).__mro__ if kind.__name__ in _MODULES)
    return import_module(f"{__name__}.{_MODULES[name]}")


def report_of(result: Result[Any], **options: Any) -> Report:
    """`options` are those of the result's own `report`."""
    report: Report = _module(result).report(result, **options)
    return report


def json_of(result: Result[Any]) -> Mapping[str, object]:
    fields: Mapping[str, object] = _module(result).as_json(result)
    return fields


def data_of(result: Result[Any]) -> Iterable[DataTable]:
    """The table that a CSV file holds. It comes in parts if it is too long to keep in memory."""
    in_parts = getattr(_module(result), "data_in_parts", None)
    return in_parts(result) if in_parts else [report_of(result).data]
