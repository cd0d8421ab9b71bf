"""A progress bar on standard error. It shows only on a terminal, and only after a second."""

import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ariane.parallel.progress import Progress

_DELAY = 1.0


class Bar:
    """What the display shows. Without a `total` it is a spinner, with one a bar."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.done: float = 0
        self.total: float | None = None
        self.tells_time = False  # whether the text says how long is left

    def update(self, done: float, total: float | None = None) -> None:
        self.done, self.total = done, total

    def report(self, progress: "Progress") -> None:
        """For the library's `progress=`."""
        self.text, self.tells_time = str(progress), True
        self.update(progress.fraction, 1 if progress.fraction or progress.parts > 1 else None)


@contextmanager
def working(text: str) -> Iterator[Bar]:
    """Show progress while the block runs. The block must not print to the terminal."""
    progress = Bar(text)
    if not sys.stderr.isatty():
        yield progress
        return
    finished = threading.Event()
    display = threading.Thread(target=_display, args=(progress, finished), daemon=True)
    try:
        with suppress(RuntimeError):  # if no thread can start, the work goes on without a bar
            display.start()
        yield progress
    finally:
        finished.set()
        if display.is_alive():
            display.join()


def working_beside_output(text: str) -> AbstractContextManager[Bar]:
    """For a block that prints answers: if they go to a terminal, no bar is shown among them."""
    return nullcontext(Bar(text)) if sys.stdout.isatty() else working(text)


def _display(progress: Bar, finished: threading.Event) -> None:
    if finished.wait(_DELAY):
        return
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    with bars.Progress(
        bars.SpinnerColumn("line" if console.options.ascii_only else "dots"),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
        *([] if progress.tells_time else [bars.TimeRemainingColumn()]),
        console=console,
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(progress.text, total=None)
        while not finished.wait(0.1):
            bar.update(task, description=progress.text, completed=progress.done)
            bar.update(task, total=progress.total, refresh=True)
