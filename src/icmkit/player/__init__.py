"""The player's tools: a review of decisions, and a record of results."""
