"""`make bench`: every speed target, or only the parts named, as in `make bench ARGS=engine`."""

import sys
from importlib import import_module

from timing import header

if __name__ == "__main__":
    header()
    for part in sys.argv[1:] or ["engine", "odds", "solver", "preflop", "reviewing", "static_page"]:
        import_module(part).main()
