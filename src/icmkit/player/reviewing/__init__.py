"""Judging the decisions in hand histories."""
