"""The page's words for the options that messages name."""

from icmkit.core.option_names import Spelling

_PRIZES = {"pool": "Pool, if prizes are %", "currency": "Currency"}
_AHEAD = {"look_ahead": "Look ahead", "next_blinds": "Blinds rise to"}
_TABLE = {
    **_PRIZES,
    **_AHEAD,
    "field": "Or their real stacks",
    "players_left": "Players left, in all",
    "chips_in_play": "Chips in play, in all",
}
# By view: each option that its form has, with the label that it has there.
LABELS = {
    "read": {
        "locale": "Numbers",
        "column": "Column",
        "prize_column": "Column",
        "sheet": "Sheet",
        "encoding": "Encoding",
        "pool": "Pool, for percentages",
    },
    "deal": _PRIZES | _AHEAD,
    "sheet": _PRIZES | _AHEAD,
    "call": _TABLE | {"board": "Board", "pot": "Pot", "range": "Their range"},
    "bubble": _TABLE,
    "pushfold": _TABLE,
    "charts": {"prizes": "Prizes, for ICM", "pool": _PRIZES["pool"]},
    "preflop": _TABLE,
    "payouts": {
        "pool": "Pool",
        "buy_in": "Buy-in",
        "fee": "Fee",
        "bounty": "Bounty",
        "rebuys": "Rebuys",
        "add_ons": "Add-ons",
        "staff": "Staff cut",
        "guarantee": "Guarantee",
        "entries": "Entries",
        "curve": "Curve",
        "places": "Places paid",
        "first": "First prize",
        "min_prize": "Minimum cash",
        "unit": "Round to",
    },
    "review": {
        "prizes": "Prizes",
        "single_table": "Each table is its whole field",
        "raises": "Judge raises",
        "look_ahead": "Look ahead",
        "max_big_blinds": "Up to, in big blinds",
        "hero": "Hero",
        "encoding": "Encoding",
        "progressive": "Bounty paid at once",
        "no_bounties": "Leave bounties out",
        "chips_in_play": "Chips in play",
        "players_left": "Players left",
    },
    "results": {
        "paid": "Places paid",
        "locale": "Numbers",
        "hero": "Hero",
        "settle": "Answers",
        "encoding": "Encoding",
    },
}


def spelling_on(view: str) -> Spelling:
    def spelling(field: str, value: str | None) -> str | None:
        label = LABELS.get(view, {}).get(field)
        return label and f"“{label}”{'' if value is None else f': {value}'}"

    return spelling
