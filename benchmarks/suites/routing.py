"""The tours and routes of [the optimisation suite](#optimisation), compared with PyVRP, a solver
that specialises in routing. Each solver has one core, a time limit and no other option. PyVRP gives
no bound.
"""

import ariane as ar
from benchmarks.harness import Bench, Disagreement
from benchmarks.jobs.routing import INSTANCES, ours, pyvrp_cost
from benchmarks.processes import Unavailable

PEERS = ("pyvrp",)


def run(bench: Bench) -> None:
    seconds = bench.size(10, 0.3)
    heads = (f"In {seconds} s", "Cost", "PyVRP's", "Difference", "Bound")
    for name in filter(bench.wants, INSTANCES):
        try:
            bench.tabulate(heads, name, *_compare(name, seconds))
        except (ImportError, Unavailable) as reason:
            bench.tabulate(heads, name, f"not run: {reason}", "", "", "")


def _compare(name: str, seconds: float) -> tuple[str, ...]:
    from pyvrp.stop import MaxRuntime

    theirs = pyvrp_cost(INSTANCES[name](), MaxRuntime(seconds))
    m = ar.Model()
    ours(INSTANCES[name], m)
    best = m.solve(timeout=seconds)
    if best.cost is None or best.bound is None:
        return "none", f"{theirs:,.0f}", "", ""
    if theirs < best.bound:
        raise Disagreement(f"PyVRP's solution of {name} is better than a proved bound")
    return f"{best.cost:,}", f"{theirs:,.0f}", f"{best.cost / theirs - 1:+.1%}", f"{best.bound:,}"
