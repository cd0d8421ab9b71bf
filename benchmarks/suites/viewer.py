"""Each tree is saved as a page and opened in headless Chromium at 1280 × 720, without a graphics
card. Times are wall-clock times. "A frame" is the median of 15 frames while panning, at the slowest
of five zoom levels. A `Model`'s tree is slower to record and save, because each node holds the
domains.
"""

import statistics
import time
from contextlib import suppress
from functools import partial

from ariane import Stopped, Trace, search
from ariane.view import Board, Cell
from benchmarks.harness import Bench
from benchmarks.processes import Unavailable, program
from benchmarks.suites.parallel import queens_model
from benchmarks.wording import duration

PEERS = ("Chromium",)
HEADS = ("Tree", "Nodes", "Recording", "Saving", "Page", "Opening", "A frame")

# Reading a pixel back makes the browser finish the frame.
PAINT = """(zoom) => {
    viewer.camera.fit();
    if (zoom) viewer.camera.zoomBy(zoom / viewer.camera.zoom);
    return Array.from({ length: 15 }, () => {
        const start = performance.now();
        viewer.camera.pan(7, 0);
        viewer.paint();
        viewer.pen.context.getImageData(0, 0, 1, 1);
        return performance.now() - start;
    });
}"""


def queens(limit, size=11):
    def extend(rows):
        for row in range(size):
            if all(abs(row - other) not in (0, len(rows) - at) for at, other in enumerate(rows)):
                yield (*rows, row)

    def draw(rows):
        lines = [[empty] * size for _ in range(size)]
        for column, row in enumerate(rows):
            lines[row][column] = queen
        return Board(lines, chequered=True)

    empty, queen = Cell(), Cell("♛")
    trace = Trace(limit, draw=draw)
    with suppress(Stopped):
        list(search.backtrack((), extend, lambda r: len(r) == size, trace=trace, node_limit=limit))
    return trace


def lattice(limit):
    def steps(spot):
        x, y = spot
        return [((x + 1, y), 1), ((x, y + 1), 1), ((x - 1, y), 2), ((x, y - 1), 2)]

    trace = Trace(limit)
    search.astar((0, 0), steps, (110, 110), heuristic=lambda s: abs(110 - s[0]) // 2, trace=trace)
    return trace


def branch(limit):
    trace = Trace(limit)
    list(
        search.backtrack(
            0, lambda depth: [depth + 1], lambda depth: depth == limit - 1, trace=trace
        )
    )
    return trace


def model(limit):
    trace = Trace(limit)
    queens_model(12).count(trace=trace)
    return trace


TREES = {
    "11 queens, with boards": queens,
    "12 queens as a `Model`": model,
    "A* on a lattice": lattice,
    "one branch": branch,
}


def run(bench: Bench) -> None:
    try:
        from playwright.sync_api import sync_playwright

        chromium = program("chromium")
    except (ModuleNotFoundError, Unavailable) as reason:
        bench.tabulate(HEADS[:1], f"not run: {reason}")
        return
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for name in filter(bench.wants, TREES):
            record = partial(TREES[name], bench.size(100_000, 3000))
            bench.tabulate(HEADS, name, *measure(record, browser, bench.folder / "tree.html"))


def measure(record, browser, path):
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    start = time.perf_counter()
    trace = record()
    recorded = time.perf_counter()
    trace.save(path)
    saved = time.perf_counter()
    page.goto(path.as_uri())
    page.wait_for_function("() => document.getElementById('loading').hidden")
    opened = time.perf_counter()
    frames = [statistics.median(page.evaluate(PAINT, zoom)) for zoom in (0, 0.05, 0.21, 0.4, 1)]
    page.close()
    return (
        f"{len(trace.nodes):,}",
        duration(recorded - start),
        duration(saved - recorded),
        f"{path.stat().st_size / 1e6:.1f} MB",
        duration(opened - saved),
        f"{max(frames):.0f} ms",
    )
