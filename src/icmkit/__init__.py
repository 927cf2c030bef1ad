"""What tournament poker chips are worth in money, by the Independent Chip Model."""

import lazy_loader as _lazy_loader

__version__ = "0.2.0"

# The public names are listed in __init__.pyi. Each loads on first use, so that a command pays only
# for the code that it runs.
__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
