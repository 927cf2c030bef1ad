"""Builds the pages as plain files, with the Python that answers them in a browser."""
