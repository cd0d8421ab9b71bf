"""Runs a MiniZinc model on Gecode, and times `fzn-gecode` alone."""

import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from benchmarks.harness import Timed, Unavailable

# Debian's Gecode library does not match its MiniZinc, which then decomposes all_different. This
# reaches Gecode's own propagator.
_OWN_ALL_DIFFERENT = """
predicate all_different_int(array[int] of var int: x);
predicate fzn_all_different_int(array[int] of var int: x) = all_different_int(x);
"""


def other_strengths(
    model: str, *, count: bool, timeout: float = 20
) -> dict[str, Callable[[], Timed]]:
    """More peers: all_different at value and at domain strength, where the default is bounds."""

    def run(strength: str) -> Timed:
        posts = r"(?m)^(constraint all_different_int.*);"
        return _run(re.sub(posts, rf"\1 :: {strength};", _flatten(model, True)), count, timeout)

    return {f"Gecode {strength}": partial(run, strength) for strength in ("val", "domain")}


def gecode(model: str, *, count: bool, timeout: float = 20) -> dict[str, Callable[[], Timed]]:
    """Two peers for `Bench.race`, with all_different native and decomposed; the faster counts.

    Each answers with the number of solutions, or else with the optimum.
    The time is Gecode's own figure for its search, without start-up and parsing.
    """
    return {
        "Gecode": lambda: _run(_flatten(model, True), count, timeout),
        "Gecode decomposed": lambda: _run(_flatten(model, False), count, timeout),
    }


@cache
def _flatten(model: str, native: bool) -> str:
    if not (shutil.which("minizinc") and shutil.which("fzn-gecode")):
        raise Unavailable("minizinc and fzn-gecode are not installed")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "model.mzn").write_text(model)
        (folder / "lib").mkdir()
        if native:
            (folder / "lib/fzn_all_different_int.mzn").write_text(_OWN_ALL_DIFFERENT)
        command = ["minizinc", "-c", "--solver", "gecode", "-I", "lib", "model.mzn"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        flat = (folder / "model.fzn").read_text()
    if native and re.search("all_?different", model):
        assert "constraint all_different_int" in flat, "Gecode did not get its own propagator"
    return flat


def without_output(flat: str) -> str:
    return re.sub(r"::\s*output_(var|array\([^)]*\))", "", flat)


def _run(flat: str, count: bool, timeout: float) -> Timed:
    # Printing the solutions would be held against Gecode.
    flat = without_output(flat)
    if not count:
        (objective,) = re.findall(r"\b(?:minimize|maximize) (\w+);", flat)
        flat = re.sub(rf"(?m)^(var [^:]+: {objective})\b", r"\1 :: output_var", flat)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.fzn")
        path.write_text(flat)
        options = ["-s", "-time", str(round(1000 * timeout)), *["-a"] * count]
        start = time.perf_counter()
        out = subprocess.run(["fzn-gecode", *options, path], capture_output=True, text=True).stdout
        elapsed = time.perf_counter() - start
    if "==========" not in out and "UNSATISFIABLE" not in out:
        return Timed(None, elapsed)
    stats = dict(re.findall(r"%%%mzn-stat: (\w+)=(\S+)", out))
    answer = stats["solutions"] if count else re.findall(r" = (-?\d+);", out)[-1]
    return Timed(int(answer), float(stats["solveTime"]))
