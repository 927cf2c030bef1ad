"""Whether to call an all-in."""
