"""Hand histories and results: reading them, and reviewing them."""
