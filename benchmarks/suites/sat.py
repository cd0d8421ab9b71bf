"""Each solver starts from a DIMACS file. The peers are MiniSat with and without preprocessing,
CaDiCaL, and Kissat, which you must build from source and put on the path. **For each file, the
fastest of the four counts.** A row adds up its files, and names in parentheses the
best peer on its slowest file. The peers get copies in strict DIMACS. Their time on an empty formula
is subtracted, so rows of a few milliseconds are imprecise.

The public files come from SATLIB, the DIMACS challenge and elsewhere. Two of them, `hole9` and
`uuf250-04`, take most of the total time, so each family also has its own row. ariane was tuned on
those files, and on random 3-SAT, multipliers and parity chains generated with other seeds. Large
industrial formulas, which CaDiCaL and Kissat are built for, are not measured.

`solver="cadical"` is CaDiCaL 1.9.5. Its time is wall-clock time, and includes about 0.1 s to start
its child process. Loading is timed from the start of each program until its clauses are ready for
search.

"Reach" is the largest size, in steps of 8%, at which a method solves two out of three random 3-SAT
formulas at the threshold in one second. The figure for `cdcl` on satisfiable formulas is
optimistic, because a formula that `cdcl` cannot solve is not known to be satisfiable, and is
skipped.
"""

import re
import shutil
import warnings
from collections.abc import Iterable, Sequence
from functools import cache, partial
from importlib import import_module
from pathlib import Path

from ariane import InputWarning, Status, sat
from benchmarks.harness import Bench, Timed, by_the_clock, total
from benchmarks.models import formulas
from benchmarks.processes import ARIANE, Unavailable, execute, on_two_cores, shared
from benchmarks.results import Group, Row

PEERS = ("MiniSat", "CaDiCaL", "Kissat", "python-sat")
_FASTER = "MiniSat, CaDiCaL or Kissat"
PUBLIC = Group("SAT, public files", _FASTER, goal=1.2)
BY_FAMILY = Group("SAT, public files by family", _FASTER, goal=1.2, headline=True)
RANDOM = Group("Random 3-SAT", _FASTER, goal=1.2, each=True)
STRUCTURED = Group("Structured SAT", _FASTER)
BACK_END = Group("SAT's default solver", '`solver="cadical"`')
LOADING = Group("Loading DIMACS", "MiniSat", goal=0.5)

COMMANDS = {
    "MiniSat": ("minisat", "-verb=0"),
    "MiniSat `-no-pre`": ("minisat", "-verb=0", "-no-pre"),
    "CaDiCaL": ("cadical", "-q", "-n"),
    "Kissat": ("kissat", "-q", "-n"),
}
FAMILIES = {
    "random, satisfiable": "uf",
    "random, unsatisfiable": "uuf",
    "pigeonhole": "hole",
    "planning": "anomaly|medium|bw_|logistics|hanoi",
    "model checking": "bmc",
    "circuits": "ssa|bf|2bit",
    "parity": "par|dubois|pret",
    "colouring": "flat",
    "quasigroups and series": "qg|ais",
    "aim, jnh and the rest": "",
}
FIRST_SEED = 9000
"""No setting of the solver was chosen on a seed from here up."""
RANDOM_SEEDS = {
    "satisfiable": (9002, 9008, 9009, 9012, 9013, 9014, 9015, 9016),
    "unsatisfiable": (9000, 9001, 9003, 9004),
}
"""The first of each kind from `FIRST_SEED` up, none passed over."""
_VERDICTS = {10: True, 20: False}


def run(bench: Bench) -> None:
    warnings.simplefilter("ignore", InputWarning)
    for part in (_public_files, _random, _structured, _back_end, _loading, _reach):
        part(bench)


def _contest(bench: Bench, formula: sat.Formula, original: Path | None = None) -> Row:
    strict = bench.folder / "strict.cnf"
    sat.write(formula, strict)
    settings = {name: partial(_peer, command, strict) for name, command in COMMANDS.items()}
    name = original.name if original else "a generated formula"
    (row,) = bench.contest(
        name, lambda: bool(sat.solve(sat.read(original or strict))), [settings], seconds=0.2
    )
    return row


def _peer(command: Sequence[str], path: Path) -> Timed:
    ran = execute(*command, path, statuses=_VERDICTS)
    return Timed(_VERDICTS[ran.status], ran.seconds - _start_up(command))


@cache
def _start_up(command: Sequence[str]) -> float:
    runs = [execute(*command, text="p cnf 0 0\n", statuses=_VERDICTS) for _ in range(9)]
    return min(ran.seconds for ran in runs)


def _public_files(bench: Bench) -> None:
    try:
        paths = sorted(shared("cnf").glob("*.cnf"))
    except Unavailable as reason:
        bench.add(PUBLIC, Row("all", None, None, f"not run: {reason}"))
        return
    families: dict[str, list[Row]] = {name: [] for name in FAMILIES}
    for path in paths:
        family = next(name for name, start in FAMILIES.items() if re.match(start, path.name))
        long = path.stem in ("hole9", "uuf250-04")
        if bench.wants(BY_FAMILY.title, family) and not (bench.quick and long):
            families[family].append(_contest(bench, sat.read(path), path))
    if every := [row for rows in families.values() for row in rows]:
        bench.add(PUBLIC, total(f"{len(every)} files in all", every))
    for family, rows in families.items():
        if rows:
            bench.add(BY_FAMILY, total(f"{family} ({len(rows)})", rows))


