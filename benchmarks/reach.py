"""The largest input that each method handles in one second and in five."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from benchmarks.harness import Bench
from benchmarks.processes import on_two_cores

Question = Callable[[str, int, float], float]
"""The seconds that a method takes at a size, or the given patience if it takes longer."""


def tabulate_largest(
    bench: Bench,
    title: str,
    methods: Iterable[str],
    questions: Mapping[str, Question],
    sizes: Callable[[str], Sequence[int]],
) -> None:
    limits = bench.size((1, 5), (0.1,))
    methods = [method for method in methods if bench.wants(title, method)]
    calls = [
        (ask, method, sizes(method), limits) for method in methods for ask in questions.values()
    ]
    answers = iter(on_two_cores(_largest, calls))
    heads = (title, *(f"{name}, {limit} s" for name in questions for limit in limits))
    for method in methods:
        cells = (f"{size:,}" for _ in questions for size in next(answers))
        bench.tabulate(heads, f"`{method}`", *cells)


def _largest(
    ask: Question, method: str, sizes: Sequence[int], limits: Sequence[float]
) -> list[int]:
    """For each limit, the last size before the first that takes too long."""
    largest, slowest = dict.fromkeys(limits, 0), 0.0
    for size in sizes:
        slowest = max(slowest, ask(method, size, max(limits)))
        if slowest >= max(limits):
            break
        largest |= {limit: size for limit in limits if slowest < limit}
    return list(largest.values())
