"""This measures how much the support for `trace=` slows a search that has no trace. The peer is the
same module with every `if tree:` and `if trace:` removed. The difference is close to the noise of a
busy machine. The native engines test one flag at each node. That cost is not measured, because it
would need a second build.
"""

import ast
import inspect
import sys
from collections.abc import Callable
from functools import partial
from types import ModuleType

from ariane import games, search
from ariane.puzzles.tictactoe import TicTacToe
from benchmarks.harness import Bench
from benchmarks.results import Group
from benchmarks.suites.search import lookups

UNTRACED = Group("Searching with no trace", "the code without tracing", goal=0.98, each=True)


class _WithoutTracing(ast.NodeTransformer):
    removed = 0

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        if ast.unparse(node.test) not in ("tree", "trace"):
            return node
        self.removed += 1
        return node.orelse or ast.copy_location(ast.If(ast.Constant(False), node.body, []), node)


def without_tracing(function: Callable) -> Callable:
    original, remover = inspect.getmodule(inspect.unwrap(function)), _WithoutTracing()
    tree = ast.fix_missing_locations(remover.visit(ast.parse(inspect.getsource(original))))
    assert remover.removed, f"no test for a trace is found in {original.__name__}"
    copy = sys.modules["without_tracing"] = ModuleType("without_tracing")
    exec(compile(tree, original.__name__, "exec"), vars(copy))
    return getattr(copy, function.__name__)


def run(bench: Bench) -> None:
    grid = lookups(100)

    def cost(astar: Callable) -> object:
        return astar(grid.start, grid.successors, grid.goal, grid.heuristic).cost

    def value(alphabeta: Callable) -> object:
        return alphabeta(TicTacToe()).value

    for name, ask, function in (
        ("A* on a grid of dict look-ups", cost, search.astar),
        ("alpha-beta on tic-tac-toe", value, games.alphabeta),
    ):
        peer = {UNTRACED: partial(ask, without_tracing(function))}
        bench.race(name, partial(ask, function), peer, rounds=100)
