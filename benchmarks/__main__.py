"""python -m benchmarks [SUITE ...] [--only TEXT]"""

import argparse
import pkgutil
from importlib import import_module

import benchmarks
from benchmarks import harness


def main() -> None:
    names = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
    names = [name for name in names if name not in ("__main__", "gecode", "harness")]
    parser = argparse.ArgumentParser(description="Measure ariane beside its peers.")
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=", ".join(names))
    parser.add_argument("--only", default="", metavar="TEXT", help="rows whose name holds TEXT")
    parser.add_argument("--rounds", type=int, help="turns for each contender; the best counts")
    options = parser.parse_args()
    if unknown := set(options.suites) - set(names):
        parser.error(f"unknown suite {min(unknown)}; choose from {', '.join(names)}")
    print(harness.machine())
    for name in options.suites or names:
        print(f"\n## {name}\n")
        suite = import_module(f"benchmarks.{name}")
        suite.run(harness.Bench(options.only, options.rounds))


if __name__ == "__main__":
    main()
