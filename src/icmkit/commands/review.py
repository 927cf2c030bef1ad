"""`review`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from icmkit.commands.ahead import HANDS_AHEAD, read_hands_ahead
from icmkit.commands.by_tournament import by_tournament
from icmkit.commands.command import Command
from icmkit.commands.field import read_field
from icmkit.commands.histories import HISTORIES, read_history
from icmkit.commands.options import Context, Option, Options
from icmkit.commands.prizes import typed_prizes
from icmkit.commands.standings import CURRENCY, LOCALE
from icmkit.core.errors import InputError
from icmkit.core.option_names import option
from icmkit.player.reviewing.findings import Review
from icmkit.player.reviewing.review import review
from icmkit.readers.histories.reading import Hands, refuse_if_empty
from icmkit.render.answer import Answer
from icmkit.solvers.horizon import Hands as HandsAhead

_BY_TOURNAMENT = ("prizes", "pool", "field", "players_left", "chips_in_play", "progressive")


@dataclass(frozen=True)
class _Review:
    hands: Hands
    # For each keyword of `review` that can differ by tournament, its values by id.
    tournaments: Mapping[str, Mapping[str | None, object]]
    single_table: bool
    hero: str | None
    raises: bool
    look_ahead: HandsAhead | None
    max_big_blinds: Decimal | None
    workers: int | None
    scheduler: str | None


def _parse(options: Options) -> _Review:
    return _Review(
        read_history(options),
        _tournaments(options),
        single_table=options.flag("single_table"),
        hero=options.text("hero"),
        raises=options.flag("raises"),
        look_ahead=read_hands_ahead(options),
        max_big_blinds=options.amount("max_big_blinds"),
        workers=options.context.budget.workers or options.count("workers"),
        scheduler=options.text("scheduler"),
    )


def _tournaments(options: Options) -> dict[str, dict[str | None, object]]:
    given = {name: by_tournament(options.values.get(name), name) for name in _BY_TOURNAMENT}
    if given["pool"] and not given["prizes"]:
        raise InputError(
            f"a pool is for prizes in percentages. Add {option('prizes')}.", field="prizes"
        )
    found: dict[str, dict[str | None, object]] = {}
    for key in dict.fromkeys(key for by_id in given.values() for key in by_id):
        own = options.changed(**{name: of.get(key, of.get("")) for name, of in given.items()})
        values = {"prizes": typed_prizes(own), "progressive": own.fraction("progressive")}
        for name, value in (read_field(own) | values).items():
            if value is not None:
                found.setdefault(name, {})[key or None] = value
    if ids := _without_bounties(options):
        found["bounties"] = dict.fromkeys(ids, False)
    return found


def _without_bounties(options: Options) -> Sequence[str | None]:
    """The ids of those tournaments, which a request may list, or None for all."""
    if isinstance(options.values.get("no_bounties"), list):
        return options.texts("no_bounties")
    return [None] * options.flag("no_bounties")


def _review(given: _Review, context: Context) -> Answer[Review]:
    by_id: Mapping[str, Any] = given.tournaments
    result = review(
        given.hands,
        **by_id,
        single_table=given.single_table,
        hero=given.hero,
        raises=given.raises,
        look_ahead=given.look_ahead,
        max_big_blinds=given.max_big_blinds,
        workers=given.workers,
        scheduler=given.scheduler,
        progress=context.progress,
    )
    if not result.tournaments:
        refuse_if_empty(given.hands, "text")
    return Answer(result, {"everything": context.everything})


REVIEW = Command(
    "Find the decisions before the flop that lost the most.",
    "examples/sit-and-go",
    (
        HISTORIES,
        Option(
            "prizes",
            "[ID=]LIST|FILE",
            "For all tournaments, or one by its id. Default: a summary's.",
            "sources",
        ),
        Option("pool", "[ID=]AMOUNT", "The prize pool, for percentages.", "many", money=True),
        Option("single_table", "", "Each table is its whole field, as in sit-and-gos.", "flag"),
        Option("chips_in_play", "[ID=]N", "A table with all of these is the final table.", "many"),
        Option("players_left", "[ID=]N", "With --chips-in-play: make up the other tables.", "many"),
        Option("field", "[ID=]LIST|FILE", "Or the stacks at the other tables.", "sources"),
        Option("progressive", "[ID=]N%", "The share of a bounty that is paid at once.", "many"),
        Option("no_bounties", "", "Leave bounties out.", "flag"),
        Option("raises", "", "Judge raises, limps and calls too. It takes longer.", "flag"),
        Option("hero", "NAME", "Whose decisions. Default: the player whose history it is."),
        Option(
            "max_big_blinds", "N", "The deepest effective stack. Default: 15, or 40 with raises."
        ),
        HANDS_AHEAD,
        CURRENCY,
        LOCALE,
        Option("workers", "N", "How many processes solve. Default: one for each core."),
        Option("scheduler", "ADDRESS", "Solve on this Dask cluster, like tcp://host:8786."),
    ),
    _parse,
    _review,
)
