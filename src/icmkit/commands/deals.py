"""`deal` and `save`."""

from dataclasses import replace

from icmkit.commands.ahead import ADJUSTMENTS, adjusted_keywords
from icmkit.commands.bounties import FIELD_BOUNTIES, read_beside_bounties
from icmkit.commands.command import Command, missing
from icmkit.commands.option_types import CHOICE, COUNT, MONEY, MONEY_OR_SHARE, NUMBER, SEAT_MONEY
from icmkit.commands.options import Option, Options, OptionType
from icmkit.commands.prizes import PRIZES, typed_prizes
from icmkit.commands.standings import STANDINGS, UNIT, read_standings
from icmkit.director.deals import Deal, deal
from icmkit.director.saves import Save, as_source, save
from icmkit.director.splits import SPLITS
from icmkit.render.answer import Answer
from icmkit.reports.deal_sheet import agreed_notices, sheet_report


def _deal(options: Options) -> Answer[Deal]:
    standings = read_beside_bounties(options)
    parsed = adjusted_keywords(options.changed(currency=standings.currency), standings)
    result = deal(standings, prizes=standings, progress=options.context.progress, **parsed)
    return Answer(result, sheet=lambda: (sheet_report(result), agreed_notices(result)))


def _save(options: Options) -> Answer[Save]:
    if not options.has("stacks"):
        if (prizes := typed_prizes(options, options.get(_PLAYERS_LEFT) or 0)) is None:
            raise missing(PRIZES)
        return Answer(save(prizes=prizes, **options.changed(currency=prizes.currency).keywords()))
    standings = read_standings(options)
    parsed = options.changed(currency=standings.currency).keywords()
    return Answer(save(standings, prizes=standings, **parsed))


def _paying_prizes(options: Options, name: str) -> str | None:
    return as_source(options.text(name), name) if options.has(name) else None


_FROM = Option(
    "from",
    OptionType("first|all", _paying_prizes),
    "The save comes off",
    "Which prizes pay for the save. Default: all the higher ones.",
    keyword="save_from",
)
_PLAYERS_LEFT = Option(
    "players_left",
    COUNT,
    "Players left",
    "How many the save covers, if there are no chip counts. Default: one more than are paid.",
)
DEAL = Command(
    "Split the pool: ICM, both chip chops and the equal chop.",
    "--stacks 5000,3000,2000 --prizes 500,300,200 --reserve 100 --unit 5",
    (
        *STANDINGS,
        UNIT,
        Option("reserve", MONEY_OR_SHARE, "Leave for the winner", "Money left for the winner."),
        Option(
            "lock", SEAT_MONEY, "Lock a player's amount", "Fix a player's amount. May be repeated."
        ),
        Option("chips_in_play", NUMBER, "Chips in play", "Check the counts against this total."),
        Option("save", MONEY, "Agreed save", "A save that was agreed. Give the prizes before it."),
        _FROM,
        Option(
            "save_places",
            COUNT,
            "Places saved",
            "How many it covers. Default: one more than were paid.",
        ),
        Option(
            "save_unit", MONEY, "Round the save to", "The saved prizes' step. Default: the unit."
        ),
        Option(
            "tip",
            MONEY_OR_SHARE,
            "Tip for the dealers",
            "The dealers' share, taken from each amount.",
        ),
        Option(
            "split",
            CHOICE,
            "Split",
            f"The agreed one, for the sheet: {', '.join(SPLITS)}. "
            "Default: negotiated with a lock, or else icm.",
        ),
        *FIELD_BOUNTIES,
        *ADJUSTMENTS,
    ),
    _deal,
    documents=("html",),
)
SAVE = Command(
    "Guarantee everyone left an amount, and play on.",
    "--stacks 5000,3000,1500,500 --prizes 45,27,18 --amount 10",
    (
        *(replace(option, required=False) for option in STANDINGS),
        Option(
            "amount", MONEY, "Save: everyone gets", "The least that anyone gets.", required=True
        ),
        _FROM,
        _PLAYERS_LEFT,
        UNIT,
    ),
    _save,
)
