"""The `ariane` command. Its modules parse, call the library and print; they are private."""

from ariane.cli.process import main

__all__ = ["main"]
