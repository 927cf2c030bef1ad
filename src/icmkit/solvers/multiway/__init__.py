"""Showdowns of four or more players, which both solvers value by dealing real cards."""
