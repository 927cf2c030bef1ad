"""A hand at a table: pots, busts, and what a decision is worth."""
