"""How far luck can move the profit from a run of tournaments.

Start at `variance`. `plan` and `from_results` turn its input into `outcomes`: what one game can
pay. `convolution` gives the profit after many games, `sampling` the dips on the way, and `figures`
the answer from both. docs/method-variance.md has the method.
"""
