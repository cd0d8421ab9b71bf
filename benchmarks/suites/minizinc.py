"""Our own models, in `benchmarks/models`. Both solvers follow the search annotations, and must
agree on the optimum or on the set of all solutions. Each model is flattened with each solver's own
global constraints. Gecode's are declared in `models/gecode`, because Debian's library for Gecode
does not match Debian's MiniZinc.

Times are for the whole solver process, without flattening. ariane needs about 0.1 s to start, so
Gecode is faster on anything that it solves in less than that.
"""

import json
import random
import re
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from ariane.cp import flatzinc
from benchmarks import processes
from benchmarks.harness import Bench, Timed
from benchmarks.peers.gecode import is_complete, without_output
from benchmarks.processes import execute, program
from benchmarks.results import Group

PEERS = ("Gecode", "MiniZinc")
SOLVING = Group("MiniZinc models", "Gecode", goal=3)
LOADING = Group("Loading FlatZinc", "Gecode", goal=1)

ARIANE = (*processes.ARIANE, "flatzinc")
GECODE = ("fzn-gecode",)
MODELS = Path(__file__).parent.parent / "models"
KINDS_AND_SIZES = {
    "tour": ("routing, `circuit`", 24),
    "deliveries": ("routing, time windows", 12),
    "job_shop": ("scheduling, `disjunctive`", 10),
    "project": ("scheduling, `cumulative`", 19),
    "open_shop": ("scheduling, reified", 5),
    "bins": ("packing, `bin_packing_load`", 24),
    "rectangles": ("packing, `diffn`", 10),
    "knapsack": ("packing, sums", 27),
    "tables": ("tables", 17),
    "word_square": ("tables", 1000),
    "roster": ("automata, cardinality", 11),
    "nonogram": ("automata", 16),
    "assignment": ("quadratic assignment", 9),
    "still_life": ("reified logic", 7),
    "clauses": ("reified logic", 30),
    "warehouses": ("elements, `count`", 65),
    "golomb": ("`all_different`", 10),
    "langford": ("`inverse`", 11),
    "autocorrelation": ("products", 19),
    "design": ("`lex_lesseq`", 9),
}


def run(bench: Bench) -> None:
    models = list(KINDS_AND_SIZES)
    for model in bench.size(models, models[1::4]):
        _race(bench, model, *KINDS_AND_SIZES[model])
    size, path = bench.size(100_000, 20_000), bench.folder / "large.fzn"
    path.write_text(large_file(size))
    peer = {LOADING: partial(_load, GECODE, path)}
    bench.race(f"{size:,} constraints", partial(_load, ARIANE, path), peer)


def _race(bench: Bench, model: str, kind: str, n: int) -> None:
    files = cache(partial(flatten, model, n, bench.folder))
    peer = {SOLVING: lambda: solve(GECODE, files()[1])}
    bench.race(f"{model} {n} ({kind})", lambda: solve(ARIANE, files()[0]), peer, seconds=2)


def flatten(model: str, n: int, folder: Path) -> tuple[Path, Path]:
    """The model's FlatZinc for ariane, and for Gecode."""
    ours, theirs = folder / f"{model}.ariane.fzn", folder / f"{model}.gecode.fzn"
    common = ["minizinc", "-c", "--no-output-ozn", "-D", f"n={n}", MODELS / f"{model}.mzn"]
    for options in (
        ["--solver", flatzinc.install(folder), "--fzn", ours],
        ["--solver", _configure_gecode(folder), "--fzn", theirs],
    ):
        # MiniZinc would prefer an ariane that is registered in the user's home to this one.
        execute(*common, *options, environment={"HOME": str(folder)})
    # Some of Gecode's names are taken in MiniZinc's own library.
    theirs.write_text(theirs.read_text().replace("verbatim_", ""))
    for path in (ours, theirs):
        path.write_text(_showing_only_the_cost(path.read_text()))
    return ours, theirs


def _configure_gecode(folder: Path) -> Path:
    path = folder / "gecode.msc"
    names = {"id": "peer.gecode", "name": "Gecode", "version": "6"}
    places = {"executable": program("fzn-gecode"), "mznlib": str(MODELS / "gecode")}
    path.write_text(json.dumps(names | places))
    return path


def _showing_only_the_cost(flat: str) -> str:
    """Two solvers may differ in which of the best solutions they find."""
    if not (objective := re.search(r"imize (\w+);\s*$", flat)):
        return flat
    shown = f"\nvar int: best_cost :: output_var = {objective[1]};\nconstraint "
    return without_output(flat).replace("\nconstraint ", shown, 1)


def solve(solver: Sequence[str], path: Path) -> Timed:
    """The answer is the best cost, or else all the solutions."""
    listing = path.read_text().rstrip().endswith("satisfy;")
    ran = execute(*solver, "-t", 20_000, *["-a"] * listing, path)
    if not is_complete(ran.out):
        return Timed(None, ran.seconds)
    return Timed(sorted(re.findall(r"^\w+ = .*", ran.out, re.MULTILINE)), ran.seconds)


def _load(solver: Sequence[str], path: Path) -> Timed:
    ran = execute(*solver, path)
    return Timed(ran.out.split(), ran.seconds)


def large_file(constraints: int) -> str:
    """The usual mix of a flattened model. Its last constraint is false, so nothing is searched."""
    chance = random.Random(1)
    count = constraints // 4
    lines = [f"var 0..99: X_INTRODUCED_{i}_;" for i in range(count)]
    lines += [f"var bool: B_{i} :: var_is_introduced :: is_defined_var;" for i in range(count)]
    for i in range(count):
        x, y, z = (f"X_INTRODUCED_{k}_" for k in chance.sample(range(count), 3))
        p, q, r = (f"B_{k}" for k in chance.sample(range(count), 3))
        lines += [
            f"constraint int_lin_le([1,2,-3],[{x},{y},{z}],{chance.randrange(100)});",
            f"constraint int_ne({x},{z});",
            f"constraint int_le_reif({y},{z},B_{i}):: defines_var(B_{i});",
            f"constraint bool_clause([{p},{q}],[{r}]);",
        ]
    lines[-1] = "constraint array_int_element(1,[1],2);"
    return "\n".join([*lines, "solve satisfy;\n"])
