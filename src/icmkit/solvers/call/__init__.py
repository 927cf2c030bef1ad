"""Calling or folding an all-in.

Start at `decision`, which has the public function. `betting` and `cards` check its input. `endings`
lists the ways that the showdown can go. Their chances come from `chances` for one hand, or from
`every_hand` for a whole calling range, and `dealing` samples them where counting is too slow.
"""
