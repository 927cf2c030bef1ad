"""Reading hand histories and tournament summaries."""
