"""The `ariane` command. Its modules parse, call the library and print; they are private."""

import sys


def main() -> None:
    """Nothing is imported before this, so Ctrl-C is quiet from the first moment."""
    try:
        from ariane.cli.process import live
    except KeyboardInterrupt:
        sys.exit(130)
    except MemoryError:
        print("ariane: out of memory", file=sys.stderr)
        sys.exit(4)
    sys.exit(live())
