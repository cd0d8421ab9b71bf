"""The `ariane` command. Its modules parse, call the library and print; they are private."""

import sys


def main() -> None:
    """All imports happen in here, so that even an early Ctrl-C prints no traceback."""
    try:
        from ariane.cli.process import run_process
    except KeyboardInterrupt:
        sys.exit(130)
    except MemoryError:
        print("ariane: out of memory", file=sys.stderr)
        sys.exit(4)
    sys.exit(run_process())
