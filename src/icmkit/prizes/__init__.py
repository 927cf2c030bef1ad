"""Paying the prize pool out: deals, saves and ladders."""
