"""The calls of a user's own recursive function, as a tree."""

from ariane.view.calls.watcher import watching

__all__ = ["watching"]
