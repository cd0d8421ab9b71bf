"""MiniZinc models on ariane and on Gecode, each following the model's search annotation.

Each solver gets the model flattened for its own global propagators: Gecode's are declared in
models/gecode, since Debian's library for it does not match its MiniZinc. The time is the CPU time
of the whole solver process, from start-up to exit; flattening is left out.
"""

import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from ariane.cp import flatzinc
from benchmarks.gecode import without_output
from benchmarks.harness import Bench, Timed

MODELS = Path(__file__).parent / "models"
SIZES = {
    "tour": 24,
    "deliveries": 12,
    "job_shop": 10,
    "project": 19,
    "open_shop": 5,
    "bins": 24,
    "rectangles": 10,
    "knapsack": 27,
    "tables": 17,
    "word_square": 1000,
    "roster": 11,
    "nonogram": 16,
    "assignment": 9,
    "still_life": 7,
    "clauses": 30,
    "warehouses": 65,
    "golomb": 10,
    "langford": 11,
    "autocorrelation": 19,
    "design": 9,
}
ARIANE = [sys.executable, "-m", "ariane", "flatzinc"]
GECODE = ["fzn-gecode"]


def run(bench: Bench) -> None:
    if not (shutil.which("minizinc") and shutil.which("fzn-gecode")):
        print("not run: minizinc and fzn-gecode are not installed")
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rows = []
        for model, n in SIZES.items():
            if bench.wants(title := f"model {model}, n = {n}"):
                ours, theirs = flatten(model, n, folder)
                peers = {"Gecode": partial(solve, GECODE, theirs)}
                rows.append(bench.race(title, partial(solve, ARIANE, ours), peers))
        bench.summarise("models", rows, "Gecode")
        if bench.wants(title := "loading 100,000 constraints"):
            path = folder / "large.fzn"
            path.write_text(large_file(100_000))
            peers = {"Gecode": partial(_load, GECODE, path)}
            bench.race(title, partial(_load, ARIANE, path), peers)


def flatten(model: str, n: int, folder: Path) -> tuple[Path, Path]:
    """The model's FlatZinc for ariane, and for Gecode."""
    ours, theirs = folder / f"{model}.ariane.fzn", folder / f"{model}.gecode.fzn"
    common = ["minizinc", "-c", "--no-output-ozn", "-D", f"n={n}", MODELS / f"{model}.mzn"]
    for options in (
        ["--solver", flatzinc.install(folder), "--fzn", ours],
        ["--solver", _configure_gecode(folder), "--fzn", theirs],
    ):
        subprocess.run([*common, *options], check=True, capture_output=True)
    # Some of Gecode's names are taken in MiniZinc's own library.
    theirs.write_text(theirs.read_text().replace("verbatim_", ""))
    for path in (ours, theirs):
        path.write_text(_showing_only_the_cost(path.read_text()))
    return ours, theirs


def _configure_gecode(folder: Path) -> Path:
    path = folder / "gecode.msc"
    names = {"id": "peer.gecode", "name": "Gecode", "version": "6"}
    places = {"executable": shutil.which("fzn-gecode"), "mznlib": str(MODELS / "gecode")}
    path.write_text(json.dumps(names | places))
    return path


def _showing_only_the_cost(flat: str) -> str:
    """Two solvers may differ in which of the best solutions they find."""
    if not (objective := re.search(r"imize (\w+);\s*$", flat)):
        return flat
    shown = f"\nvar int: best_cost :: output_var = {objective[1]};\nconstraint "
    return without_output(flat).replace("\nconstraint ", shown, 1)


def solve(solver: list[str], path: Path) -> Timed:
    """The answer is the best cost, or else all the solutions."""
    listing = path.read_text().rstrip().endswith("satisfy;")
    out, seconds = _timed([*solver, "-t", "20000", *["-a"] * listing, str(path)])
    if "==========" not in out and "UNSATISFIABLE" not in out:
        return Timed(None, seconds)
    return Timed(sorted(re.findall(r"^\w+ = .*", out, re.MULTILINE)), seconds)


def _load(solver: list[str], path: Path) -> Timed:
    out, seconds = _timed([*solver, str(path)])
    return Timed(out.split(), seconds)


def _timed(command: list[str]) -> tuple[str, float]:
    # As after an ordinary install, Python need not compile ariane at each start.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryFile("w+") as out:
        start = _children_seconds()
        subprocess.run(command, stdout=out, env=environment, check=True)
        seconds = _children_seconds() - start
        out.seek(0)
        return out.read(), seconds


def _children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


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
