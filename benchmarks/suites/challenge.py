"""Public models: 81 problems of the MiniZinc Challenge, with free search. The list "small" has the
smallest instance of each problem, and "median" one of middle size. ariane was tuned on these
problems.

- "Share" is ariane's share of the points, so 0.5 is a tie. On each instance, the better answer wins
  one point. Any answer beats none, then the better cost wins, then a proof. Two proofs share the
  point according to their times, with half a second added to each.
- An instance is left out if the peer fails on it. If ariane fails on it, ariane loses the point.
- "Proofs" counts ariane's proofs, and "Its" the peer's. A contradiction is a proof that another
  solver's solution shows to be wrong.
- Times are wall-clock times without flattening, and for CP-SAT also without loading. Chuffed always
  has one worker.
- "Memory" is the geometric mean of ariane's peak divided by the peer's. CP-SAT's peak includes the
  Python program that loads the model.
- A row with fewer than 81 instances is a sample of about one problem in four.

The lists and CP-SAT's runner are read from `../shared/challenge/`. Set `MZN_CHALLENGE` to a
checkout of `MiniZinc/mzn-challenge`, and `CHUFFED_MSC` to Chuffed's `.msc` file. The whole suite
takes about two hours. `python -m benchmarks.challenge` runs a part of it, and adds the results to
those already stored.
"""

from benchmarks.challenge import runs, scoring
from benchmarks.challenge.race import Plan, race
from benchmarks.harness import Bench
from benchmarks.processes import Unavailable

PEERS = ("MiniZinc", "ortools")


def run(bench: Bench) -> None:
    plan = Plan(only=[bench.only])
    if bench.quick:
        plan.lists, plan.workers, plan.seconds = ["small"], [1], 1
        plan.only = [bench.only or "rcpsp"]
    try:
        absent, entries = race(plan), set(plan.entries())
    except Unavailable as reason:
        absent, entries = [str(reason)], set()
    for reason in absent:
        bench.tabulate(("Not run",), reason)
    if logged := {entry: run for entry, run in runs.load(plan.log).items() if entry in entries}:
        scoring.report(bench, logged, plan.seconds)
