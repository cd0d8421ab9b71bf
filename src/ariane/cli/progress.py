"""A sign of life on standard error: only on a terminal, and only after a second."""

import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

_PATIENCE = 1.0


class Progress:
    """What the display shows. Without a `total` it is a spinner, with one a bar."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.done: float = 0
        self.total: float | None = None
        self.tells_time = False  # whether the text says how long is left

    def update(self, done: float, total: float | None = None) -> None:
        self.done, self.total = done, total


@contextmanager
def working(text: str) -> Iterator[Progress]:
    """Show progress while the block runs. The block must not print to the terminal."""
    progress = Progress(text)
    if not sys.stderr.isatty():
        yield progress
        return
    finished = threading.Event()
    display = threading.Thread(target=_display, args=(progress, finished), daemon=True)
    try:
        with suppress(RuntimeError):  # the work can do without, if no thread is to be had
            display.start()
        yield progress
    finally:
        finished.set()
        if display.is_alive():
            display.join()


def working_beside_output(text: str) -> AbstractContextManager[Progress]:
    """For a block that prints answers: on a terminal they are sign of life enough."""
    return nullcontext(Progress(text)) if sys.stdout.isatty() else working(text)


def _display(progress: Progress, finished: threading.Event) -> None:
    if finished.wait(_PATIENCE):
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
