"""python -m benchmarks [SUITE ...] [--only TEXT] [--quick] [--rounds N] [--save] [--redraw]"""

import argparse
import compileall
import datetime
import os
import sys
import tempfile
import time
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import ariane
from benchmarks import page, results, suites
from benchmarks.harness import Bench, explain
from benchmarks.machine import machine, version
from benchmarks.processes import apart
from benchmarks.results import Results

ROOT = Path(__file__).parent.parent


def main(arguments: list[str] | None = None, root: Path = ROOT) -> int:
    options = _parse(arguments)
    trial = _trial(options)
    data = root / "benchmarks/results.json"
    stored = results.load(data)
    if options.redraw:
        page.write(root, stored)
        return 0
    failed = []
    for name in options.suites or suites.NAMES:
        print(f"\n## {name}\n", flush=True)
        try:
            fresh = replace(measure_apart(name, options), trial=trial)
            print(f"({fresh.seconds:.0f} s)")
        except Exception as error:
            fresh = replace(stored.get(name, Results()), failure=explain(error))
        failed += [name] * bool(fresh.failure)
        # A suite of which --only chose nothing has not been run.
        if (options.save or not trial) and (fresh.groups or fresh.tables or fresh.failure):
            stored[name] = fresh
            results.save(data, stored)
            page.write(root, stored)
    if trial and not options.save:
        print(f"\nA run with {trial} leaves docs/performance.md as it is, unless given --save.")
    if failed:
        print(f"\nFailed: {', '.join(failed)}")
    return int(bool(failed))


def _parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description="Measure ariane beside its peers, and rewrite docs/performance.md.",
    )
    add = parser.add_argument
    add("suites", nargs="*", metavar="SUITE", help=f"all by default: {', '.join(suites.NAMES)}")
    add("--only", default="", metavar="TEXT", help="a trial of the rows whose name holds TEXT")
    add("--quick", action="store_true", help="a trial on small inputs")
    add("--rounds", type=int, metavar="N", help="a trial with N turns for each contender")
    add("--save", action="store_true", help="put a trial on the page, marked as one")
    add("--redraw", action="store_true", help="write the page from the stored rows alone")
    options = parser.parse_args(arguments)
    if unknown := set(options.suites) - set(suites.NAMES):
        parser.error(f"unknown suite {min(unknown)}; choose from {', '.join(suites.NAMES)}")
    if options.rounds is not None and options.rounds < 1:
        parser.error("--rounds must be at least 1")
    return options


def _trial(options: argparse.Namespace) -> str:
    given = {
        f"--only {options.only!r}": options.only,
        "--quick": options.quick,
        f"--rounds {options.rounds}": options.rounds,
    }
    return " ".join(text for text, value in given.items() if value)


def measure_apart(name: str, options: argparse.Namespace) -> Results:
    # An installed package comes with its bytecode, and idle BLAS threads burn processor time.
    compileall.compile_dir(Path(ariane.__file__).parent, quiet=2)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    return apart(_measure, name, options)


def _measure(name: str, options: argparse.Namespace) -> Results:
    start, suite = time.perf_counter(), import_module(f"benchmarks.suites.{name}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), options.only, options.rounds, options.quick)
        suite.run(bench)
    return replace(
        bench.results,
        machine=machine(),
        peers=[version(peer) for peer in getattr(suite, "PEERS", ())],
        day=datetime.date.today().isoformat(),
        seconds=round(time.perf_counter() - start),
    )


if __name__ == "__main__":
    sys.exit(main())
