"""How far luck can move the profit from a run of tournaments.

Start at `variance`. `plan` and `past_games` turn its input into `outcomes`: what one game can pay.
`from_results` has the doubt about a measured return. `convolution` gives the profit after many
games, `sampling` the dips on the way, and `figures` the answer from both.
docs/method-variance.md has the method.
"""
