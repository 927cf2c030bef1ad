"""Working out a tournament's prizes, field and bounties from the files that a site saved.

`observed` gathers what the hands show. `known` adds the summaries, the fixed `formats` and the
user's `overrides`, and keeps to what they leave no doubt about. `reconstruction` estimates the
rest, with `sizes`, `players_left`, `usual_ladders` and `bounties`. It gives each hand the likeliest
tournament, and a few others that also fit the evidence.
"""
