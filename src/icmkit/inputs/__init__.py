"""Typed text and files, turned into names and numbers."""
