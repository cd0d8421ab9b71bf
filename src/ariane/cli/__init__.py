"""The `ariane` command. Its modules parse, call the library and print; they are private."""

import sys


def main() -> None:
    """Nothing is imported before this, so Ctrl-C is quiet from the first moment."""
    try:
        from ariane.cli.process import live
    except KeyboardInterrupt:
        sys.exit(130)
    sys.exit(live())
