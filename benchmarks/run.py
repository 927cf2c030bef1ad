"""`make bench`: every speed target, or only the parts named, as in `make bench ARGS=engine`."""

import sys
from importlib import import_module

from timing import header

PARTS = (
    "engine odds solver preflop look_ahead look_ahead_accuracy reviewing static_page "
    "solver_audit shown_ranges"
)

if __name__ == "__main__":
    header()
    for part in sys.argv[1:] or PARTS.split():
        import_module(part).main()
