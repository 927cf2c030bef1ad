"""Results as reports, and reports as text, CSV, JSON and the like."""
