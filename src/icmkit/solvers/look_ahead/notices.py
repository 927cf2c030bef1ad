"""The notices that go with a result that looked ahead.

They say what the look-ahead's model leaves out at this table, and point out input that was probably
not meant. `compared` adds them to the result.
"""

from collections.abc import Iterator

from icmkit.core.ladder import Ladder
from icmkit.core.notices import Notice
from icmkit.core.words import counted
from icmkit.solvers.look_ahead.plan import Plan, is_flat
from icmkit.solvers.look_ahead.search import plays_on
from icmkit.solvers.solving import DEEP_FOR_PUSH_FOLD, effective_depth
from icmkit.solvers.table import Table

_FEW_HANDS = 2


def look_ahead_notices(table: Table, prizes: Ladder, plan: Plan) -> Iterator[Notice]:
    horizon, field = plan.horizon, "look_ahead"
    if not plays_on(len(table.stacks), table):
        message = "Two players left are valued by ICM, so looking ahead changes nothing."
        yield Notice("nothing_ahead", message, field)
        return
    if table.blinds[1] > max(table.stacks):
        message = "The big blind is more than any stack. Give the blinds in the unit of the stacks."
        yield Notice("blinds_above_stacks", message, "blinds")
    if effective_depth(table) > DEEP_FOR_PUSH_FOLD:
        yield Notice(
            "too_deep_to_look_ahead",
            f"Two stacks or more are over {DEEP_FOR_PUSH_FOLD} big blinds. The look-ahead plays "
            "the next hands as push/fold at any depth, with no smaller raises.",
            field,
        )
    if table.field.any():
        yield Notice(
            "other_tables_held",
            "The look-ahead plays this table's hands, and moves equity only among its seats. "
            "Together they keep what ICM gives them against the other tables.",
            field,
        )
    if len(plan.steps) > _FEW_HANDS and is_flat(table, prizes):
        yield Notice(
            "flat_prizes_ahead",
            "With prizes this flat, later hands turn on who covers whom. The look-ahead is for "
            "these exact stacks, with even a safe stack playing the equilibrium.",
            field,
        )
    if horizon.next_blinds and all(step.posts[:2] != horizon.next_blinds for step in plan.steps):
        yield Notice(
            "rise_not_reached",
            f"The blinds rise only after the {counted(horizon.hands, 'hand')} of this look-ahead, "
            "so the rise plays no part.",
            "rise_after",
        )
