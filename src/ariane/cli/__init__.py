"""The `ariane` command. Its modules parse, call the library and print; they are private."""

from ariane.cli.app import main

__all__ = ["main"]
