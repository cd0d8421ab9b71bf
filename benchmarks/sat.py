"""SAT beside MiniSat and CaDiCaL: public files, random formulas, circuits, and loading.

Every contender starts from a DIMACS file. The peers get a strict copy, and the time that they take
on an empty formula is subtracted from each run.
"""

import functools
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ariane import InputWarning, Status, sat
from benchmarks.harness import SHARED, Bench, Timed, Unavailable
from tests.sat.formulas import Circuit, commutativity, multiplier, spelling

PEERS = {"minisat": ("minisat", "-verb=0"), "cadical": ("cadical", "-q", "-n")}
SATISFIABLE = {10: True, 20: False}


def run(bench: Bench) -> None:
    warnings.simplefilter("ignore", InputWarning)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        public = sorted((SHARED / "data/cnf").glob("*.cnf"))
        if public:
            _race(bench, folder, f"{len(public)} public files", map(sat.read, public), public)
        randoms = (sat.random_formula(250, seed=seed) for seed in range(10))
        _race(bench, folder, "ten random 3-SAT, 250 variables", randoms)
        _race(bench, folder, "four circuits", _circuits())
        _race(bench, folder, "five Latin squares, 30x30", map(_latin_square, range(5)))
        _loading(bench, folder)
    _back_end(bench)
    _reach(bench)


def _race(
    bench: Bench,
    folder: Path,
    name: str,
    formulas: Iterable[sat.Formula],
    originals: Sequence[Path] = (),
) -> None:
    if not bench.wants(name):
        return
    paths = []
    for number, formula in enumerate(formulas):
        paths.append(folder / f"{number}.cnf")
        sat.write(formula, paths[-1])
    bench.race(
        name,
        lambda: [bool(sat.solve(sat.read(path))) for path in originals or paths],
        {peer: functools.partial(_solve_with, command, paths) for peer, command in PEERS.items()},
    )


def _execute(*command: object) -> tuple[int, float, float]:
    """The exit status, the seconds and the peak megabytes of a program."""
    if not shutil.which(str(command[0])):
        raise Unavailable(f"{command[0]} is not installed")
    start = time.perf_counter()
    mute = subprocess.DEVNULL
    process = subprocess.Popen(list(map(str, command)), stdout=mute, stderr=mute)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return process.returncode, time.perf_counter() - start, usage.ru_maxrss / unit


def _solve_with(command: Sequence[str], paths: Sequence[Path]) -> Timed:
    empty = paths[0].with_name("empty.cnf")
    sat.write([], empty)
    start_up = min(_execute(*command, empty)[1] for _ in range(3))
    runs = [_execute(*command, path) for path in paths]
    seconds = sum(max(0.0, seconds - start_up) for _, seconds, _ in runs)
    return Timed([SATISFIABLE[status] for status, _, _ in runs], seconds)


def _factoring(number: int, bits: int) -> sat.Formula:
    clauses, _, _, product = multiplier(bits)
    return sat.Formula(clauses + [[literal] for literal in spelling(number, product)])


def _circuits() -> Iterable[sat.Formula]:
    yield from (sat.Formula(commutativity(bits)) for bits in (6, 7))
    yield _factoring(1_000_000_007, 16)
    yield _factoring(131_071 * 100_003, 17)


def _parities(bits: int) -> sat.Formula:
    """Unsatisfiable: the exclusive-or of some bits depends on their order."""
    circuit = Circuit()
    wires = [circuit.wire() for _ in range(bits)]
    shuffled = random.Random(0).sample(wires, bits)
    first, second = (functools.reduce(circuit.differ, order) for order in (wires, shuffled))
    differs = circuit.differ(first, second)
    return sat.Formula([*circuit.clauses, [differs]])


