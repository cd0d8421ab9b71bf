"""Models that other people wrote: the smallest and a middling instance of 81 problems of the
MiniZinc Challenge, with free search. ariane was tuned on these problems.

On each instance the better answer takes one point: any answer beats none, then the cost counts,
then a proof. Two proofs share the point by their times, with half a second added to each. A share
of 0.5 is level. Times are by the clock, without flattening; CP-SAT's also leave out loading.
Chuffed always has one worker. An instance on which the peer fails is left out, and one on which
ariane fails is lost. "Memory" is the geometric mean of ariane's peak over the peer's, and CP-SAT's
includes the Python program that loads it. A contradiction is a proof that a solution refutes.
A row of fewer than 81 instances is a sample, of about every fourth problem.

The lists and CP-SAT's runner are read from `../shared/challenge/`. Set `MZN_CHALLENGE` to a
checkout of `MiniZinc/mzn-challenge`, and `CHUFFED_MSC` to Chuffed's `.msc` file. The whole race
takes about two hours; `python -m benchmarks.challenge` runs it in parts, which add up.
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