def _random(bench: Bench) -> None:
    for verdict, seeds in RANDOM_SEEDS.items():
        if bench.wants(RANDOM.title, name := f"250 variables, {verdict}"):
            chosen = bench.size(seeds, seeds[:1])
            rows = [_contest(bench, sat.random_formula(250, seed=seed)) for seed in chosen]
            bench.add(RANDOM, total(f"{name} ({len(rows)})", rows))


def _structured(bench: Bench) -> None:
    seeds = range(FIRST_SEED, FIRST_SEED + bench.size(4, 1))
    numbers = bench.size([(1_000_000_007, 16), (131_071 * 100_003, 17)], [(1_000_003, 12)])
    side, bits = bench.size((30, 24), (24, 16))
    families: dict[str, Iterable[sat.Formula]] = {
        "products in two orders": map(formulas.commuted_product, bench.size((6, 7), (5,))),
        "factoring": (formulas.factoring(*number) for number in numbers),
        f"{side}x{side} Latin squares": (formulas.latin_square(seed, side) for seed in seeds),
        f"{bits}-bit parities in two orders": (formulas.parities(bits, s) for s in seeds),
    }
    for name, family in families.items():
        if bench.wants(STRUCTURED.title, name):
            rows = [_contest(bench, formula) for formula in family]
            bench.add(STRUCTURED, total(f"{name} ({len(rows)})", rows))


def _back_end(bench: Bench) -> None:
    size, holes, bits, chain = bench.size((220, 9, 8, 28), (150, 7, 5, 20))
    cases = {
        f"random 3-SAT, {size} variables": sat.random_formula(size, seed=FIRST_SEED),
        f"pigeonhole, {holes} holes": sat.pigeonhole(holes),
        f"two copies of a multiplier of {bits} bits": formulas.copied_product(bits),
        f"the parity of {chain} bits in two orders": formulas.parities(chain, FIRST_SEED),
    }
    for name, formula in cases.items():
        ours, theirs = (partial(_status, formula, solver) for solver in ("ariane", "cadical"))
        bench.race(name, ours, {BACK_END: theirs}, seconds=0.5)


def _status(formula: sat.Formula, solver: str) -> Timed:
    if solver == "cadical":
        import_module("pysat")  # says so if it is not installed
    return by_the_clock(lambda: sat.solve(formula, solver=solver).status)


def _loading(bench: Bench) -> None:
    clauses = bench.size(5_000_000, 500_000)
    if not bench.wants(LOADING.title, name := f"{clauses:,} clauses"):
        return
    path = bench.folder / "large.cnf"
    execute(*ARIANE, "sat", "generate", "random", clauses * 6 // 25, clauses, "-o", path)
    # A contradiction at the very end stops MiniSat once it has every clause. ariane would see it
    # first and skip the rest, so it gets the file without, and a limit of one node.
    refuted = Path(shutil.copy(path, bench.folder / "refuted.cnf"))
    with refuted.open("a") as file:
        file.write("1 0\n-1 0\n")
    peaks = {}

    def load(who: str, status: int, *command: object) -> Timed:
        ran = execute(*command, statuses=(status,), weigh=True)
        peaks[who] = f"{ran.megabytes:.0f} MB"
        return Timed("loaded", ran.seconds)

    # Its preprocessor only adds to the time and the memory of loading.
    peer = {"`-no-pre`": partial(load, "MiniSat", 20, *COMMANDS["MiniSat `-no-pre`"], refuted)}
    bench.race(
        name, partial(load, "ariane", 0, *ARIANE, "sat", path, "--node-limit", 1), {LOADING: peer}
    )
    bench.tabulate(("Peak memory of loading", *peaks), name, *peaks.values())


def _reach(bench: Bench) -> None:
    first_sizes = {"exhaustive": 16, "backtrack": 26, "dpll": 50, "cdcl": 200}
    seconds = bench.size(1, 0.05)
    heads = (f"Reach in {seconds} s, in variables", "Satisfiable", "Unsatisfiable")
    for method, size in first_sizes.items():
        if bench.wants("reach", method):
            first = bench.size(size, size // 2)
            calls = [(method, first, satisfiable, seconds) for satisfiable in (True, False)]
            bench.tabulate(heads, f"`{method}`", *on_two_cores(_most_variables, calls))


def _most_variables(method: str, size: int, satisfiable: bool, seconds: float) -> str:
    reached = f"under {size}"
    while _mostly_in_time(method, size, satisfiable, seconds):
        reached, size = str(size), size + max(1, size // 12)
    return reached


def _mostly_in_time(method: str, variables: int, satisfiable: bool, seconds: float) -> bool:
    """Each formula's status comes from the default method; one it cannot settle is passed over."""
    in_time: list[bool] = []
    for seed in range(FIRST_SEED, FIRST_SEED + 12):
        formula = sat.random_formula(variables, seed=seed)
        known = sat.solve(formula, timeout=seconds)
        if known.status is Status.STOPPED:
            in_time += [] if satisfiable else [False]
        elif bool(known) == satisfiable:
            result = (
                known if method == "cdcl" else sat.solve(formula, method=method, timeout=seconds)
            )
            in_time.append(result.stats.seconds < seconds)
        if max(in_time.count(True), in_time.count(False)) == 2:
            break
    return in_time.count(True) == 2
