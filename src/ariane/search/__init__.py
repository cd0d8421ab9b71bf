"""Search over any states, given a function that lists a state's successors."""

from ariane.search.backtracking import backtrack

__all__ = ["backtrack"]
