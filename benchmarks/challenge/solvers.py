"""Flattens an instance for a solver, runs the solver, and reads its answer."""

import json
import os
import re
import sys
import tempfile
import time
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from ariane.cp import flatzinc
from benchmarks.challenge.runs import OURS, Entry, Run
from benchmarks.harness import without_folders
from benchmarks.machine import version
from benchmarks.processes import ARIANE, SHARED, Finished, Unavailable, execute

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "build/challenge"
_SHARED = SHARED / "challenge"
_TO_FLATTEN, _TO_TRANSLATE, _TO_STOP = 120, 120, 5  # seconds
_KILLED = (124, 137)
_GOAL = re.compile(r"\b(minimize|maximize) (\S+);\s*\Z")


def _from_environment(name: str) -> Path | None:
    return Path(os.environ[name]) if os.environ.get(name) else None


@dataclass
class Places:
    archive: Path | None = field(default_factory=lambda: _from_environment("MZN_CHALLENGE"))
    chuffed: Path | None = field(default_factory=lambda: _from_environment("CHUFFED_MSC"))
    flattened: Path | None = None
    """Files that are already flat, as LIBRARY/LIST/PROBLEM.fzn. They are only read."""


@cache
def instances(name: str) -> dict[str, list[str]]:
    """The files of each problem in a list, by their paths in the archive."""
    if not (table := _SHARED / f"{name}.tsv").exists():
        raise Unavailable(f"../shared/challenge/{name}.tsv is absent")
    rows = (line.split("\t") for line in table.read_text(encoding="utf-8").splitlines()[1:])
    return {problem: [file for file in files if file != "-"] for problem, *files in rows}


def version_of(solver: str, places: Places) -> str:
    """Raises `Unavailable` if the solver is absent."""
    if solver == "chuffed":
        return f"Chuffed {_chuffed(places, 'version')}"
    if solver == "cpsat":
        if not find_spec("ortools"):
            raise Unavailable("ortools is not installed")
        return version("ortools")
    last_change = ("git", "-C", ROOT, "log", "-1", "--format=%h", "--", "src", "native")
    return f"ariane {execute(*last_change, statuses=(0, 128)).out}".strip()


def _chuffed(places: Places, key: str) -> str:
    """Its configuration is not strict JSON."""
    if not (places.chuffed and places.chuffed.is_file()):
        raise Unavailable("Chuffed is absent: set CHUFFED_MSC to its .msc file")
    return re.search(rf'"{key}"\s*:\s*"([^"]*)"', places.chuffed.read_text(encoding="utf-8"))[1]


def flat_file(entry: Entry, places: Places) -> Path:
    """One that prints its objective. Raises RuntimeError if MiniZinc fails."""
    library = "ariane" if entry.solver in OURS else entry.solver
    name = f"{library}/{entry.list}/{entry.problem}.fzn"
    kept, given = BUILD / name, places.flattened and places.flattened / name
    if given and given.exists():
        text = given.read_text(encoding="utf-8")
        if _with_objective(text) == text:
            return given
    elif kept.exists() and (library != "ariane" or kept.stat().st_mtime > _library_changed()):
        return kept
    else:
        text = _flatten(entry, library, places)
    kept.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=kept.parent, delete=False) as draft:
        draft.write(_with_objective(text))
    return Path(draft.name).replace(kept)


def _library_changed() -> float:
    return max(file.stat().st_mtime for file in Path(flatzinc.__file__).parent.rglob("*.mzn"))


def _flatten(entry: Entry, library: str, places: Places) -> str:
    if not (places.archive and places.archive.is_dir()):
        raise Unavailable("the archive is absent: set MZN_CHALLENGE to MiniZinc/mzn-challenge")
    files = [places.archive / file for file in instances(entry.list)[entry.problem]]
    with tempfile.TemporaryDirectory() as folder:
        home = {"HOME": folder}  # so that no solver that the user has registered is preferred
        if library == "ariane":
            execute(*ARIANE, "flatzinc", "--install", folder, environment=home)
        configuration = {
            "ariane": Path(folder, "ariane.msc"),
            "chuffed": places.chuffed,
            "cpsat": _SHARED / "cpsat/cpsat.msc",
        }[library]
        flat = Path(folder, "flat.fzn")
        command = ("minizinc", "--solver", configuration, "-c", "--no-output-ozn", "-o", flat)
        execute(*_within(_TO_FLATTEN), *command, *files, environment=home)
        return flat.read_text(encoding="utf-8")


def _with_objective(text: str) -> str:
    goal = _GOAL.search(text[-1000:])
    declared = goal and re.search(rf"^var [^:\n]*: {re.escape(goal[2])}\b(.*)", text, re.MULTILINE)
    if not declared or "output_var" in declared[1]:
        return text
    return f"{text[: declared.start(1)]} :: output_var{text[declared.start(1) :]}"


def _within(seconds: float) -> tuple[object, ...]:
    return "timeout", "--foreground", "--kill-after=1", seconds


def attempt(entry: Entry, places: Places) -> Run:
    try:
        flat = flat_file(entry, places)
        goal = _GOAL.search(flat.read_bytes()[-1000:].decode(errors="replace"))
        sense = 0 if goal is None else 1 if goal[1] == "minimize" else -1
        if entry.solver == "cpsat":
            return _cpsat(entry, flat, sense)
        if entry.solver == "chuffed":
            executable = _chuffed(places, "executable")
            command: tuple[object, ...] = (places.chuffed.parent / executable,)
        else:
            method = ("--method", "learn") * (entry.solver == "learn")
            command = (*ARIANE, "flatzinc", *method, "-p", entry.workers)
        command += ("-f", *["-a"] * abs(sense), "-t", round(1000 * entry.limit), flat)
        start = time.monotonic()
        done = execute(
            *_within(entry.limit + _TO_STOP), *command, statuses=(0, *_KILLED), weigh=True
        )
        return read_answer(done, sense, goal and goal[2], time.monotonic() - start)
    except RuntimeError as error:
        return Run(error=without_folders(" ".join(str(error).split())))


def read_answer(done: Finished, sense: int, objective: str | None, seconds: float) -> Run:
    solutions, found, ending = done.out.rpartition("----------\n")
    costs = re.findall(rf"^{re.escape(objective or '')} = (-?\d+);", solutions, re.MULTILINE)
    is_over = "==========" in ending or "=====UNSATISFIABLE" in ending
    proved = is_over or bool(found and not sense)
    cost = int(costs[-1]) if costs else None
    return Run(sense, bool(found), proved, cost, round(seconds, 3), done.megabytes or 0)


def _cpsat(entry: Entry, flat: Path, sense: int) -> Run:
    command = (sys.executable, _SHARED / "cpsat/fzn_cpsat.py", flat, entry.limit, entry.workers)
    done = execute(*_within(entry.limit + _TO_TRANSLATE), *command, weigh=True)
    said = json.loads(done.out)
    if said["status"] == "MODEL_INVALID":
        return Run(error="CP-SAT refuses the model")
    answer = (said[key] for key in ("found", "proved", "cost", "seconds"))
    return Run(sense, *answer, done.megabytes or 0)
