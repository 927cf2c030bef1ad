"""The Independent Chip Model."""
