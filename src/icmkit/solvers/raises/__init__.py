"""Equilibrium play before the flop, with limps, raises and re-raises."""
