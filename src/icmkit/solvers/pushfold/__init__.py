"""Equilibrium ranges when everyone folds or goes all in."""
