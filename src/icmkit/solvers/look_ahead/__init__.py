"""Looking ahead: what stacks are worth once the next hands have been played as push/fold.

ICM ignores position and the blinds that are coming. Future game simulation corrects it by playing
some more hands, and applying ICM only to the stacks at the end. The modules fit together like this:

- `objective` is the way in. It lets any solver value its outcomes with a look-ahead, and `compared`
  puts the plain ICM result beside that one. `notices` says what the model leaves out.
- `plan` decides how many hands to play, and how many tables to solve at each hand.
- `search` runs that plan: forward to find the tables that can arise, then back to value them.
- `hands`, `side_pots` and `seats` work out the stacks and the seating after one hand, and
  `numbering` fixes the order of that hand's endings.
- `blocks` hands batches of tables to `solver` (or to `solver_arrays` without Numba), which finds
  the push/fold equilibrium over the simple ranges in `ranges`.
- When there are too many tables, `reach` estimates which matter, `merging` picks one to stand for
  each group, and `interpolation` carries its answer over to the others.
- `holding` keeps the corrected equities within what the prizes allow.

These words are used throughout:

- The *real hand* is the one that the user asked about. A *later hand* is one played after it.
- A *table* is one set of stacks that a later hand may start from.
- An *ending* is one way for a hand to finish, and so a table for the hand after it.
- A seat is *forced* if the ante or a blind took all its chips, so that it has no decision.
- A *gap* is the correction itself: what playing on adds to a seat's ICM equity.
"""
