"""One thread uses an engine at a time."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from ariane.base import Budget
from ariane.base.errors import Busy
from ariane.prolog import frontend
from ariane.prolog.engine import Engine, Run
from ariane.prolog.errors import PrologError

BUSY = "another thread is using this Prolog engine; give each thread a copy() of it"


class Turns:
    """`owners` has the thread that last resumed each open query."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.lock = threading.RLock()
        self.owners: dict[Run, threading.Thread] = {}
        self.dropped: list[Run] = []

    @contextmanager
    def take(self, budget: Budget | None = None, *, disturbs: bool = True) -> Iterator[None]:
        """If it `disturbs` the stacks, it is refused while another thread has a query open."""
        if not self.lock.acquire(blocking=False):
            raise Busy(BUSY)
        try:
            self.close_dropped()
            thread = threading.current_thread()
            for run, owner in self.owners.items() if disturbs else ():
                if owner is not thread and run.more and owner.is_alive():
                    raise Busy(BUSY)
            if budget is None:
                yield
            else:
                with self.engine.limited(budget):
                    budget.check()
                    yield
        except PrologError as error:
            self.describe(error)
            raise
        finally:
            try:
                frontend.flush(self.engine)
            finally:
                self.lock.release()

    def describe(self, error: PrologError) -> None:
        error.message = frontend.error_text(self.engine, error.term)

    def drop(self, run: Run) -> None:
        """Python's collector may call this from any thread, while another is running."""
        self.dropped.append(run)
        if self.lock.acquire(blocking=False):
            try:
                with self.take(disturbs=False):
                    pass
            finally:
                self.lock.release()

    def close_dropped(self) -> None:
        while self.dropped:
            self.owners.pop(run := self.dropped.pop(), None)
            run.close()
