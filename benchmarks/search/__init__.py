"""Path search, sliding tiles, games and Floyd-Warshall."""

from benchmarks.harness import Bench
from benchmarks.search import fifteen, floyd, paths, tictactoe


def run(bench: Bench) -> None:
    for part in (paths, tictactoe, floyd, fifteen):
        part.run(bench)
