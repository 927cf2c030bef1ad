"""`icmkit` and `python -m icmkit`."""

import signal


def run() -> None:
    # Ctrl-C while the libraries load would print a traceback. Until a command starts, there is
    # nothing to clean up, so it may simply end the process.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from icmkit.cli import main
    from icmkit.cli.progress import saying_when_compiling

    with saying_when_compiling():
        main()


if __name__ == "__main__":
    run()
