"""The web page: its views, templates and scripts. Nothing here needs a server."""
