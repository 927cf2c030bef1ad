"""Equilibrium play for a table where everyone either folds or goes all in.

Start at `solution`, which has the public function. `tree` and `game` define the decisions and what
their endings pay. `evaluation` works out what each hand gains in pots of up to three players, from
tables. `crowds` adds the larger pots by sampling, and `dealing` decides how many deals those get.
`regret` improves the ranges, and `solving` runs it all. `node` presents one decision, and `chart`
repeats the solve at several `depths`.
"""
