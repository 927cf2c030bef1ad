"""`make bench`: every speed target, or only the parts named, as in `make bench ARGS=engine`."""

import argparse
from importlib import import_module

from timing import header

PARTS = (
    "engine odds solver preflop look_ahead look_ahead_accuracy reviewing reconstruction "
    "player_money nights room static_page solver_audit shown_ranges tuning"
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS.split(), help=f"any of: {PARTS}")
    parts = parser.parse_args().parts
    header()
    for part in parts:
        import_module(part).main()
