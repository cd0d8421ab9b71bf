"""The site is opened from a local server in headless Chromium with an empty cache, and Run is
pressed at once. Times are wall-clock times, the best of three. Each engine then runs under Pyodide
in Node, and natively with its portable kernels. The goals are 5 s, 20 MB and three times the native
time. Run `make playground` before this suite.
"""

import json
import os
import subprocess
import sys
import time

from benchmarks.harness import Bench
from benchmarks.processes import Unavailable, program
from benchmarks.wording import duration
from playground.places import PACKAGES, SITE
from playground.runtime import output_of
from playground.serving import served

PEERS = ("Chromium",)
OPENING = ("Example", "First answer", "With its tree", "Download")
ENGINES = ("Engine", "Native", "Pyodide", "Times slower")

# Each is a preparation, and the expression that is timed.
WORKS = {
    "propagation: 11 queens, all": (
        "from ariane.puzzles.queens import Queens; m, _ = Queens(11).model()",
        "m.count(method='propagate')",
    ),
    "learning: a Golomb ruler of 8 marks": (
        "import ariane as ar; m = ar.Model(); x = m.ints(8, range(64)); m.add(x[0] == 0);"
        "m.add([x[i] < x[i + 1] for i in range(7)]); m.minimize(x[7]);"
        "m.add(ar.all_different([x[j] - x[i] for j in range(8) for i in range(j)]))",
        "m.solve(method='learn').cost",
    ),
    "SAT: 9 pigeons": ("from ariane import sat; f = sat.pigeonhole(8)", "bool(sat.solve(f))"),
    "Prolog: naive reverse": (
        "from ariane.prolog import Prolog; p = Prolog(); p.consult_text("
        "'app([], L, L). app([H|T], L, [H|R]) :- app(T, L, R). '"
        "'rev([], []). rev([H|T], R) :- rev(T, S), app(S, [H], R).')",
        "p.count('numlist(1, 400, L), between(1, 400, _), rev(L, _)')",
    ),
    "CLP(FD): 9 queens, all": (
        "from ariane.prolog import Prolog; p = Prolog(); p.consult('examples/queens.pl')",
        "p.count('between(1, 10, _), queens(9, _)')",
    ),
    "queens kernel: 14": ("from ariane.puzzles.queens import Queens", "Queens(14).count()"),
    "Sudoku kernel: 200,000 grids": (
        "from ariane.puzzles import sudoku",
        "sudoku.count(sudoku.Grid.empty(), limit=200_000)",
    ),
    "alpha-beta, in Python: tic-tac-toe": (
        "from ariane import games; from ariane.puzzles.tictactoe import TicTacToe",
        "games.alphabeta(TicTacToe()).value",
    ),
}

TIMER = """
import json, sys, time
if sys.platform == "emscripten":
    from js import process
    clock = lambda: sum(process.threadCpuUsage().to_py().values()) / 1e6
else:
    clock = time.thread_time
found = []
for preparation, work in {works!r}:
    exec(preparation, names := {{}})
    times = []
    for _ in range({rounds}):
        start = clock()
        answer = eval(work, names)
        times.append(clock() - start)
    found.append((int(answer), min(times)))
print(json.dumps(found))
"""


def run(bench: Bench) -> None:
    if not SITE.exists():
        bench.tabulate(OPENING[:1], "not run: the site is not built")
        return
    try:
        opening(bench, [name for name in ("queens", "family") if bench.wants("opening", name)])
    except (ModuleNotFoundError, Unavailable) as reason:
        bench.tabulate(OPENING[:1], f"not run: {reason}")
    engines(bench, {name: work for name, work in WORKS.items() if bench.wants(name)})


def opening(bench, examples):
    from playwright.sync_api import sync_playwright

    if not examples:
        return
    size = sum(path.stat().st_size for path in [SITE / "index.html", *(SITE / "files").iterdir()])
    with sync_playwright() as playwright, served(SITE) as address:
        browser = playwright.chromium.launch(executable_path=program("chromium"))
        for name in examples:
            link = f"{address}#example={name}"
            times = min(first_answer(browser, link) for _ in range(bench.size(3, 1)))
            bench.tabulate(OPENING, name, *map(duration, times), f"{size / 1e6:.1f} MB")


def first_answer(browser, link):
    with browser.new_page() as page:
        start = time.perf_counter()
        page.goto(link)
        page.click("#run")
        page.wait_for_selector("#output img, #output .binding")
        answered = time.perf_counter()
        page.wait_for_selector("#viewer iframe")
        return answered - start, time.perf_counter() - start


def engines(bench, works):
    code = TIMER.format(works=list(works.values()), rounds=3)
    portable = os.environ | {"ARIANE_PORTABLE": "1"}
    native = json.loads(subprocess.check_output([sys.executable, "-c", code], env=portable))
    pyodide = json.loads(output_of(code, [PACKAGES]))
    for name, (answer, ours), (same, theirs) in zip(works, native, pyodide, strict=True):
        assert answer == same, f"the answers differ on {name}"
        bench.tabulate(ENGINES, name, duration(ours), duration(theirs), f"{theirs / ours:.1f}")
