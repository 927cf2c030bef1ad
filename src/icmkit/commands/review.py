"""`review`."""

from dataclasses import replace
from typing import Any

from cachetools import LRUCache

from icmkit.commands.ahead import HANDS_AHEAD
from icmkit.commands.by_tournament import ById, by_tournament
from icmkit.commands.command import Command
from icmkit.commands.field import read_field
from icmkit.commands.histories import HISTORIES, read_history
from icmkit.commands.option_types import (
    COUNT,
    FLAG,
    MONEY,
    NAME,
    NO_CACHE,
    NUMBER,
    SHARE,
    SOURCE,
    TEXT,
)
from icmkit.commands.options import Option, Options, Shape, not_passed
from icmkit.commands.prizes import typed_prizes
from icmkit.commands.seating import CHIP_EV, MYSTERY
from icmkit.commands.standings import CURRENCY, LOCALE
from icmkit.core.errors import InputError
from icmkit.core.ladder import as_ladder, ladder_of
from icmkit.core.option_names import option
from icmkit.player.reviewing.result import Review
from icmkit.player.reviewing.review import review
from icmkit.readers.histories.reading import refuse_if_empty
from icmkit.render.answer import Answer

# A page with no cache on disk, as in a browser, still solves again only what an edit has changed.
_RECENT_VERDICTS: LRUCache[str, str] = LRUCache(20_000)


def _review(options: Options) -> Answer[Review]:
    hands, context = read_history(options), options.context
    parsed: dict[str, Any] = _tournaments(options) | options.keywords()
    if switched_off := options.get(_NO_BOUNTIES):
        parsed["bounties"] = parsed.get("bounties", {}) | switched_off
    if context.on_screen and not context.cache:
        parsed["cache"] = _RECENT_VERDICTS
    result = review(hands, progress=context.progress, **parsed)
    if not result.tournaments:
        refuse_if_empty(hands, "text")
    return Answer(result, {"everything": context.everything})


def _tournaments(options: Options) -> dict[str, dict[str | None, object]]:
    """For each keyword of `review` that can differ by tournament, its values by id.

    Each tournament's values are read together, as the other commands read those of one table.
    """
    given = {
        declared.name: options.get(declared)
        for declared in options.declared
        if declared.type.parse is _by_id
    }
    if given["pool"] and not given["prizes"]:
        raise InputError(
            f"a pool is for prizes in percentages. Add {option('prizes')}.",
            field="prizes",
            code="missing",
        )
    found: dict[str, dict[str | None, object]] = {}
    for key in dict.fromkeys(key for by_id in given.values() for key in by_id):
        own = options.changed(
            **{name: by_id.get(key, by_id.get("")) for name, by_id in given.items()}
        )
        values = read_field(own) | _prizes_and_bounties(own)
        for name, value in values.items():
            is_its_own = key in given[name] or (name == "prizes" and key in given["pool"])
            if is_its_own and value is not None:
                found.setdefault(name, {})[key or None] = value
    return found


def _prizes_and_bounties(options: Options) -> dict[str, object]:
    """A sign on a bounty makes it money. It does not turn prizes in shares into money too."""
    head, mystery = options.amount("bounties"), options.parsed(_MYSTERY)
    values = {"bounties": head and ladder_of([head]), **mystery}
    if code := options.changed(prizes=None, pool=None, currency=None).currency:
        for name in ("bounties", "mystery"):
            values[name] = values.get(name) and as_ladder(values[name], code)
    prizes = typed_prizes(options.changed(bounties=None, mystery=None))
    return values | {"prizes": prizes, "progressive": options.fraction("progressive")}


def _by_id(options: Options, name: str) -> ById:
    return by_tournament(options.values.get(name), name)


def _bounties_off(options: Options, name: str) -> dict[str | None, bool] | None:
    """The flag turns bounties off in every tournament. A request may list some ids instead."""
    if isinstance(options.values.get(name), list):
        return dict.fromkeys(options.texts(name), False) or None
    return {None: False} if options.flag(name) else None


def _workers(options: Options, name: str) -> int | None:
    return options.context.budget.workers or options.count(name)


def _per_tournament(option: Option) -> Option:
    """The option with one value for every tournament, or several written as ID=VALUE."""
    shape: Shape = "sources" if option.takes_files else "many"
    repeated = replace(option.type, metavar=f"[ID=]{option.metavar}", parse=_by_id, shape=shape)
    return replace(option, type=repeated, is_passed=False)


_MYSTERY = (
    replace(MYSTERY[0], help="The mystery pool, or its envelopes, as of the first hand."),
    MYSTERY[1],
)
_NO_BOUNTIES = Option(
    "no_bounties",
    replace(FLAG, parse=_bounties_off),
    "Leave bounties out",
    "Leave bounties out.",
    is_passed=False,
)
REVIEW = Command(
    "Find the decisions that lost the most, and the leaks behind them.",
    "examples/sit-and-go",
    (
        HISTORIES,
        _per_tournament(
            Option(
                "prizes",
                SOURCE,
                "Prizes",
                "For all tournaments, or one by its id. Default: the files'.",
            )
        ),
        _per_tournament(Option("pool", MONEY, "Pool", "The prize pool, for percentages.")),
        Option(
            "single_table",
            FLAG,
            "Each table is its whole field",
            "Each table is its whole field, as in sit-and-gos.",
        ),
        _per_tournament(
            Option(
                "chips_in_play",
                NUMBER,
                "Chips in play",
                "A table with all of these is the final table.",
            )
        ),
        _per_tournament(
            Option(
                "players_left",
                COUNT,
                "Players left",
                "In one hand, by that hand's id. Or in all, with the chips in play.",
            )
        ),
        _per_tournament(
            Option("field", SOURCE, "Other tables", "Or the stacks at the other tables.")
        ),
        _per_tournament(
            Option("bounties", MONEY, "Each head", "The bounty on every head. Default: the files'.")
        ),
        _per_tournament(
            Option(
                "progressive",
                SHARE,
                "Bounty paid at once",
                "The share of a bounty that is paid at once.",
            )
        ),
        *map(_per_tournament, _MYSTERY),
        _NO_BOUNTIES,
        CHIP_EV,
        Option(
            "raises", FLAG, "Judge raises", "Judge raises, limps and calls too. It takes longer."
        ),
        Option("hero", NAME, "Hero", "Whose decisions. Default: the player whose history it is."),
        Option(
            "max_big_blinds",
            NUMBER,
            "Up to, in big blinds",
            "The deepest effective stack. Default: 15, or 40 with raises.",
        ),
        HANDS_AHEAD,
        *not_passed(CURRENCY),
        LOCALE,
        NO_CACHE,
        Option(
            "workers",
            replace(COUNT, parse=_workers),
            "Workers",
            "How many processes solve. Default: one for each core.",
            terminal_only=True,
        ),
        Option(
            "scheduler",
            TEXT.shown_as("ADDRESS"),
            "Scheduler",
            "Solve on this Dask cluster, like tcp://host:8786.",
            terminal_only=True,
        ),
    ),
    _review,
    is_slow=True,
)
