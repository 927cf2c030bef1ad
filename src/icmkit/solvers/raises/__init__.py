"""Equilibrium play before the flop, with limps, raises and re-raises.

Start at `solution`, which has the public function. The other modules fall into five groups:

- The betting: `sizes`, `betting`, `lines`, `tree`, `as_played` and `fixing`.
- Turning it into arrays: `layout`, `payoffs` and `game`.
- Valuing the endings: `endings` and `dead_cards` for showdowns, and `flops`, `flop_game` and
  `flop_play` for pots that see a flop. `bucket_rows` and `bucket_vectors` make those quick.
- The solve: `solving` runs a `subgame` through regret minimisation (`solver` and `passes`), then
  `polishing`, and then `tidying`. `choices`, `strengths`, `margins` and `best_response` judge it.
- Showing it: `opening` finds or solves the decision on a line, and `node` presents it.

A *margin* is how much worse than its best action a hand's action may be, and still be shown.
"""
