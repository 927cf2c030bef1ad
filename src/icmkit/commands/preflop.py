"""`preflop`."""

from icmkit.commands.ahead import LOOK_AHEAD
from icmkit.commands.command import Command
from icmkit.commands.field import FIELD
from icmkit.commands.option_types import FLAG, FLOAT, NO_CACHE, TEXT
from icmkit.commands.options import Option, Options, OptionType
from icmkit.commands.seating import (
    BOUNTIES,
    CHIP_EV,
    FROM_HAND,
    POSTS,
    fixed_ranges,
    read_table,
    several_seats,
)
from icmkit.commands.standings import STANDINGS
from icmkit.core.errors import InputError, quoted
from icmkit.render.answer import Answer
from icmkit.solvers.raises.lines import is_line
from icmkit.solvers.raises.sizes import FOUR_BET, OPEN, SB_OPEN, THREE_BET
from icmkit.solvers.raises.solution import Preflop, preflop


def _preflop(options: Options) -> Answer[Preflop]:
    seating = read_table(options, chip_ev=options.get(CHIP_EV))
    parsed, gains = options.with_seats(seating.seats).keywords(), options.get(_GAINS)
    result = preflop(
        seating.table, prizes=seating.prizes, progress=options.context.progress, **parsed
    )
    return Answer(result, {"gains": gains})


def _sizes(options: Options, name: str) -> list[float] | None:
    """Commas separate the sizes, so "2,5" is two of them in any locale."""
    sizes = [size for text in options.texts(name) for size in text.replace(",", " ").split()]
    try:
        return [float(size.lower().removesuffix("x").removesuffix("bb")) for size in sizes] or None
    except ValueError:
        raise InputError(
            f"{name.replace('_', ' ')} is {quoted(','.join(sizes))}. Write it like 2.5, or 2,3 "
            "for two sizes.",
            field=name,
        ) from None


def _limpers(options: Options, name: str) -> str | tuple[int, ...] | None:
    text = ",".join(options.texts(name)).strip()
    if text.lower() in ("all", "none"):
        return text
    return several_seats(text, options.seats, name) or None


_SIZES = OptionType("SIZE[,SIZE]", _sizes)
_GAINS = Option("gains", FLAG, "Gains", "Show each hand's gain for each action.", is_passed=False)
PREFLOP = Command(
    "Solve the play before the flop, with limps and raises.",
    '--stacks 30,25,18,40 --prizes 50,30,20 --blinds 0.5/1 --line "F R"',
    (
        *STANDINGS,
        *FROM_HAND,
        *POSTS,
        CHIP_EV,
        Option(
            "line",
            TEXT.shown_as("ACTIONS"),
            "Line",
            'Show the decision after these, like "F R2.5 C".',
        ),
        _GAINS,
        Option(
            "open",
            _SIZES,
            "Open, in big blinds",
            f"Open to this many big blinds. Default: {OPEN:g}.",
        ),
        Option(
            "sb_open",
            _SIZES,
            "Small blind's open",
            f"The same for the small blind. Default: {SB_OPEN:g}.",
        ),
        Option(
            "three_bet", _SIZES, "3-bet, times the open", f"Times the open. Default: {THREE_BET:g}."
        ),
        Option(
            "four_bet", _SIZES, "4-bet, times the 3-bet", f"Times the 3-bet. Default: {FOUR_BET:g}."
        ),
        Option(
            "limpers",
            OptionType("SEAT[,SEAT]", _limpers),
            "Who may limp first",
            "Who may limp first: seats, all or none. Default: SB.",
        ),
        Option("all_in_only", FLAG, "All-ins only", "Allow only folds and all-ins."),
        Option(
            "fix",
            fixed_ranges("LINE=RANGE", '"F F R=20%" or BTN=40%', is_line),
            "Fixed ranges",
            'Hold a range: "F F R=20%", or BTN=40% to open.',
        ),
        Option("tolerance", FLOAT, "Tolerance", "Stop at this exploitability. Default: 2e-4."),
        NO_CACHE,
        *LOOK_AHEAD,
        *BOUNTIES,
        *FIELD,
    ),
    _preflop,
    is_slow=True,
)
