"""A director's night, from the first entry to the list of places, and a league of nights."""