def _latin_square(seed: int, size: int = 30) -> sat.Formula:
    """To complete, with 58% of the cells given."""
    chance = random.Random(seed)
    rows, columns = (chance.sample(range(size), size) for _ in range(2))

    def holds(row: int, column: int, symbol: int) -> int:
        return (row * size + column) * size + symbol + 1

    formula = sat.Formula()
    for a in range(size):
        for b in range(size):
            formula.exactly_one(holds(a, b, x) for x in range(size))
            formula.exactly_one(holds(a, x, b) for x in range(size))
            formula.exactly_one(holds(x, a, b) for x in range(size))
            if chance.random() < 0.58:
                formula.append([holds(a, b, (rows[a] + columns[b]) % size)])
    return formula


def _loading(bench: Bench, folder: Path) -> None:
    """Whole programs, start-up included, each ended once its clauses are ready for search."""
    name = "loading five million clauses"
    if not bench.wants(name):
        return
    path = folder / "large.cnf"
    ariane = (sys.executable, "-m", "ariane", "sat")
    _execute(*ariane, "generate", "random", 1_200_000, 5_000_000, "-o", path)
    # A contradiction at the very end stops MiniSat once it has every clause. ariane would see it
    # first and skip the rest, so it gets the file without, and a limit of one node.
    refuted = Path(shutil.copy(path, folder / "refuted.cnf"))
    with refuted.open("a") as file:
        file.write("1 0\n-1 0\n")
    commands = {
        "ariane": (*ariane, path, "--node-limit", 1),
        "minisat": (*PEERS["minisat"], refuted),
        "minisat -no-pre": (*PEERS["minisat"], "-no-pre", refuted),
    }
    megabytes = {}

    def load(who: str) -> Timed:
        status, seconds, megabytes[who] = _execute(*commands[who])
        assert status == (0 if who == "ariane" else 20)
        return Timed("loaded", seconds)

    contenders = {who: functools.partial(load, who) for who in commands}
    bench.race(name, contenders.pop("ariane"), contenders, rounds=1)
    print("  peak memory:", "; ".join(f"{who} {size:.0f} MB" for who, size in megabytes.items()))


def _back_end(bench: Bench) -> None:
    formulas: dict[str, Callable[[], sat.Formula]] = {
        "random 3-SAT, 20 variables": lambda: sat.random_formula(20),
        "random 3-SAT, 220 variables": lambda: sat.random_formula(220),
        "9 holes": lambda: sat.pigeonhole(9),
        "two copies of a multiplier, 8 bits": lambda: sat.Formula(commutativity(8, swap=False)),
        "one parity in two orders, 28 bits": lambda: _parities(28),
    }
    for name, build in formulas.items():
        if bench.wants(f"back end: {name}"):
            ask = functools.partial(_status, build())
            bench.race(f"back end: {name}", ask, {"cadical": functools.partial(ask, "cadical")}, 1)


def _status(formula: sat.Formula, solver: str = "ariane") -> Status:
    return sat.solve(formula, solver=solver).status


def _reach(bench: Bench) -> None:
    """The most variables at which two of three random formulas at the threshold take under 1 s."""
    first_sizes = {"exhaustive": 16, "backtrack": 26, "dpll": 50, "cdcl": 210}
    for method, size in first_sizes.items():
        for kind, satisfiable in (("satisfiable", True), ("unsatisfiable", False)):
            name = f"reach of {method}, {kind}"
            if bench.wants(name):
                reached, trying = None, size
                while _mostly_in_a_second(method, trying, satisfiable):
                    reached, trying = trying, trying + max(1, trying // 12)
                print(f"{name}: {reached or f'under {size}'} variables", flush=True)


def _mostly_in_a_second(method: str, variables: int, satisfiable: bool) -> bool:
    """Each formula's status comes from the default method; one it cannot settle is passed over."""
    in_time: list[bool] = []
    for seed in range(12):
        formula = sat.random_formula(variables, seed=seed)
        known = sat.solve(formula, timeout=1.5)
        if known.status is Status.STOPPED:
            in_time += [] if satisfiable else [False]
        elif bool(known) == satisfiable:
            result = known if method == "cdcl" else sat.solve(formula, method=method, timeout=1)
            in_time.append(result.stats.seconds < 1)
        if max(in_time.count(True), in_time.count(False)) == 2:
            break
    return in_time.count(True) == 2
