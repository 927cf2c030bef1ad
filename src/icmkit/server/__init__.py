"""The web server: routes, and the worker processes behind them."""
