"""A table and its pots, and the solvers: call or fold, push/fold, raises and the look-ahead."""
