"""Where a look-ahead is less to be trusted."""

from collections.abc import Iterator

from icmkit.icm.engine import has_numba
from icmkit.ladder import Ladder
from icmkit.notices import Notice
from icmkit.play.ahead.plan import Plan, is_flat
from icmkit.play.ahead.search import plays_on
from icmkit.play.solving import DEEP_FOR_PUSH_FOLD, effective_depth
from icmkit.play.table import Table
from icmkit.words import counted

_FEW_ANTES = 2
_STEADY_HANDS = 2  # up to here, hardly any tables are merged


def doubts(table: Table, prizes: Ladder, plan: Plan) -> Iterator[Notice]:
    horizon, field = plan.horizon, "look_ahead"
    if not plays_on(len(table.stacks), table):
        said = "Two players left are valued by ICM, so looking ahead changes nothing."
        yield Notice("nothing_ahead", said, field)
        return
    if table.blinds[1] > max(table.stacks):
        said = "The big blind is more than any stack. Give the blinds in the unit of the stacks."
        yield Notice("blinds_above_stacks", said, "blinds")
    if effective_depth(table) > DEEP_FOR_PUSH_FOLD:
        yield Notice(
            "too_deep_to_look_ahead",
            f"Two stacks or more are over {DEEP_FOR_PUSH_FOLD} big blinds. That is too deep for "
            "push/fold to stand for the next hands, so the look-ahead is a rough guide.",
            field,
        )
    ante = max([table.ante, *(step.posts.ante for step in plan.steps)])
    if len(table.stacks) > 3 and min(table.stacks) <= _FEW_ANTES * ante:
        yield Notice(
            "too_short_to_look_ahead",
            "The ante is about to put a stack all in. A later hand has room for three in a pot, "
            "which may then shut out a player who would call, so the figures may be far off.",
            field,
        )
    if table.field.any():
        yield Notice(
            "other_tables_held",
            "The look-ahead plays this table alone. The other tables are held still: nobody there "
            "posts a blind or busts. That can understate this table's equity,"
            " above all on a bubble.",
            field,
        )
    if len(plan.steps) > _STEADY_HANDS and is_flat(table, prizes):
        yield Notice(
            "flat_prizes_ahead",
            "With prizes this flat, later hands turn on who covers whom, and a few chips can "
            "move the look-ahead's figures. Take a close verdict as too close to call.",
            field,
        )
    if horizon.auto and not has_numba():
        is_partial = horizon.hands < len(table.stacks)
        yield Notice(
            "auto_cut_short",
            "Without compiled code, as in a browser, auto does less work than icmkit serve or the "
            "command, and its figures differ from theirs."
            + " It stopped short of an orbit, which favours those who have not yet paid the blinds."
            * is_partial,
            field,
        )
    if horizon.next_blinds and all(step.posts[:2] != horizon.next_blinds for step in plan.steps):
        yield Notice(
            "rise_not_reached",
            f"The blinds rise only after the {counted(horizon.hands, 'hand')} of this look-ahead, "
            "so the rise plays no part.",
            "rise_after",
        )
