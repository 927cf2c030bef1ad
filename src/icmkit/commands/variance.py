"""`variance`."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from icmkit.commands.by_tournament import by_tournament
from icmkit.commands.command import Command
from icmkit.commands.histories import sources
from icmkit.commands.option_types import COUNT, MONEY, NUMBER_OR_SHARE, SHARE, SOURCE
from icmkit.commands.options import Option, Options, OptionType, not_passed
from icmkit.commands.prizes import PRIZE_READING, typed_prizes
from icmkit.commands.results import HERO, SETTLE
from icmkit.commands.seating import PROGRESSIVE
from icmkit.commands.standings import CURRENCY, LOCALE, SHEET
from icmkit.commands.takings import BOUNTY, BUY_IN, FEE
from icmkit.core.buy_ins import TIMES, as_buy_in
from icmkit.core.errors import InputError, blaming, quoted
from icmkit.core.ladder import Ladder
from icmkit.core.money import as_rounding
from icmkit.core.option_names import option
from icmkit.player.results.finishes import FinishReport, report_on
from icmkit.player.swings.plan import prize_pool, values_of
from icmkit.player.swings.variance import Variance, variance
from icmkit.readers.amounts import read_amount_or_share
from icmkit.readers.signs import signs_in
from icmkit.render.answer import Answer

_ANY_POOL = Decimal(10**9)  # for prizes of which only the proportions are used


def _variance(options: Options) -> Answer[Variance]:
    options = _without_empty_rows(options)
    parsed = options.keywords()
    for entries in values_of(parsed.get("entries")):
        options.context.budget.check(entries or 0, field="entries")
    results = _results(options, parsed.get("paid"))
    prizes, progress = _ladders(options, parsed), options.context.progress
    return Answer(variance(prizes=prizes, from_results=results, progress=progress, **parsed))


def _without_empty_rows(options: Options) -> Options:
    """A form sends every row of a mix, with "" for a field that is left empty."""
    columns = {one.name: options.many(one.name) for one in _FOR_EACH}
    filled = [at for values in columns.values() for at, value in enumerate(values) if value != ""]
    rows = max(filled, default=0) + 1
    return options.changed(**{name: values[:rows] or None for name, values in columns.items()})


def _for_each(declared: Option) -> Option:
    """The option, repeated for each tournament of a mix."""

    def parse(options: Options, name: str) -> Any:
        values = []
        for at, given in enumerate(options.many(name)):
            alone = options.changed(**{name: None if given == "" else given})
            with blaming(at):
                values.append(declared.type.parse(alone, name))
        return values if values[1:] else next(iter(values), None)

    return replace(declared, type=replace(declared.type, parse=parse, shape="many"), is_passed=True)


def _return(options: Options, name: str) -> object:
    """A percentage in any locale, with its sign. The library judges anything else."""
    text = options.text(name)
    if not (text and text.endswith("%")):
        return options.values.get(name)
    size = text.lstrip("+-−")
    sign = text.removesuffix(size)
    return f"{sign}{read_amount_or_share(size, field=name, locale=options.text('locale'))}"


def _places(options: Options, name: str) -> object:
    given = options.amount_or_share(name)
    return given if isinstance(given, str) else options.count(name)


def _results(options: Options, paid: Any) -> FinishReport | None:
    if not options.has("from_results"):
        if name := next(filter(options.has, ("hero", "settle")), None):
            raise InputError(
                f"{name} is for results. Add {option('from_results')}.", field=name, code="missing"
            )
        return None
    files, hero, settle = sources(options, "from_results"), options.get(HERO), options.get(SETTLE)
    return report_on(files, hero, paid, options.text("locale"), settle, options.context.budget)


def _ladders(options: Options, parsed: dict[str, Any]) -> Ladder | list[Ladder | None] | None:
    """Each tournament's prizes. Percentages are read against its own pool."""
    given = by_tournament(options.values.get("prizes"), "prizes")
    columns = {one.name: values_of(parsed.get(one.name)) for one in _FOR_EACH}
    numbers = [str(number) for number in range(1, max(map(len, columns.values())) + 1)]
    if unknown := next((key for key in given if key and key not in numbers), None):
        raise InputError(
            f"the prizes name tournament {quoted(unknown)}, and the mix has {len(numbers)}. "
            "Write them like 50%,30%,20%, or like 2=65%,35% for the second tournament alone.",
            field="prizes",
        )
    ladders = []
    for at, number in enumerate(numbers):
        own = {name: values[min(at, len(values) - 1)] for name, values in columns.items()}
        with blaming(at):
            pool = _pool(own, options.currency)
        prizes = given.get(number, given.get(""))
        # With a pool, the reader would take amounts that add up to 100 for percentages.
        is_money = (
            isinstance(prizes, str) and "%" not in prizes and signs_in(TIMES.sub(" ", prizes[:200]))
        )
        own_options = options.changed(prizes=prizes, pool=None if is_money else pool, paid=None)
        ladders.append(typed_prizes(own_options))
    return ladders if ladders[1:] else ladders[0]


def _pool(tournament: dict[str, Any], currency: str | None) -> Decimal:
    if tournament["buy_in"] is None or not tournament["entries"]:
        return _ANY_POOL
    rounding = as_rounding(currency, None)
    price = as_buy_in(tournament["buy_in"], tournament["fee"], tournament["bounty"], rounding)
    return prize_pool(price, tournament["entries"], rounding) or _ANY_POOL


_FOR_EACH = tuple(
    map(
        _for_each,
        (
            replace(BUY_IN, help="Like 44.5+5.5. For a mix, repeat each option that differs."),
            Option("entries", COUNT, "Entries", "The size of the field."),
            Option(
                "roi", OptionType("N%", _return), "Return", "Profit over cost, like 10% or -5%."
            ),
            Option("games", COUNT, "Games", "How many are played. Default: 1,000."),
            Option(
                "paid",
                OptionType("N|N%", _places),
                "Places paid",
                "For the usual ladder. Default: about 15%.",
            ),
            FEE,
            BOUNTY,
            PROGRESSIVE,
        ),
    )
)
VARIANCE = Command(
    "How a season can go, and what markup is fair.",
    "--buy-in 44.5+5.5 --entries 100 --roi 10% --games 1000 --sell 50% --markup 1.05",
    (
        *_FOR_EACH,
        Option(
            "prizes",
            replace(SOURCE, metavar="[N=]LIST|FILE", shape="sources"),
            "Prizes",
            "Amounts or percentages. With 2= they are for the second of a mix.",
            is_passed=False,
        ),
        Option(
            "from_results",
            OptionType("PATH", Options.as_given, shape="history"),
            "Your results",
            "Take the tournaments and the return from summaries or a sheet.",
            is_passed=False,
        ),
        Option("bankroll", MONEY, "Bankroll", "Gives the risk of ruin with this much."),
        Option("risk", SHARE, "Risk to accept", "Of ruin, for the bankroll needed. Default: 5%."),
        Option("sell", SHARE, "Share to sell", "The share of each game that a backer buys."),
        Option(
            "markup",
            NUMBER_OR_SHARE.shown_as("N"),
            "Markup",
            "What the backer pays for 1 of the buy-in. Default: 1.",
        ),
        Option("seed", COUNT, "Seed", "For the sampled seasons. Default: 0."),
        CURRENCY,
        *not_passed(HERO, SETTLE),
        LOCALE,
        SHEET,
        *PRIZE_READING,
    ),
    _variance,
    is_slow=True,
)
