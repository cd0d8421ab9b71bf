"""Runs a MiniZinc model on Gecode, and times the search of `fzn-gecode` alone."""

import re
import tempfile
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from benchmarks.harness import Patience, Timed, Work
from benchmarks.processes import execute, program

# Debian's Gecode library does not match its MiniZinc, which then decomposes all_different. This
# reaches Gecode's own propagator.
_OWN_ALL_DIFFERENT = """
predicate all_different_int(array[int] of var int: x);
predicate fzn_all_different_int(array[int] of var int: x) = all_different_int(x);
"""


def settings(
    model: str,
    *,
    count: bool,
    patience: Patience,
    strengths: Sequence[str] = ("val", "bounds", "domain", "decomposed"),
) -> dict[str, Work]:
    """One for each form of all_different. It answers with the count, or else with the optimum."""

    def run(strength: str) -> Timed:
        flat = _flatten(model, strength != "decomposed")
        posts = r"(?m)^(constraint all_different_int.*);"
        return _search(re.sub(posts, rf"\1 :: {strength};", flat), count, patience)

    return {strength: partial(run, strength) for strength in strengths}


def is_complete(out: str) -> bool:
    return "==========" in out or "UNSATISFIABLE" in out


@cache
def _flatten(model: str, native: bool) -> str:
    program("fzn-gecode")
    with tempfile.TemporaryDirectory() as name:
        source, library = Path(name, "model.mzn"), Path(name, "lib")
        source.write_text(model)
        library.mkdir()
        if native:
            (library / "fzn_all_different_int.mzn").write_text(_OWN_ALL_DIFFERENT)
        execute("minizinc", "-c", "--solver", "gecode", "-I", library, source)
        flat = source.with_suffix(".fzn").read_text()
    if native and re.search("all_?different", model):
        assert "constraint all_different_int" in flat, "Gecode did not get its own propagator"
    return flat


def without_output(flat: str) -> str:
    return re.sub(r"::\s*output_(var|array\([^)]*\))", "", flat)


def _search(flat: str, count: bool, patience: Patience) -> Timed:
    # Printing the solutions would be held against Gecode.
    flat = without_output(flat)
    if not count:
        (objective,) = re.findall(r"\b(?:minimize|maximize) (\w+);", flat)
        flat = re.sub(rf"(?m)^(var [^:]+: {objective})\b", r"\1 :: output_var", flat)
    options = ["-s", "-time", round(1000 * patience.seconds), *["-a"] * count]
    ran = execute("fzn-gecode", *options, "-", text=flat)
    if not is_complete(ran.out):
        return Timed(None, ran.seconds)
    stats = dict(re.findall(r"%%%mzn-stat: (\w+)=(\S+)", ran.out))
    answer = stats["solutions"] if count else re.findall(r" = (-?\d+);", ran.out)[-1]
    patience.finished_in(float(stats["solveTime"]))
    # Its own figure is by the clock, which runs on while the process waits for a core.
    return Timed(int(answer), min(float(stats["solveTime"]), ran.seconds))
