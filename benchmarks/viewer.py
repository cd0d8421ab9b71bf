"""How long a full trace takes to save, to open in Chromium, and to paint."""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

from ariane import Trace, search
from ariane.view import Board, Cell

# Reading a pixel back makes the browser finish the frame.
PAINT = """(zoom) => {
    viewer.camera.fit();
    if (zoom) viewer.camera.zoomBy(zoom / viewer.camera.zoom);
    return Array.from({ length: 15 }, () => {
        const start = performance.now();
        viewer.camera.pan(7, 0);
        viewer.painter.paint();
        viewer.painter.pen.getImageData(0, 0, 1, 1);
        return performance.now() - start;
    });
}"""


def queens(size=11):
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
    trace = Trace(draw=draw)
    list(search.backtrack((), extend, lambda rows: len(rows) == size, trace=trace))
    return trace


def lattice():
    def steps(spot):
        x, y = spot
        return [((x + 1, y), 1), ((x, y + 1), 1), ((x - 1, y), 2), ((x, y - 1), 2)]

    trace = Trace()
    search.astar((0, 0), steps, (110, 110), heuristic=lambda s: abs(110 - s[0]) // 2, trace=trace)
    return trace


def branch():
    trace = Trace()
    list(search.backtrack(0, lambda depth: [depth + 1], lambda depth: depth == 99_999, trace=trace))
    return trace


def run(bench):
    from playwright.sync_api import sync_playwright

    cases = {"11 queens, with boards": queens, "A* on a lattice": lattice, "one branch": branch}
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, record in cases.items():
            if bench.wants(name):
                print(f"{name}: {measure(record(), browser, Path(folder) / 'tree.html')}")


def measure(trace, browser, path):
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    start = time.perf_counter()
    trace.save(path)
    saved = time.perf_counter()
    page.goto(path.as_uri())
    page.wait_for_function("() => document.getElementById('loading').hidden")
    opened = time.perf_counter()
    frames = [statistics.median(page.evaluate(PAINT, zoom)) for zoom in (0, 0.05, 0.21, 0.4, 1)]
    page.close()
    return (
        f"{len(trace.nodes):,} nodes, {path.stat().st_size / 1e6:.1f} MB, "
        f"saved in {saved - start:.1f} s, opened in {opened - saved:.1f} s, "
        f"frames of {', '.join(f'{frame:.0f}' for frame in frames)} ms from far to near"
    )
