"""The raise solver's ranges as a user sees them, with every decision opened and played together.

Decisions that were solved by themselves are no part of the table's own measurement. So this holds
all the shown ranges fixed, solves the flops for them afresh, and finds each seat's best response.
"""

import numpy as np

from icmkit import preflop
from icmkit.core.cores import one_thread
from icmkit.solvers.objective import as_objective
from icmkit.solvers.raises.betting import Betting
from icmkit.solvers.raises.choices import choices_in
from icmkit.solvers.raises.margins import margins_of
from icmkit.solvers.raises.sizes import usual_sizes
from icmkit.solvers.raises.subgame import Subgame
from icmkit.solvers.raises.tree import Tree


def shown(result, point, line=""):
    """Each decision's point, with its node."""
    node = result.node(line)
    if len(point.moves) > 1:
        yield point, node
    for number, action in enumerate(node.actions):
        if not action.ends:
            yield from shown(result, point.child(number), action.line)


@one_thread()
def measure(table, prizes):
    result = preflop(table, prizes=prizes, chip_ev=prizes is None)
    tree = Tree(table, Betting(table, usual_sizes(table)))
    nodes = dict(shown(result, tree.root))
    fixed = {
        point: {
            number: np.array(list(action.frequency.values()), np.float32)
            for number, action in enumerate(node.actions)
        }
        for point, node in nodes.items()
    }
    game = Subgame(tree, as_objective(prizes, prizes is None), fixed, opened=nodes)
    game.sharpen(1)
    for _ in range(400):
        game.iterate()
    layout, answer = game.layout, game.solver.answer
    layout.shape.free[:] = True
    answer = answer._replace(slips=answer.slips._replace(least=0 * answer.slips.least))
    gain = game.solver.gains_from_responding(answer)[0].max()
    flow, margins, losing = game.solver.flow, margins_of(layout, game.big_blinds), 0.0
    for choices in choices_in(layout.shape, flow):
        is_loser = choices.losses > 3 * margins[choices.nodes, choices.actors, None, None]
        shares = (choices.played * choices.held * is_loser).sum(axis=(1, 2))
        losing += flow.reach[choices.nodes] @ shares
    return (
        len(nodes),
        result.exploitability,
        gain,
        losing / flow.reach[layout.shape.actor >= 0].sum(),
    )
