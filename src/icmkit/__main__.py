"""`python -m icmkit`."""

from icmkit.cli import main

if __name__ == "__main__":
    main()
