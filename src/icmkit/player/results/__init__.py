"""A player's finishes over many tournaments."""
