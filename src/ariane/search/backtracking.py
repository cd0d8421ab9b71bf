"""Backtracking: grow a partial solution step by step, and take the last step back at a dead end.

The stack holds one iterator per level: the choices not yet tried there.
"""

from collections.abc import Callable, Generator, Iterable
from typing import TypeVar, Unpack

from ariane.base import Budget, Limits, Outcome, Solutions, Stopped, brief
from ariane.search.problem import listed
from ariane.view.reporting import Tree

S = TypeVar("S")


def backtrack(
    start: S,
    extend: Callable[[S], Iterable[S]],
    is_solution: Callable[[S], object],
    *,
    extend_solutions: bool = False,
    limit: int | None = None,
    **limits: Unpack[Limits],
) -> Solutions[S]:
    """Every solution in the tree below `start`, lazily and from left to right.

    `extend(state)` yields the states one choice further. States need not be hashable, and none is
    remembered. A solution is a leaf, unless `extend_solutions` is true.

    >>> def extend(word):
    ...     return (word + letter for letter in "abc" if letter not in word)
    >>> list(backtrack("", extend, lambda word: len(word) == 3))
    ['abc', 'acb', 'bac', 'bca', 'cab', 'cba']
    """
    budget = Budget(**limits)

    def search() -> Generator[S, None, None]:
        tree = Tree.begin(budget.trace, "backtrack", "backtrack")
        stack = [iter([start])]
        nodes: list[int | None] = [None]  # in the trace, the owner of each level of the stack
        childless = False
        try:
            while stack:
                for state in stack[-1]:
                    budget.visit()
                    node = tree.add_changing(nodes[-1], brief(state), state) if tree else None
                    childless = not is_solution(state)
                    if not childless:
                        if tree:
                            tree.mark(node, Outcome.SOLUTION)
                        yield state
                        if not extend_solutions:
                            continue
                    stack.append(listed(state, extend(state)))
                    nodes.append(node)
                    break
                else:
                    stack.pop()
                    node = nodes.pop()
                    if childless:
                        budget.stats.failures += 1
                        childless = False
                        if tree:
                            tree.mark(node, Outcome.FAILURE)
        except Stopped:
            if tree:
                tree.mark(nodes[-1], Outcome.UNFINISHED)
            raise

    return Solutions(search(), budget, limit)
