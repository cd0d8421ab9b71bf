"""Races ariane, Chuffed and CP-SAT, in as many sittings as it takes."""

import argparse
import compileall
import datetime
import sys
from dataclasses import replace
from pathlib import Path

import ariane
from benchmarks import page, results
from benchmarks.challenge import runs, scoring, solvers
from benchmarks.challenge.race import Plan, race
from benchmarks.harness import Bench
from benchmarks.machine import machine, version
from benchmarks.processes import Unavailable


def main(arguments: list[str] | None = None, root: Path = solvers.ROOT) -> int:
    options = vars(_parse(arguments))
    places = solvers.Places(*map(options.pop, ("archive", "chuffed", "flattened")))
    is_racing, is_saving = not options.pop("report"), options.pop("save")
    plan = Plan(**options, places=places)
    if is_racing:
        compileall.compile_dir(Path(ariane.__file__).parent, quiet=2)
        try:
            absent = race(plan)
        except Unavailable as reason:
            absent = [str(reason)]
        except KeyboardInterrupt:
            print("\nThe runs that ended are kept; the same command goes on from there.")
            return 130
        print(*(f"not run: {reason}\n" for reason in absent), sep="")
    bench, logged = Bench(plan.log.parent), runs.load(plan.log)
    scoring.report(bench, logged, plan.seconds)
    if is_saving:
        _save(root, bench.results, [run for e, run in logged.items() if e.limit == plan.seconds])
    return int(bool(bench.results.failure))


def _save(root: Path, tables: results.Results, counted: list[runs.Run]) -> None:
    data = root / "benchmarks/results.json"
    peers = {run.version for run in counted if not run.version.startswith("ariane")}
    stored = results.load(data)
    stored["challenge"] = replace(
        tables,
        machine=machine(),
        peers=sorted({*peers, version("MiniZinc")}),
        day=datetime.date.today().isoformat(),
        seconds=round(sum(run.seconds for run in counted)),
    )
    results.save(data, stored)
    page.write(root, stored)


def _parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.challenge", description=__doc__)
    add, usual = parser.add_argument, Plan()
    add("--lists", nargs="+", choices=usual.lists, default=usual.lists)
    add("--solvers", nargs="+", choices=usual.solvers, default=usual.solvers)
    add("--workers", nargs="+", type=int, default=usual.workers, help="Chuffed and learn have one")
    add("--seconds", type=float, default=usual.seconds, help="for each run")
    add("--only", nargs="+", default=usual.only, metavar="TEXT", help="parts of problems' names")
    add("--jobs", type=int, default=usual.jobs, help="runs at once")
    add("--again", action="store_true", help="repeat the runs that the log has")
    add("--report", action="store_true", help="run nothing, and only sum up the log")
    add("--save", action="store_true", help="put the whole log's tables in docs/performance.md")
    add("--log", type=Path, default=usual.log, metavar="FILE")
    add("--archive", type=Path, default=usual.places.archive, help="or set MZN_CHALLENGE")
    add("--chuffed", type=Path, default=usual.places.chuffed, help="its .msc, or set CHUFFED_MSC")
    add("--flattened", type=Path, help="a folder of {ariane,chuffed,cpsat}/LIST/PROBLEM.fzn")
    options = parser.parse_args(arguments)
    if min(options.seconds, options.jobs, *options.workers) <= 0:
        parser.error("--seconds, --jobs and --workers must be above 0")
    return options


if __name__ == "__main__":
    sys.exit(main())
