"""The Independent Chip Model: each player's expected prize, and chance of each place.

Start at `model`, which checks the input and picks a method. One table is valued by the recursion in
`subsets`, or in `batch` for many tables at once.

A larger field uses the *clock method*. Give each player a clock that rings at a random time, at a
rate equal to their stack. The order of ringing then has exactly the chances of ICM's finishing
order, winner first, and an equity becomes an integral over time. `field` and `table_in_field` run
that method: `compress` shrinks the field, `panels` picks the times, and `race` or `race_arrays`
integrates, as `engine` chooses. docs/method.md derives it.
"""
